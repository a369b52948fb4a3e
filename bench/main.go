// Bench runs the same flows in AutoQA and in Playwright Test, turn about, as whole
// processes on one Chromium, and prints their times and peak memory as a Markdown table.
// It needs Linux, Node and Python. Run it with make bench; README.md has the method.
package main

import (
	"context"
	"flag"
	"fmt"
	"log"
	"maps"
	"os"
	"os/signal"
	"path/filepath"
	"runtime"
	"slices"
	"strconv"
	"strings"
	"sync"

	"github.com/org/autoqa/internal/browser"
)

// bench is one run of the benchmark.
type bench struct {
	// root is the checkout, and work the folder for apps, specs and tests.
	root, work       string
	autoqa, chromium string
	rounds           int
	sizes, workers   []int
	servers          sync.WaitGroup
}

func main() {
	log.SetFlags(0)
	ctx, stop := signal.NotifyContext(context.Background(), os.Interrupt)
	err := run(ctx)
	if stop(); err != nil {
		log.Fatal(err)
	}
}

func run(ctx context.Context) (err error) {
	cores := runtime.NumCPU()
	b := &bench{workers: slices.Compact([]int{max(cores/2, 1), cores, cores + 1, cores * 2})}
	names := flag.String("apps", "demo,todomvc,django", "the apps to measure on")
	flag.StringVar(&b.autoqa, "autoqa", "bin/autoqa", "the program to measure")
	flag.IntVar(&b.rounds, "rounds", 3, "timed runs of each tool, of which the median counts")
	flag.Func("sizes", "numbers of flows, such as 1,40,400 (default: each app's own)", numbers(&b.sizes))
	flag.Func("workers", "Playwright's worker counts to try (default: half to twice the cores)", numbers(&b.workers))
	flag.Parse()
	if b.rounds < 1 {
		return fmt.Errorf("-rounds is %d; give 1 or more", b.rounds)
	}
	if err := b.locate(); err != nil {
		return err
	}
	defer b.servers.Wait()
	var rows []row
	defer func() { fmt.Print(table(rows), b.method(ctx)) }()
	for name := range strings.SplitSeq(*names, ",") {
		a, known := apps[name]
		if !known {
			return fmt.Errorf("there is no app called %q; use %s", name, strings.Join(slices.Sorted(maps.Keys(apps)), ", "))
		}
		measured, err := b.measure(ctx, name, a)
		if rows = append(rows, measured...); err != nil {
			return fmt.Errorf("%s: %w", name, err)
		}
	}
	return nil
}

func (b *bench) locate() (err error) {
	if b.root, err = os.Getwd(); err != nil {
		return err
	}
	b.work = filepath.Join(b.root, ".tools", "bench")
	if b.autoqa, err = filepath.Abs(b.autoqa); err != nil {
		return err
	}
	if b.chromium, err = browser.Find(os.Getenv("AUTOQA_BROWSER_PATH"), false); err != nil {
		return err
	}
	return os.MkdirAll(b.work, 0o750)
}

func (b *bench) playwright() string {
	return filepath.Join(b.root, "node_modules", "@playwright", "test", "cli.js")
}

// method says what the figures were measured with.
func (b *bench) method(ctx context.Context) string {
	peer, _ := command{args: []string{"node", b.playwright(), "--version"}}.output(ctx) // a missing version is plain to see
	chromium, _ := command{args: []string{b.chromium, "--version"}}.output(ctx)
	return fmt.Sprintf("\nPlaywright Test %s, %s, %d cores. Medians of %d; one run above %d flows.\n",
		strings.TrimPrefix(peer, "Version "), chromium, runtime.NumCPU(), b.rounds, manyFlows)
}

func numbers(into *[]int) func(string) error {
	return func(list string) error {
		*into = nil
		for text := range strings.SplitSeq(list, ",") {
			n, err := strconv.Atoi(text)
			if err != nil || n < 1 {
				return fmt.Errorf("%q is not a number from 1 up", text)
			}
			*into = append(*into, n)
		}
		return nil
	}
}
