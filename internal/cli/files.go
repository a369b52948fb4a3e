package cli

import (
	"context"
	"errors"
	"fmt"
	"io"
	"io/fs"
	"os"
	"path/filepath"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/parser"
	"github.com/org/autoqa/validator"
)

// maxInput is far enough past the parser's limit for that to refuse, in any encoding.
const maxInput = 8 << 20

// flows reads a description from a file, or from standard input for "-".
func (a *app) flows(ctx context.Context, name string) ([]parser.Flow, error) {
	text, err := a.input(ctx, name)
	if err != nil {
		return nil, err
	}
	flows, err := parser.Parse(text)
	if err != nil && name != "-" {
		err = fmt.Errorf("%s: %w", name, err)
	}
	return flows, err
}

func (a *app) input(ctx context.Context, name string) (string, error) {
	return a.inputUpTo(ctx, name, maxInput)
}

// inputUpTo returns the bytes as they were saved. It reads in the background, because a read from a terminal or a pipe cannot be cancelled.
func (a *app) inputUpTo(ctx context.Context, name string, limit int64) (string, error) {
	var data []byte
	read := make(chan error, 1)
	go func() {
		var err error
		data, err = a.read(name, limit)
		read <- err
	}()
	select {
	case <-ctx.Done():
		return "", context.Cause(ctx)
	case err := <-read:
		if failure, ok := errors.AsType[*fs.PathError](err); ok {
			return "", invalid("cannot read %s: %v", name, failure.Err)
		}
		return string(data), err
	}
}

func (a *app) read(name string, limit int64) ([]byte, error) {
	source := a.stdin
	if name != "-" {
		file, err := os.Open(name)
		if err != nil {
			return nil, err
		}
		defer file.Close()
		source = file
	}
	return io.ReadAll(io.LimitReader(source, limit))
}

// disk is the files as seen from the working directory. Unlike os.DirFS, it
// also reaches those outside it, which a person may name.
type disk struct{ cfg *config.Config }

func (d disk) Open(name string) (fs.File, error)      { return os.Open(d.cfg.Path(name)) }
func (d disk) Lstat(name string) (fs.FileInfo, error) { return os.Lstat(d.cfg.Path(name)) }
func (d disk) ReadLink(name string) (string, error)   { return os.Readlink(d.cfg.Path(name)) }

// paths turns arguments into slash paths, relative to the working directory where they can be.
func (d disk) paths(args ...string) []string {
	paths := make([]string, len(args))
	for i, arg := range args {
		if relative, err := filepath.Rel(d.cfg.Dir, d.cfg.Path(arg)); err == nil {
			arg = relative
		}
		paths[i] = filepath.ToSlash(arg)
	}
	return paths
}

// spec reads the one spec that an argument names.
func (d disk) spec(arg string) (validator.File, error) {
	if info, err := os.Stat(d.cfg.Path(arg)); err != nil || info.IsDir() {
		return validator.File{}, invalid("there is no spec at %s; name a file in %s", arg, d.cfg.TestDirectory)
	}
	return validator.ReadFile(d, d.paths(arg)[0])
}

// listed is a stored spec as a flow that was not run.
func listed(file validator.File) result.Flow {
	s := file.Spec
	flow := result.Flow{
		Name: s.Name, Tier: s.Tier, Area: s.Area, ETag: s.ETag,
		Spec: &result.SpecFile{Path: file.Path, State: result.Unchanged, Edited: file.Edited},
	}
	for i, step := range s.Steps {
		flow.Steps = append(flow.Steps, result.Step{Number: i + 1, Instruction: step.Text, Cleanup: step.Cleanup, ByModel: step.ByModel})
	}
	return flow
}
