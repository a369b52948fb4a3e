package action

import (
	"cmp"
	"context"
	"fmt"
	"regexp"
	"strings"
	"time"

	"github.com/org/autoqa/internal/reach"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/repo"
)

// findSite settles the site's address and waits until it answers. It returns
// the aliases under which the browser reaches it.
func (j *job) findSite(ctx context.Context) (map[string]string, error) {
	if err := j.useDeployment(ctx); err != nil {
		return nil, err
	}
	if j.cfg.URL == "" {
		hint := ""
		if j.target.outsider() {
			hint = "; a fork or Dependabot gets no secrets, so keep the address in a variable or in autoqa.yaml"
		}
		return nil, result.Faultf(result.Invalid, "there is no site to test; set the input staging-url or deployment-environment%s", hint)
	}
	host := reach.RunnerHost(j.runner.Getenv("GITHUB_WORKSPACE"), reach.ThisMachine)
	return reach.Await(ctx, j.cfg.URL, host, j.cfg.Action.WaitForSite)
}

func (j *job) useDeployment(ctx context.Context) (err error) {
	deployment := j.event.Deployment
	if deployment == nil && j.cfg.Action.Environment != "" {
		deployment, err = j.awaitDeployment(ctx)
	}
	switch {
	case deployment == nil || err != nil:
		return err
	case deployment.Failed():
		return fmt.Errorf("the deployment to %q failed, so there is no site to test", deployment.Environment)
	case deployment.URL == "" && j.cfg.URL == "":
		return fmt.Errorf("the deployment to %q has no environment_url; have the deploying step give one, or set staging-url", deployment.Environment)
	case deployment.URL == "":
		return nil
	}
	j.target.given["url"], j.report.Commit = deployment.URL, deployment.Commit
	return j.readSettings(ctx)
}

func (j *job) wantsEnvironment(name string) bool {
	pattern := strings.ReplaceAll(regexp.QuoteMeta(cmp.Or(j.cfg.Action.Environment, "*")), `\*`, ".*")
	return regexp.MustCompile("(?i)^" + pattern + "$").MatchString(name)
}

// awaitDeployment also takes the deployment of the commit below AutoQA's own,
// which changes no code and may start no deployment.
func (j *job) awaitDeployment(ctx context.Context) (*repo.Deployment, error) {
	commits, err := j.sameCode(ctx, j.target.commit)
	if err != nil {
		return nil, err
	}
	wait, environment := j.cfg.Action.WaitForDeployment, j.cfg.Action.Environment
	j.runner.Infof("Waiting for the deployment to %s.", environment)
	timeUp := time.After(wait)
	// The pauses grow, to spare the token's 1,000 requests an hour.
	for pause := 250 * time.Millisecond; ; pause = min(2*pause, 15*time.Second) {
		for _, commit := range commits {
			if found, err := j.repo.Deployment(ctx, commit, j.wantsEnvironment); err != nil || found != nil && (found.Ready() || found.Failed()) {
				return found, err
			}
		}
		select {
		case <-time.After(pause):
		case <-ctx.Done():
			return nil, ctx.Err()
		case <-timeUp:
			return nil, fmt.Errorf("commit %.7s had no live deployment to %q within %s; check deployment-environment, or raise wait-for-deployment", j.target.commit, environment, wait)
		}
	}
}
