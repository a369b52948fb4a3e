package hubtest

import (
	"net/http"
	"strings"
	"time"
)

// React adds someone's reaction to a comment.
func (h *Hub) React(comment *Comment, login, content string) {
	comment.given = append(comment.given, object{"content": content, "user": object{"login": login}})
}

// Label adds a label to a pull request in someone's name.
func (h *Hub) Label(pull *Pull, name, login string) {
	pull.Labels = append(pull.Labels, name)
	pull.events = append(pull.events, object{"event": "labeled", "label": object{"name": name}, "actor": object{"login": login}, "created_at": h.tick()})
}

// tick gives each thing that happens a second of its own.
func (h *Hub) tick() time.Time {
	h.seconds++
	return time.Date(2026, 1, 1, 0, 0, h.seconds, 0, time.UTC)
}

func (h *Hub) serveReview() {
	const read = "pull-requests: read"
	h.route("GET /pulls/{number}/files", read, h.onPull(func(c call, pull *Pull) any { return c.page(h.filesOf(pull)) }))
	h.route("GET /issues/{number}/events", read, h.onPull(func(c call, pull *Pull) any { return c.page(pull.events) }))
	h.route("GET /issues/comments/{id}/reactions", read, func(c call) (int, any) {
		return http.StatusOK, c.page(h.Comments[c.number("id")-1].given)
	})
}

// filesOf lists a pull request's files, each with its hunks unless it is binary.
func (h *Hub) filesOf(pull *Pull) (files []object) {
	for _, text := range strings.Split("\n"+h.Git("diff", pull.Base+"..."+pull.Head), "\ndiff --git ")[1:] {
		header, hunks, hasHunks := strings.Cut(text, "\n@@")
		names, _, _ := strings.Cut(header, "\n")
		_, name, _ := strings.Cut(names, " b/")
		file := object{"filename": name, "status": "modified", "changes": strings.Count(hunks, "\n+") + strings.Count(hunks, "\n-")}
		for mark, status := range map[string]string{"\nnew file": "added", "\ndeleted file": "removed", "\nrename from": "renamed"} {
			if strings.Contains(header, mark) {
				file["status"] = status
			}
		}
		if hasHunks {
			file["patch"] = "@@" + hunks
		}
		files = append(files, file)
	}
	return files
}
