package action

import (
	"testing"

	"github.com/org/autoqa/internal/hubtest"
)

func TestCommandIn(t *testing.T) {
	for comment, want := range map[string]string{
		"/autoqa run":                    "run",
		"\r\n /AutoQA\u00a0Update!\r\nx": "update",
		"/autoqa run please":             "run",
		"> /autoqa run":                  "",
		"Try\n/autoqa run":               "",
		"`/autoqa run`":                  "",
		"/autoqa":                        "",
	} {
		equal(t, comment, commandIn(comment), want)
	}
}

func TestOnlyWritersGiveCommands(t *testing.T) {
	w := newWorld(t, flow("renew", "A", `Upload "card.txt" to "Card"`))
	w.Push("topic", map[string]string{"autoqa.yaml": "test-directory: tests/head\n", "tests/head/fixtures/card.txt": "only on the head"})
	has(t, w.onComment(hubtest.Reader, "/autoqa run").exits(0).log, "write access")
	w.onComment(hubtest.Writer, "Looks good").exits(0)
	equal(t, "visits and statuses", w.visited("/")+len(w.Statuses), 0)

	w.onComment(hubtest.Writer, "/autoqa run").exits(0)
	has(t, w.specs("topic"), "tests/head/A/loans/renew_spec_test.go")
	equal(t, "the status", w.State(w.Tip("topic"), "AutoQA"), "success")
	equal(t, "reactions", len(w.Comments[2].Reactions), 1)
}

func TestAForkWithAReadOnlyToken(t *testing.T) {
	w := newWorld(t, passing)
	w.pull.Fork = true
	w.ReadOnly()
	w.Push("main", map[string]string{"autoqa.yaml": "url: " + w.site + "\n"})
	w.Git("update-ref", "-d", "refs/heads/topic")
	w.Push("topic", map[string]string{"autoqa.yaml": "not: [valid"})
	w.input("staging-url", "")
	job := w.on("opened").exits(0)
	has(t, job.summary, "read-only token", "func Test")
	lacks(t, job.summary, "permissions:")
}

func TestOutsidersMeetSecretsOnlyOnceApproved(t *testing.T) {
	t.Parallel()
	tests := map[string]struct {
		job      func(*world) *step
		approved bool
	}{
		"pull_request_target": {job: func(w *world) *step { return w.on("opened").privileged() }},
		"Dependabot": {job: func(w *world) *step {
			w.pull.Fork, w.pull.Author = false, "dependabot[bot]"
			return w.on("opened").privileged()
		}},
		"a password that autoqa.yaml names": {job: func(w *world) *step {
			w.Push("main", map[string]string{"autoqa.yaml": "accounts:\n  default:\n    email: a\n    password: $OWN_PASSWORD\n"})
			return w.on("opened").privileged().with("OWN_PASSWORD", password, "STAGING_PASSWORD", password)
		}},
		"a deployment": {job: func(w *world) *step {
			w.Git("update-ref", "refs/pull/1/head", "topic")
			return w.onDeployment(hubtest.Deployment{Commit: w.Tip("topic"), State: "success", URL: w.site})
		}},
		"a reader's label": {job: func(w *world) *step { return w.on("labeled", labelled("qa-this", hubtest.Reader)).privileged() }},
		"a writer's label": {approved: true, job: func(w *world) *step {
			job := w.on("labeled", labelled("qa-this", hubtest.Writer)).privileged()
			w.pull.Body = failing
			return job
		}},
		"a writer's command": {approved: true, job: func(w *world) *step {
			job := w.onComment(hubtest.Writer, "/autoqa run")
			w.pull.Body = failing
			return job
		}},
	}
	for name, test := range tests {
		t.Run(name, func(t *testing.T) {
			w := newWorld(t, secretive)
			w.pull.Fork = true
			w.Push("topic", map[string]string{"tests/autoqa/A/loans/unlock_spec_test.go": "the fork's spec is never read"})
			head, job := w.Tip("topic"), test.job(w)
			if test.approved {
				job.exits(0)
			} else {
				job.exits(3)
				has(t, w.comment(), "/autoqa run")
			}
			equal(t, "the password was typed", w.visited("/typed") > 0, test.approved)
			equal(t, "the tip", w.Tip("topic"), head)
		})
	}
}
