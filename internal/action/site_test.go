package action

import (
	"testing"

	"github.com/org/autoqa/internal/hubtest"
)

func TestADeploymentEvent(t *testing.T) {
	w := newWorld(t, failing)
	w.input("staging-url", "", "deployment-environment", "preview*")
	head := w.Tip("topic")
	deploy := func(environment, state, address string) *step {
		return w.onDeployment(hubtest.Deployment{Commit: head, Environment: environment, State: state, URL: address})
	}
	deploy("Preview – web/eu", "pending", "").exits(0)
	deploy("Production", "success", w.site).exits(0)
	equal(t, "statuses", len(w.Statuses), 0)
	has(t, deploy("Preview", "failure", "").exits(4).outputs["error"], "failed")
	has(t, deploy("Preview", "success", "").exits(4).outputs["error"], "environment_url")

	deploy("Preview – web/eu", "success", w.site).exits(1)
	has(t, w.comment(), " at "+head)
	deploy("Preview", "inactive", "").exits(1)
}

func TestALateDeploymentOfAnOldCommitLeavesTheComment(t *testing.T) {
	w := newWorld(t, failing)
	old := hubtest.Deployment{Commit: w.Tip("topic"), State: "success", URL: w.site}
	w.Push("topic", map[string]string{"src/later.txt": "x"})
	w.on("synchronize").exits(1)
	comment := w.comment()
	w.onDeployment(old).exits(1)
	equal(t, "the comment", w.comment(), comment)
}

func TestADeploymentOutsideAPullRequestMustBeTheRepositorysOwn(t *testing.T) {
	w := newWorld(t, passing)
	w.adopt("")
	w.input("execution-mode", "suite")
	merged, stray := w.Tip("main"), w.Push("gone", map[string]string{"x": "x"})
	w.Push("main", map[string]string{"later": "x"})
	w.Git("update-ref", "-d", "refs/heads/gone")
	for commit, want := range map[string]string{merged: "success", stray: ""} {
		w.onDeployment(hubtest.Deployment{Commit: commit, State: "success", URL: w.site}).exits(0)
		equal(t, "the status", w.State(commit, "AutoQA suite"), want)
	}
}

func TestWaitingForTheHeadsDeployment(t *testing.T) {
	w := newWorld(t, passing)
	w.input("staging-url", "", "deployment-environment", "preview", "execution-mode", "all")
	head := w.Tip("topic")
	w.Push("main", map[string]string{"tests/autoqa/A/loans/newer_spec_test.go": "in the test merge, but not in the preview"})
	has(t, w.on("opened").with("INPUT_WAIT-FOR-DEPLOYMENT", "1ms").exits(4).outputs["error"], "no live deployment")

	w.Deployments = []hubtest.Deployment{{Commit: head, Environment: "preview"}, {Commit: head, Environment: "docs", State: "failure"}}
	w.Inject("deployments/1/statuses", 1, hubtest.Before(func() {}))
	w.Inject("deployments/1/statuses", 1, hubtest.Before(func() { w.Deployments[0].State, w.Deployments[0].URL = "success", w.site }))
	w.on("reopened").exits(0)
	w.on("edited").exits(0) // AutoQA's commit has no deployment of its own.
	has(t, w.comment(), " at "+head)

	w.Denied = []string{"deployments: read"}
	has(t, w.on("edited").exits(4).outputs["error"], "`deployments: read`")
}
