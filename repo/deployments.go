package repo

import (
	"context"

	"github.com/google/go-github/v66/github"
)

// Deployment is a commit in an environment, with its latest status.
type Deployment struct {
	Commit      string
	Environment string
	// State is "" until there is a status.
	State string
	// URL is where the app is. A provider need not give it.
	URL string
}

// Ready reports whether the deployment is live.
func (d Deployment) Ready() bool { return d.State == "success" }

// Failed reports whether the deployment will never be live.
func (d Deployment) Failed() bool { return d.State == "failure" || d.State == "error" }

func deploymentFrom(deployment *github.Deployment, status *github.DeploymentStatus) *Deployment {
	if deployment == nil {
		return nil
	}
	return &Deployment{Commit: deployment.GetSHA(), Environment: deployment.GetEnvironment(), State: status.GetState(), URL: status.GetEnvironmentURL()}
}

// Deployment finds the newest deployment of a commit to a wanted environment, or nil.
func (r *Repo) Deployment(ctx context.Context, commit string, wanted func(environment string) bool) (*Deployment, error) {
	const doing, permission = "list deployments", "deployments: read"
	deployments, err := everyPage(func(page github.ListOptions) ([]*github.Deployment, *github.Response, error) {
		return r.api.Repositories.ListDeployments(ctx, r.owner, r.name, &github.DeploymentsListOptions{SHA: commit, ListOptions: page})
	})
	for _, deployment := range deployments { // Both lists come newest first.
		if !wanted(deployment.GetEnvironment()) {
			continue
		}
		statuses, _, err := r.api.Repositories.ListDeploymentStatuses(ctx, r.owner, r.name, deployment.GetID(), &github.ListOptions{PerPage: 1})
		return deploymentFrom(deployment, append(statuses, nil)[0]), r.explain(err, doing, permission)
	}
	return nil, r.explain(err, doing, permission)
}
