package browser

import (
	"bytes"
	"context"
	_ "embed"
	"encoding/json"
	"fmt"
	"net/http"
	"os"
	"slices"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
)

//go:embed storage.js
var exchangeStorage string

// State is what a browser remembers of sites, in Playwright's storageState format.
type State struct {
	Cookies []Cookie  `json:"cookies"`
	Origins []Storage `json:"origins"`
}

// Cookie is one cookie of a State.
type Cookie struct {
	Name   string `json:"name"`
	Value  string `json:"value"`
	Domain string `json:"domain"`
	Path   string `json:"path"`
	// Expires is in Unix seconds, or -1 for a session cookie.
	Expires  float64 `json:"expires,omitempty"`
	HTTPOnly bool    `json:"httpOnly"`
	Secure   bool    `json:"secure"`
	SameSite string  `json:"sameSite,omitempty"`
}

// Storage is the web storage of one origin.
type Storage struct {
	Origin         string `json:"origin"`
	LocalStorage   []Item `json:"localStorage"`
	SessionStorage []Item `json:"sessionStorage,omitempty"`
}

// Item is one entry in web storage.
type Item struct {
	Name  string `json:"name"`
	Value string `json:"value"`
}

// ReadState reads a file that Playwright's storageState wrote.
func ReadState(path string) (*State, error) {
	data, err := os.ReadFile(path) //nolint:gosec // The user names the file.
	if err != nil {
		return nil, fmt.Errorf("the storage state cannot be read: %w", err)
	}
	var state State
	err = json.Unmarshal(bytes.TrimPrefix(data, []byte("\ufeff")), &state)
	if err != nil || state.Cookies == nil && state.Origins == nil {
		// The decoder's own words may quote the file, which holds secrets.
		return nil, fmt.Errorf(`%s is not a storage state; it should be JSON with "cookies" and "origins", as Playwright saves it`, path)
	}
	return &state, nil
}

// State returns all cookies, and the web storage of the origins that the current tab shows.
func (s *Session) State(ctx context.Context) (*State, error) {
	t, err := s.tab()
	if err != nil {
		return nil, err
	}
	state := &State{Origins: []Storage{}}
	if err := t.profile.instance.root.Send("Storage.getCookies", cdp.Params{"browserContextId": t.profile.id}).Wait(ctx, state); err != nil {
		return nil, err
	}
	for _, f := range s.Frames() {
		if origin(f.Origin) == "" || slices.ContainsFunc(state.Origins, func(o Storage) bool { return o.Origin == f.Origin }) {
			continue
		}
		storage, err := s.exchange(ctx, t, f.ID, Storage{})
		if err == nil {
			state.Origins = append(state.Origins, storage)
		} else if f.Parent == "" { // an embedded frame may have gone, or be denied storage
			return nil, err
		}
	}
	return state, nil
}

func (s *Session) exchange(ctx context.Context, t *tab, frameID string, added Storage) (all Storage, err error) {
	w, err := s.worldIn(ctx, t, frameID)
	if err == nil {
		err = w.value(ctx, exchangeStorage, &all, added)
	}
	return all, err
}

// seed puts a state into a clean profile.
func (p *profile) seed(ctx context.Context, state *State) error {
	if state == nil {
		return nil
	}
	if len(state.Cookies) > 0 {
		if err := p.instance.root.Send("Storage.setCookies", cdp.Params{"browserContextId": p.id, "cookies": state.Cookies}).Wait(ctx, nil); err != nil {
			return err
		}
	}
	filled := slices.DeleteFunc(slices.Clone(state.Origins), func(o Storage) bool { return len(o.LocalStorage)+len(o.SessionStorage) == 0 })
	if len(filled) == 0 {
		return nil
	}
	return p.seedStorage(ctx, filled)
}

// seedStorage visits a made-up page at each origin, because only a page can write its storage. No request leaves the browser.
func (p *profile) seedStorage(ctx context.Context, origins []Storage) error {
	s, t := p.session, p.current
	if err := p.makeUpPages(ctx, true); err != nil {
		return err
	}
	for _, storage := range origins {
		if err := s.navigate(ctx, t, storage.Origin); err != nil {
			return err
		}
		if _, err := s.exchange(ctx, t, "", storage); err != nil {
			return err
		}
	}
	if err := s.rewind(ctx, t); err != nil {
		return err
	}
	return p.makeUpPages(ctx, false)
}

func (p *profile) makeUpPages(ctx context.Context, on bool) error {
	var reply *cdp.Reply
	p.session.locked(func() {
		p.seeding = on
		reply = p.current.traffic.intercept()
	})
	return reply.Wait(ctx, nil)
}

var sameSiteModes = map[string]http.SameSite{"Strict": http.SameSiteStrictMode, "Lax": http.SameSiteLaxMode, "None": http.SameSiteNoneMode}

// Cookies returns the cookies that a request for url would carry, with their flags.
func (s *Session) Cookies(ctx context.Context, url string) ([]*http.Cookie, error) {
	t, err := s.tab()
	if err != nil {
		return nil, err
	}
	var state State
	if err := t.Send("Network.getCookies", cdp.Params{"urls": []string{url}}).Wait(ctx, &state); err != nil {
		return nil, err
	}
	cookies := make([]*http.Cookie, len(state.Cookies))
	for i, c := range state.Cookies {
		cookies[i] = &http.Cookie{ //nolint:gosec // The flags are the site's.
			Name: c.Name, Value: c.Value, Domain: c.Domain, Path: c.Path, HttpOnly: c.HTTPOnly, Secure: c.Secure, SameSite: sameSiteModes[c.SameSite],
		}
		if c.Expires > 0 {
			cookies[i].Expires = time.Unix(int64(c.Expires), 0)
		}
	}
	return cookies, nil
}
