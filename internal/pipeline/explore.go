package pipeline

import (
	"context"
	"io/fs"
	"slices"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/explore"
	"github.com/org/autoqa/internal/explore/crawl"
	"github.com/org/autoqa/internal/explore/profile"
	"github.com/org/autoqa/internal/outdir"
	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// PlanFile is the test plan's name in the report folder.
const PlanFile = "plan.md"

// Exploration is what came of exploring the site. Its run has findings only if a page was seen.
type Exploration struct {
	Run     result.Run
	Profile profile.Profile
	// Map is the new map of pages, or nil if the stored one stands.
	Map []byte
	// Audited has the pages on which every check ran, and Complete says that no other was left.
	Audited  []string
	Complete bool
	// Accepted has the IDs of the findings that the team has accepted.
	Accepted map[string]bool
}

// Explore walks the site and reports its faults. The stored files are rooted at
// the working directory. Nothing is written.
func (p *Pipeline) Explore(ctx context.Context, stored fs.FS) (x Exploration) {
	var seen explore.Outcome
	var err error
	source := profile.ReadSource(stored)
	x.Run = p.timed(func() ([]result.Flow, error) {
		if x.Accepted, err = explore.Accepted(p.cfg, stored); err == nil {
			seen, err = p.explore(ctx, source.Paths())
		}
		return nil, err
	})
	if len(seen.Pages) == 0 {
		return x
	}
	x.Run.Remarks = seen.Remarks
	x.Run.Findings = slices.DeleteFunc(slices.Clone(seen.Findings), func(f result.Finding) bool { return x.Accepted[f.ID] })
	if n := len(seen.Findings) - len(x.Run.Findings); n > 0 {
		x.Run.Remarks = append(x.Run.Remarks, "Left out: "+phrase.Count(n, "finding")+" accepted in "+explore.AcceptedPath(p.cfg)+".")
	}
	if x.Profile = profile.New(p.cfg.URL, seen.Pages, source); err == nil {
		x.Run.ConcludeExploration(len(seen.Pages), result.Severity(p.cfg.Explore.FailOn))
		x.Map, x.Audited, x.Complete = profile.Map(p.cfg, seen.Pages), seen.Audited, seen.Complete
	}
	return x
}

func (p *Pipeline) explore(ctx context.Context, paths []string) (explore.Outcome, error) {
	if err := executor.NeedSite(p.cfg); err != nil {
		return explore.Outcome{}, err
	}
	session, err := p.executor.Session(ctx, executor.Job{Site: p.cfg.URL, ReadOnly: true})
	if err != nil {
		return explore.Outcome{}, err
	}
	defer session.Close(false)
	return explore.Site(ctx, session, explore.Options{Config: p.cfg, Masker: p.masker, Paths: paths, Progress: func(page crawl.Page) {
		p.tell(Event{Stage: Exploring, Flow: page.Pattern})
	}})
}

// SavePlan puts the test plan beside a report that has been written.
func (x Exploration) SavePlan(cfg *config.Config) error {
	folder, err := outdir.Open(cfg.Path(cfg.ReportDirectory), PlanFile)
	if err != nil {
		return err
	}
	defer folder.Close()
	return folder.Write(PlanFile, []byte(x.Profile.Markdown()))
}
