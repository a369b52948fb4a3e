package browser

import (
	"context"
	"errors"
	"os"
	"path/filepath"

	"github.com/org/autoqa/internal/browser/cdp"
)

// SetFiles puts files into the <input type=file> that the page script's method returns.
func (s *Session) SetFiles(ctx context.Context, frameID, method string, paths []string, args ...any) error {
	w, err := s.world(ctx, frameID)
	if err != nil {
		return err
	}
	input, err := w.run(ctx, callMethod, false, append([]any{method}, args...))
	if err != nil {
		return err
	}
	if input.ObjectID == "" {
		return errors.New("there is no file input to put the files in")
	}
	defer w.release(input)
	return s.giveFiles(ctx, cdp.Params{"objectId": input.ObjectID}, paths)
}

// ChooserOpen reports whether the page has opened a file chooser that has not been answered.
func (s *Session) ChooserOpen() bool { return read(s, func(t *tab) bool { return t.chooser != 0 }) }

// ChooseFiles answers the open file chooser.
func (s *Session) ChooseFiles(ctx context.Context, paths []string) error {
	input := read(s, func(t *tab) (node int) {
		node, t.chooser = t.chooser, 0
		return node
	})
	if input == 0 {
		return errors.New("no file chooser is open")
	}
	return s.giveFiles(ctx, cdp.Params{"backendNodeId": input}, paths)
}

func (s *Session) giveFiles(ctx context.Context, input cdp.Params, paths []string) error {
	files := make([]string, len(paths))
	for i, path := range paths {
		// Chromium would upload a missing file as an empty one.
		_, missing := os.Stat(path)
		file, err := filepath.Abs(path)
		if err := errors.Join(missing, err); err != nil {
			return err
		}
		files[i] = file
	}
	input["files"] = files
	return s.input(ctx, command{"DOM.setFileInputFiles", input})
}

func (t *tab) chooserOpened(e struct{ BackendNodeID int }) { t.chooser = e.BackendNodeID }

// Download is a file that a page has had the browser save.
type Download struct {
	Name string
	// Path holds the content from when it is Done until the session closes.
	Path         string
	Size         int64
	Done, Failed bool
}

type download struct {
	Download
	id string
}

// Downloads lists the session's downloads, oldest first.
func (s *Session) Downloads() (downloads []Download) {
	s.locked(func() {
		for _, d := range s.downloads {
			downloads = append(downloads, d.Download)
		}
	})
	return downloads
}

func (in *instance) downloadBegan(e struct{ FrameID, GUID, SuggestedFilename string }) {
	for _, p := range in.profiles {
		for _, t := range p.tabs {
			if f := t.frame(e.FrameID); f != nil {
				t.downloadBegan(f, &download{Download{Name: e.SuggestedFilename, Path: filepath.Join(p.downloadDir(), e.GUID)}, e.GUID})
			}
		}
	}
}

func (t *tab) downloadBegan(f *frame, d *download) {
	s := t.profile.session
	s.downloads = appendBounded(s.downloads, d)
	t.profile.traces.doubt = "it downloaded a file"
	f.requested.end()
	// As in an ordinary browser, a tab that was opened only for the download goes away.
	if t.moves == 0 && t != t.profile.tabs[0] {
		t.close()
	}
}

func (in *instance) downloadProgressed(e struct {
	GUID, State   string
	ReceivedBytes float64
}) {
	for _, p := range in.profiles {
		for _, d := range p.session.downloads {
			if d.id == e.GUID {
				d.Size, d.Done, d.Failed = int64(e.ReceivedBytes), e.State == "completed", e.State == "canceled"
			}
		}
	}
}
