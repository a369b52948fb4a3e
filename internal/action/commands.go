package action

import (
	"context"
	"strings"
)

// commands are what "/autoqa NAME" in a comment does to the pull request's target.
var commands = map[string]func(*target){
	"run":     func(*target) {},
	"approve": (*target).forProposal,
	"update":  func(t *target) { t.given["update"] = "true" },
}

// commandIn reads the first line only, so that quoting or explaining a command does not give it.
func commandIn(comment string) string {
	first, _, _ := strings.Cut(strings.TrimSpace(comment), "\n")
	words := strings.Fields(strings.ToLower(first))
	if len(words) < 2 || words[0] != "/autoqa" {
		return ""
	}
	return strings.TrimRight(words[1], ".,!")
}

func (j *job) onComment(ctx context.Context) (target, error) {
	issue, command := j.event.Issue, commands[commandIn(j.event.Comment.Body)]
	if command == nil || j.event.Action != "created" || issue == nil {
		return target{ignored: "This is no new comment that starts with a command, such as /autoqa run."}, nil
	}
	if can, err := j.repo.CanWrite(ctx, j.event.Sender); err != nil || !can {
		return target{ignored: "Only people with write access can give commands."}, err
	}
	if !issue.IsPull && commandIn(j.event.Comment.Body) != "run" {
		return target{ignored: "On an issue, the only command is /autoqa run."}, nil
	}
	if !issue.IsPull {
		return j.forIssue(ctx)
	}
	pull, err := j.repo.Pull(ctx, issue.Number)
	if err != nil {
		return target{}, err
	}
	_ = j.repo.Acknowledge(ctx, j.event.Comment.ID) // A courtesy. The comment reports a missing permission.
	t := forPull(pull)
	t.asked, t.approved = true, true
	if t.outsider() {
		t.description = issue.Body // as it stood when the command was given
	}
	command(&t)
	return t, nil
}
