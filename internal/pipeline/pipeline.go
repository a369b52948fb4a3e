// Package pipeline takes flows from English to a replayed spec, and stored
// specs to a result. The action and the command line are front ends to it.
package pipeline

import (
	"context"
	"fmt"
	"io"
	"net/url"
	"sync"
	"sync/atomic"
	"time"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/generator"
	"github.com/org/autoqa/internal/browser/install"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
)

// Options are what a Pipeline needs beside the settings. All may be left out.
type Options struct {
	// Masker defaults to one for the secrets in the settings.
	Masker *secret.Masker
	// Log is told when a browser is installed.
	Log io.Writer
	// Progress is never called twice at once.
	Progress func(Event)
	// HostAliases sends the browser's requests for one host name to another.
	HostAliases map[string]string
	// Lender has a browser to use in place of a new one.
	Lender *executor.Executor
}

// Pipeline runs flows and suites in one browser.
type Pipeline struct {
	cfg       *config.Config
	masker    *secret.Masker
	executor  *executor.Executor
	generator *generator.Generator
	// baseRefusals counts the log-ins that the comparison site refused.
	baseRefusals atomic.Int32

	telling  sync.Mutex
	progress func(Event)
}

// New returns a Pipeline, which must be closed. It starts no browser yet.
func New(cfg *config.Config, options Options) *Pipeline {
	if options.Masker == nil {
		options.Masker = secret.NewMasker(cfg.SecretValues()...)
	}
	if options.Log == nil {
		options.Log = io.Discard
	}
	return &Pipeline{
		cfg: cfg, masker: options.Masker, progress: options.Progress,
		generator: generator.New(cfg, options.Masker),
		executor: executor.New(cfg, executor.Options{
			Masker: options.Masker, HostAliases: options.HostAliases, Lender: options.Lender,
			Install: func(ctx context.Context) error { return installChromium(ctx, cfg.Headed, options.Log) },
		}),
	}
}

func installChromium(ctx context.Context, headed bool, log io.Writer) error {
	_, _ = fmt.Fprintln(log, "No suitable Chromium was found, so one is being downloaded. This is needed only once.")
	path, err := install.Chromium(ctx, headed, log)
	if err == nil {
		_, _ = fmt.Fprintln(log, "Chromium is installed at", path)
	}
	return err
}

// Close ends the browser.
func (p *Pipeline) Close() { p.executor.Close() }

// timed makes a run of the flows that work returns. An error means that nothing was run.
func (p *Pipeline) timed(work func() ([]result.Flow, error)) result.Run {
	run := result.Run{Site: p.masker.Mask(withoutQuery(p.cfg.URL)), Started: time.Now()}
	flows, err := work()
	run.Flows, run.Seconds = flows, time.Since(run.Started).Seconds()
	run.Model = p.generator.Usage()
	run.Conclude()
	if err != nil {
		run.Abort(result.Faultf(result.VerdictOf(err), "%s", p.masker.Mask(err.Error())))
	} else if cause := commonCause(flows); cause != "" {
		run.Error = &cause
	}
	return run
}

// commonCause is the reason why no flow could run, if it is the same for all.
func commonCause(flows []result.Flow) (cause string) {
	for _, flow := range flows {
		if flow.Verdict != result.Error && flow.Verdict != result.Invalid || flow.Quarantined != "" || flow.Why() != flows[0].Why() {
			return ""
		}
		cause = flow.Why()
	}
	return cause
}

func withoutQuery(address string) string {
	u, err := url.Parse(address)
	if err != nil {
		return ""
	}
	u.User, u.RawQuery, u.Fragment = nil, "", ""
	return u.String()
}
