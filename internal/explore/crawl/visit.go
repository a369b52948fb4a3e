package crawl

import (
	"context"
	"errors"
	"net/http"
	"regexp"
	"slices"
	"strings"
	"time"

	"github.com/org/autoqa/internal/browser"
	"github.com/org/autoqa/internal/survey"
)

// mostOpeners bounds the menus, tabs and dialogs that are tried on one page.
const mostOpeners = 12

var (
	errNoPage = errors.New("the address shows no page")
	fileName  = regexp.MustCompile(`(?i)\.(pdf|zip|t?gz|tar|csv|xlsx?|docx?|pptx?|png|jpe?g|gif|svg|webp|mp[34]|webm|ics|dmg|exe|apk)(\?|$)`)
)

// Fatal returns the error if the walk cannot go on after it, and nil if it is only one page's trouble.
func Fatal(ctx context.Context, err error) error {
	if errors.Is(err, browser.ErrCrashed) || errors.Is(err, browser.ErrClosed) {
		return err
	}
	return context.Cause(ctx)
}

// follow visits a lead. An app that routes in the browser may have pages that only a click reaches.
func (c *Crawler) follow(ctx context.Context, l lead) error {
	if c.shown[l.URL] {
		return nil
	}
	page := Page{Entry: l.URL, Link: c.Runner.Public(l.Name), SignedIn: c.signedIn}
	if l.from != nil {
		page.From = l.from.URL
	}
	err := c.Reopen(ctx, &page)
	if err == nil && c.session.Status() == http.StatusNotFound && l.from != nil && l.Selector != "" {
		clicked := page
		clicked.Entry, clicked.Clicks = l.from.Entry, append(slices.Clip(l.from.Clicks), l.Control)
		if c.Reopen(ctx, &clicked) == nil && c.session.Status() < http.StatusBadRequest && canonical(c.session.URL()) == l.URL {
			page = clicked
		} else {
			err = c.Reopen(ctx, &page)
		}
	}
	if err != nil {
		return Fatal(ctx, err)
	}
	return c.arrive(ctx, page, l.chain)
}

// Reopen loads a page afresh, and clicks its way to where it was.
func (c *Crawler) Reopen(ctx context.Context, page *Page) error {
	page.Since = time.Now()
	err := c.load(ctx, page.Entry)
	for _, control := range page.Clicks {
		if err == nil {
			page.Since = time.Now()
			err = c.clickWhenThere(ctx, control)
		}
	}
	return err
}

// clickWhenThere gives a control that was there before some time to come back.
func (c *Crawler) clickWhenThere(ctx context.Context, control survey.Control) error {
	for began := time.Now(); ; {
		if err := c.click(ctx, control); !errors.Is(err, survey.ErrUnreachable) || time.Since(began) > c.Config.Timeout/6 {
			return err
		}
		select {
		case <-time.After(100 * time.Millisecond):
		case <-ctx.Done():
			return context.Cause(ctx)
		}
	}
}

func (c *Crawler) load(ctx context.Context, address string) error {
	return c.Runner.Move(ctx, func(ctx context.Context) error {
		for c.session.Tabs() > 1 {
			if err := c.session.CloseTab(ctx); err != nil {
				return err
			}
		}
		documents := c.session.Documents()
		err := c.session.Goto(ctx, address)
		switch {
		case err != nil || c.session.Documents() != documents:
			return err
		case strings.Contains(address, "#") && c.session.URL() == address: // only the fragment changed
			return c.session.Reload(ctx)
		}
		return errNoPage
	})
}

// click clicks a control, and waits for what that starts.
func (c *Crawler) click(ctx context.Context, control survey.Control) error {
	c.clicking.Store(true)
	defer c.clicking.Store(false)
	return c.Runner.Move(ctx, func(ctx context.Context) error { return control.Click(ctx, c.session) })
}

// arrive takes in the page that the browser shows, unless it has been seen or is none of the site's.
func (c *Crawler) arrive(ctx context.Context, page Page, chain []string) error {
	address := canonical(c.session.URL())
	isHTML := strings.Contains(c.session.ResponseHeader().Get("Content-Type"), "html")
	if c.shown[address] || !c.site.Has(address) || (!isHTML && c.session.Status() < http.StatusBadRequest) {
		return nil
	}
	c.shown[address] = true
	if err := c.read(ctx, &page, chain); err != nil {
		return Fatal(ctx, err)
	}
	c.pages = append(c.pages, page)
	if c.Visit != nil {
		if err := c.Visit(ctx, page); err != nil {
			return err
		}
	}
	if page.Status >= http.StatusBadRequest {
		return nil
	}
	return c.openAll(ctx, page, chain)
}

// read fills in what the browser shows, and notes its links.
func (c *Crawler) read(ctx context.Context, page *Page, chain []string) (err error) {
	ctx, cancel := context.WithTimeout(ctx, c.Config.Timeout)
	defer cancel()
	address := canonical(c.session.URL())
	page.URL, page.Pattern, page.Status = c.Masker.Mask(address), c.Masker.Mask(Pattern(address)), c.session.Status()
	if page.Lines, err = c.Runner.View(ctx); err != nil {
		return err
	}
	title, err := survey.Title(ctx, c.session)
	if err != nil {
		return err
	}
	page.Title = c.Runner.Public(title)
	links, err := survey.Links(ctx, c.session)
	from := *page
	for _, link := range links {
		if c.site.MayFollow(link) && !link.Download && !fileName.MatchString(link.URL) {
			c.frontier.add(link, &from, chain)
		}
	}
	return err
}

// openAll tries the page's menus, tabs and dialogs. One that many pages share is tried once.
func (c *Crawler) openAll(ctx context.Context, page Page, chain []string) error {
	for range mostOpeners {
		control, found := c.nextOpener(ctx)
		if !found {
			break
		}
		opened := page
		opened.Clicks, opened.Since = append(slices.Clip(page.Clicks), control), time.Now()
		err := c.click(ctx, control)
		if errors.Is(err, survey.ErrUnreachable) {
			continue
		}
		if err == nil {
			err = c.lookInside(ctx, opened, chain)
		}
		if err == nil {
			err = c.Reopen(ctx, &page)
		}
		if err != nil {
			return Fatal(ctx, err)
		}
	}
	return nil
}

func (c *Crawler) nextOpener(ctx context.Context) (survey.Control, bool) {
	ctx, cancel := context.WithTimeout(ctx, c.Config.Timeout)
	defer cancel()
	controls, _ := survey.Openers(ctx, c.session) // a page that does not answer has nothing to open
	for _, control := range controls {
		if key := Pattern("/"+control.Name) + control.Selector; control.Harmless() && !c.tried[key] {
			c.tried[key] = true
			return control, true
		}
	}
	return survey.Control{}, false
}

// lookInside takes in what a click has opened: more of the page, or another one.
func (c *Crawler) lookInside(ctx context.Context, opened Page, chain []string) error {
	control := opened.Clicks[len(opened.Clicks)-1]
	if address := canonical(c.session.URL()); c.Masker.Mask(address) != opened.URL {
		if from := opened; c.site.MayRequest(address) {
			from.Clicks = from.Clicks[:len(from.Clicks)-1]
			c.frontier.add(survey.Link{Control: control, URL: address}, &from, chain)
		}
		return nil
	}
	if err := c.read(ctx, &opened, chain); err != nil || c.Opened == nil {
		return err
	}
	return c.Opened(ctx, opened)
}
