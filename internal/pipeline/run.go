package pipeline

import (
	"context"
	"fmt"
	"io/fs"
	"slices"

	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/generator/render"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/step"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/validator"
)

// Run takes a description's flows one after another. A flow whose spec is
// stored is replayed; any other is generated and then confirmed. The stored
// files are rooted at the working directory. Nothing is written: see Changes.
func (p *Pipeline) Run(ctx context.Context, flows []parser.Flow, stored fs.FS) result.Run {
	p.executor.Baselines.Use(stored)
	return p.timed(func() ([]result.Flow, error) {
		if len(flows) == 0 {
			return nil, nil
		}
		if err := executor.NeedSite(p.cfg); err != nil {
			return nil, err
		}
		tasks, err := p.tasks(flows, stored)
		if err != nil {
			return nil, err
		}
		results := make([]result.Flow, len(tasks))
		for i, t := range tasks {
			results[i] = p.runTask(ctx, t)
			p.tell(Event{Flow: t.flow.Name, Done: &results[i]})
		}
		return results, nil
	})
}

func (p *Pipeline) runTask(ctx context.Context, t task) (flow result.Flow) {
	var job executor.Job
	if p.reusable(t) {
		job = p.onSite(executor.Job{Spec: t.relabelled()}, step.AllPictures)
		flow = p.reuse(ctx, t, job)
	} else {
		job = p.onSite(p.generator.Job(t.flow, t.storedSteps()...), step.AllPictures)
		first := p.perform(ctx, Generating, job)
		if flow = first.Flow; flow.Verdict == result.Pass {
			job.Spec, job.Perform = first.Spec, nil
			flow = p.confirm(ctx, t, first)
		}
	}
	p.compare(&flow, job, func(onBase executor.Job) executor.Outcome { return p.perform(ctx, Comparing, onBase) })
	return flow
}

func (p *Pipeline) onSite(job executor.Job, usual step.Pictures) executor.Job {
	job.Site, job.Pictures, job.Video = p.cfg.URL, executor.Pictures(p.cfg, usual), p.cfg.Video
	return job
}

// reuse replays a stored spec. If only the flow's labels have changed, the
// spec takes the new ones and keeps its edits.
func (p *Pipeline) reuse(ctx context.Context, t task, job executor.Job) result.Flow {
	out := p.perform(ctx, Replaying, job)
	flow := p.replayed(*t.stored, out)
	if flow.Verdict == result.Pass && t.stored.Spec.ETag != t.outline.ETag {
		flow.Spec = t.replace(t.stored.Relabelled(job.Spec))
		flow.Spec.Edited = t.stored.Edited
	}
	return flow
}

// confirm keeps the spec of a flow that passed, if its source is valid and replays.
func (p *Pipeline) confirm(ctx context.Context, t task, first executor.Outcome) result.Flow {
	flow := first.Flow
	if t.flow.Once {
		return flow
	}
	file, err := validator.Read(t.path, []byte(render.Source(first.Spec)))
	if err != nil {
		flow.Verdict, flow.Reason = result.Error, p.masker.Mask("AutoQA wrote a spec that it refuses; please report this: "+err.Error())
		return flow
	}
	again := p.perform(ctx, Confirming, executor.Job{Spec: file.Spec, Site: p.cfg.URL, Pictures: step.NoPictures}).Flow
	flow.Seconds, flow.Replays = flow.Seconds+again.Seconds, new(again.Verdict == result.Pass)
	switch {
	case again.Verdict == result.Pass:
		flow.Remarks = append(flow.Remarks, lostProofs(flow, again)...)
		t.keep(&flow, file)
	case first.Wrote && again.Verdict != result.Error:
		flow.Remarks = append(flow.Remarks, "No spec is kept: the flow wrote data, and a second run stopped at "+again.Why()+
			`. To make it repeatable, use a made-up value ("Enter a unique name"), undo the change under a Cleanup heading, or say once: true in the block.`)
	case again.Verdict == result.Error:
		flow.Verdict, flow.Reason = result.Error, "the flow passed, but its replay could not finish: "+again.Why()
	default:
		flow.Verdict, flow.Reason = result.Error, "the flow passed and wrote no data, yet its replay stopped, so the app is flaky or the spec is wrong: "+again.Why()
	}
	return flow
}

// lostProofs names the checks that the first run proved and that were true
// from the start in the second.
func lostProofs(first, again result.Flow) (remarks []string) {
	for i, s := range first.Steps {
		for _, check := range s.Checks {
			later := again.Steps[i].Checks
			if check.Proof == result.Proven && !slices.Contains(later, check) && slices.Contains(later, result.Check{Says: check.Says, Proof: result.Static}) {
				remarks = append(remarks, fmt.Sprintf("Step %d proves nothing on a replay: %s even before the action, as the first run's data is still there. "+
					`Use a made-up value ("Enter a unique name"), or remove the data under a Cleanup heading.`, s.Number, check.Says))
			}
		}
	}
	return remarks
}
