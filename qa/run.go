package qa

import (
	"crypto/sha256"
	"fmt"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/rogpeppe/go-internal/lockedfile"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/executor"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/rules"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/step"
)

// Run replays a flow in a browser of its own, and fails the test unless every
// step passes. The site and the accounts come from the environment and from
// the nearest autoqa.yaml above the test. It never calls a model, and its
// result is never taken from Go's test cache.
func Run(t *testing.T, flow FlowInfo, steps ...StepInfo) {
	t.Helper()
	for _, s := range steps {
		flow.spec.Steps = append(flow.spec.Steps, s.step)
	}
	if err := rules.Spec(flow.spec); err != nil {
		t.Fatal(err)
	}
	cfg, err := setUp()
	if err != nil {
		t.Fatal(err)
	}
	if flow.spec.Lock != "" {
		lock(t, cfg.URL, flow.spec.Lock)
	}
	replayer := executor.New(cfg, executor.Options{Masker: secret.NewMasker(cfg.SecretValues()...)})
	defer replayer.Close()
	replayed := replayer.Run(t.Context(), executor.Job{Spec: flow.spec, Site: cfg.URL, Pictures: step.NoPictures}).Flow
	t.Log(account(replayed))
	switch {
	case replayed.Verdict == result.Pass:
	case rules.Quarantined(flow.spec, time.Now()):
		t.Skipf("%s, but quarantined: %s", replayed.Verdict, flow.spec.Quarantine.Reason)
	default:
		t.Fatalf("%s: %s", replayed.Verdict, replayed.Why())
	}
}

func setUp() (*config.Config, error) {
	here, err := os.Getwd()
	if err != nil {
		return nil, err
	}
	if err := spoilCache(here); err != nil {
		return nil, err
	}
	cfg, err := config.Load(config.Sources{Dir: project(here), Env: os.Getenv})
	if err != nil {
		return nil, err
	}
	return cfg, executor.NeedSite(cfg)
}

// project is the folder that autoqa would be run from; go test runs in the spec's.
func project(here string) string {
	if root := config.Root(here); root != here {
		return root
	}
	if at := strings.LastIndex(filepath.ToSlash(here)+"/", "/tests/autoqa/"); at >= 0 {
		return here[:at+1]
	}
	return here
}

// spoilCache keeps go test from repeating this result when the site may have
// changed. The cache holds a result only while each folder that the test
// entered is as it was, so the test enters its binary's folder, which go test
// removes afterwards.
func spoilCache(here string) error {
	binary, err := os.Executable()
	if err != nil {
		return err
	}
	if err := os.Chdir(filepath.Dir(binary)); err != nil {
		return err
	}
	return os.Chdir(here)
}

// lock uses a file, because go test runs each folder in a process of its own.
func lock(t *testing.T, site, name string) {
	t.Helper()
	path := filepath.Join(os.TempDir(), fmt.Sprintf("autoqa-%d-%.8x.lock", os.Getuid(), sha256.Sum256([]byte(site+"\n"+name))))
	unlock, err := lockedfile.MutexAt(path).Lock()
	if err != nil {
		t.Fatalf("cannot take the lock %q: %v", name, err)
	}
	t.Cleanup(unlock)
}

func account(flow result.Flow) string {
	var text strings.Builder
	for _, s := range flow.Steps {
		fmt.Fprintf(&text, "\n%-7s %d. %s", s.Status, s.Number, s.Instruction)
		for _, repair := range s.Repairs {
			fmt.Fprintf(&text, "\n        found %s in place of %s", repair.New, repair.Old)
		}
	}
	return strings.Join(append([]string{text.String()}, flow.Remarks...), "\n")
}
