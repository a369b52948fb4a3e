package cli

import (
	"context"
	"fmt"
	"maps"
	"net"
	"net/http"
	"path/filepath"
	"slices"
	"time"

	"github.com/spf13/cobra"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/demo"
	"github.com/org/autoqa/internal/pipeline"
	"github.com/org/autoqa/parser"
)

const (
	demoFolder      = "autoqa-demo"
	demoDescription = "description.md"
)

func (a *app) demoCommand() *cobra.Command {
	return a.flags(&cobra.Command{
		Use:   "demo",
		Short: "Run a sample description against a built-in app",
		Long: `Run a sample description against a built-in app, and write the description, its
specs and the report to ./` + demoFolder + `. It needs no key, settings or checkout.`,
		Args: needs(cobra.NoArgs, "no arguments"),
		RunE: func(command *cobra.Command, _ []string) error { return a.demo(command.Context()) },
	}, "browser-path", "headed", "video")
}

func (a *app) demo(ctx context.Context) error {
	site, stop, err := serveDemo(ctx)
	if err != nil {
		return err
	}
	defer stop()
	cfg, err := a.demoConfig(site)
	if err != nil {
		return err
	}
	p := a.pipeline(cfg)
	defer p.Close()
	flows, err := parser.Parse(demo.Description)
	if err != nil {
		return err
	}
	if err := pipeline.Save(cfg, map[string][]byte{demoDescription: []byte(demo.Description)}, nil); err != nil {
		return err
	}
	a.greet(cfg)
	a.keep(cfg, p.Run(ctx, flows, disk{cfg}))
	a.say("Description: %s", shown(cfg, demoDescription))
	a.say("\nNext, write a description like it and run: autoqa run FILE --url YOUR_SITE")
	return nil
}

func serveDemo(ctx context.Context) (site string, stop func(), err error) {
	listener, err := new(net.ListenConfig).Listen(ctx, "tcp", "127.0.0.1:0")
	if err != nil {
		return "", nil, fmt.Errorf("cannot start the sample app: %w", err)
	}
	server := &http.Server{Handler: demo.Handler(), ReadHeaderTimeout: time.Minute}
	go func() { _ = server.Serve(listener) }() // if it ends early, the flows say that the site is down
	return "http://" + listener.Addr().String(), func() { _ = server.Close() }, nil
}

// demoConfig takes nothing from the person's own project and environment but where the browser is.
func (a *app) demoConfig(site string) (*config.Config, error) {
	given := map[string]string{"url": site, "email": demo.Email, "password": demo.Password}
	maps.Copy(given, a.given)
	browser, _ := config.Lookup("browser-path")
	env := func(name string) string {
		if slices.Contains(browser.Env, name) {
			return a.env(name)
		}
		return ""
	}
	return a.load(config.Sources{Dir: filepath.Join(a.dir, demoFolder), Given: given, Env: env, File: []byte{}})
}
