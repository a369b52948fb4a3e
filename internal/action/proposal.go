package action

import (
	"context"
	"crypto/sha256"
	"fmt"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/repo"
	"github.com/org/autoqa/reporter"
)

// A proposal is the comment that shows suggested flows. Other flows get a new
// comment, so an approval that follows a proposal can only be for its text.
type proposal struct {
	repo.Post
	// flows are nil if there is no proposal, or if its flows are not as AutoQA wrote them.
	flows []parser.Flow
	// later are the comments after it.
	later []repo.Post
}

const (
	criteriaMarker = "<!-- AutoQA-Criteria-Suggestion-Marker -->"
	gapsMarker     = "<!-- AutoQA-Gap-Driven-Criteria-Marker -->"
	approvedLabel  = "autoqa:approved"
	withdrawn      = "AutoQA has withdrawn this proposal, since the change has moved on. An approval of it no longer counts."
)

var proposedBlock = regexp.MustCompile("(?s)\n````markdown\n(.*?)\n````(?:\n|$)")

func flowsOfProposal(body string) (flows []parser.Flow) {
	for _, found := range proposedBlock.FindAllStringSubmatch(strings.ReplaceAll(body, "\r\n", "\n"), -1) {
		parsed, _ := parser.Parse(found[1]) // One that is not read changes the fingerprint.
		flows = append(flows, parsed...)
	}
	return flows
}

// fingerprint names a set of flows, in whatever order.
func fingerprint(flows []parser.Flow) string {
	var etags []string
	for _, flow := range flows {
		etags = append(etags, flow.ETag())
	}
	slices.Sort(etags)
	return fmt.Sprintf("%.16x", sha256.Sum256(fmt.Append(nil, etags)))
}

// proposalHead starts the comment, and seals its flows.
func (j *job) proposalHead(flows []parser.Flow) string {
	return j.proposalMarker() + "\n<!-- " + fingerprint(flows) + " -->"
}

// proposalMarker keeps the proposals of several jobs on one pull request apart.
func (j *job) proposalMarker() string {
	if j.cfg.Action.StatusName == "" {
		return j.proposing
	}
	return strings.TrimSuffix(j.proposing, " -->") + ": " + j.voice().slug() + " -->"
}

func (j *job) standingProposal(ctx context.Context) (proposal, error) {
	if j.target.pull == nil {
		return proposal{}, nil
	}
	thread, err := j.repo.Thread(ctx, j.target.pull.Number)
	i := slices.IndexFunc(thread, func(post repo.Post) bool { return post.Own && strings.HasPrefix(post.Body, j.proposalMarker()) })
	if i < 0 {
		return proposal{}, err
	}
	p := proposal{Post: thread[i], later: thread[i+1:]}
	if flows := flowsOfProposal(p.Body); strings.HasPrefix(p.Body, j.proposalHead(flows)) {
		p.flows = flows
	}
	return p, nil
}

// approvals are the values of auto-criteria-approval.
var approvals = map[string]struct {
	how string
	// by lists those who have approved in this way, whether they may or not.
	by func(*job, context.Context, proposal) ([]string, error)
}{
	"reaction": {"react to this comment with 👍, then run the job again or comment `/autoqa run`", (*job).reacted},
	"comment":  {"comment `/autoqa approve`", (*job).commented},
	"label":    {"add the label `" + approvedLabel + "`, or remove it and add it again if it is older than this comment", (*job).labelled},
}

func (j *job) reacted(ctx context.Context, p proposal) ([]string, error) {
	return j.repo.ThumbsUp(ctx, p.ID)
}

func (j *job) commented(_ context.Context, p proposal) (logins []string, _ error) {
	for _, post := range p.later {
		if commandIn(post.Body) == "approve" {
			logins = append(logins, post.Author)
		}
	}
	return logins, nil
}

func (j *job) labelled(ctx context.Context, p proposal) ([]string, error) {
	login, at, err := j.repo.Labeller(ctx, j.target.pull.Number, approvedLabel)
	if !at.After(p.Created) {
		return nil, err
	}
	return []string{login}, err
}

// approver is a person with write access who has approved the proposal, or "".
func (j *job) approver(ctx context.Context, p proposal) (string, error) {
	if p.flows == nil {
		return "", nil
	}
	logins, err := approvals[j.cfg.Suggest.Approval].by(j, ctx, p)
	slices.Sort(logins)
	for _, login := range slices.Compact(logins) {
		if may, err := j.repo.MayApprove(ctx, login); may || err != nil {
			return login, err
		}
	}
	return "", err
}

// propose runs the flows of an approved proposal. Without one it has flows
// suggested, and runs those only if the settings let their confidence stand for an approval.
func (j *job) propose(ctx context.Context, marker string, suggest func(context.Context) (result.Run, error)) (result.Run, error) {
	j.proposing = marker
	standing, err := j.standingProposal(ctx)
	j.tolerate(err)
	by, err := j.approver(ctx, standing)
	if j.tolerate(err); by != "" && err == nil {
		j.notice("%s approved [these flows](%s). They run on each push; delete that comment to have new ones suggested.", j.code(by), standing.URL)
		return j.runApproved(ctx, standing.flows)
	}
	run, err := suggest(ctx)
	if err != nil || run.Error != nil || !j.needsNoApproval(run.Review.Suggestions) {
		return run, err
	}
	j.notice("Each suggested flow has a confidence of %d or more, so they ran without an approval.", j.cfg.Suggest.Threshold)
	approved, err := j.runApproved(ctx, flowsOfProposal(reporter.Proposal(run.Review.Suggestions)))
	approved.Review = run.Review
	return approved, err
}

func (j *job) needsNoApproval(suggestions []result.Suggestion) bool {
	doubtful := func(s result.Suggestion) bool { return s.Confidence < j.cfg.Suggest.Threshold }
	return j.cfg.Suggest.Mode == "auto" && len(suggestions) > 0 && !slices.ContainsFunc(suggestions, doubtful)
}

func (j *job) runApproved(ctx context.Context, flows []parser.Flow) (result.Run, error) {
	j.ranApproved = true
	return j.runFlows(ctx, flows)
}

// postProposal puts the run's suggestions before people, and withdraws any others.
func (j *job) postProposal(ctx context.Context, run result.Run) error {
	if j.proposing == "" || j.ranApproved || run.Review == nil || run.Error != nil && len(run.Review.Suggestions) == 0 {
		return nil
	}
	text := reporter.Proposal(run.Review.Suggestions)
	head := j.proposalHead(flowsOfProposal(text))
	standing, err := j.standingProposal(ctx)
	if standing.ID != 0 && (standing.flows == nil || !strings.HasPrefix(standing.Body, head)) {
		err = j.repo.Rewrite(ctx, standing.ID, withdrawn)
	}
	if err != nil || len(run.Review.Suggestions) == 0 {
		return err
	}
	body := fmt.Sprintf("%s\n%s\n\nNothing here is committed yet. To have these flows run in full and kept as specs, someone with write access can %s. "+
		"To change one first, paste it into the description.\n", head, text, approvals[j.cfg.Suggest.Approval].how)
	other := func(c repo.Comment) bool { return !strings.HasPrefix(c.Body, head) } // Another run has just posted its own.
	if err := j.repo.PutComment(ctx, j.target.pull.Number, j.proposalMarker(), body, other); err != nil {
		return err
	}
	standing, err = j.standingProposal(ctx)
	j.report.ProposalURL = standing.URL
	return err
}

// forProposal is what "/autoqa approve" asks for. Every run looks for approvals, so it only has to
// start one. It asks for no other steps, and lets none in an outsider's description meet secrets.
func (t *target) forProposal() {
	t.asked = slices.ContainsFunc(t.pull.Labels, isOurLabel)
	if t.outsider() {
		t.description = ""
	}
}
