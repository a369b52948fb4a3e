package main

import (
	"context"
	"errors"
	"fmt"
	"net"
	"net/http"
	"net/http/httptest"
	"os"
	"path/filepath"
	"time"

	"github.com/org/autoqa/internal/demo"
)

// app is a site to measure on. Its flows are in apps/NAME.
type app struct {
	title string
	sizes []int
	// serve installs and starts the app, which runs until the context ends, and returns its URL.
	serve func(context.Context, *bench) (string, error)
}

var apps = map[string]app{
	"demo":    {"Demo log-in", []int{1}, serveDemo},
	"todomvc": {"TodoMVC", []int{1, 40, 400}, serveTodoMVC},
	"django":  {"Django admin", []int{1, 40}, serveDjango},
}

// account is the test account of every app that has one.
var account = []string{"STAGING_EMAIL=" + demo.Email, "STAGING_PASSWORD=" + demo.Password}

func serveDemo(ctx context.Context, _ *bench) (string, error) { return serve(ctx, demo.Handler()), nil }

func serveTodoMVC(ctx context.Context, b *bench) (string, error) {
	folder := filepath.Join(b.work, "todomvc-0.1.1")
	if err := install(ctx, folder, []string{"npm", "install", "--prefix", folder, "--ignore-scripts", "--no-audit", "--no-fund", "todomvc@0.1.1"}); err != nil {
		return "", err
	}
	return serve(ctx, http.FileServer(http.Dir(filepath.Join(folder, "node_modules/todomvc/examples/vanillajs")))), nil
}

func serveDjango(ctx context.Context, b *bench) (string, error) {
	folder := filepath.Join(b.work, "django-5.2")
	python := filepath.Join(folder, "bin", "python")
	err := install(ctx, folder, []string{"python3", "-m", "venv", folder},
		[]string{python, "-m", "pip", "install", "django~=5.2.0", "waitress~=3.0", "whitenoise~=6.0"})
	if err != nil {
		return "", err
	}
	// The server inherits the socket, so requests wait for it to start.
	listener, err := net.ListenTCP("tcp", &net.TCPAddr{IP: net.IPv4(127, 0, 0, 1)})
	if err != nil {
		return "", err
	}
	defer listener.Close()
	socket, err := listener.File()
	if err != nil {
		return "", err
	}
	defer socket.Close()
	server := command{dir: filepath.Join(b.root, "bench/apps/django/site"), env: account, args: []string{python, "-B", "serve.py", filepath.Join(folder, "site.sqlite3")}}.build(ctx)
	server.ExtraFiles, server.Stderr = []*os.File{socket}, os.Stderr
	if err := server.Start(); err != nil {
		return "", err
	}
	b.servers.Go(func() { _ = server.Wait() }) // it ends by being killed
	url := "http://" + listener.Addr().String() + "/"
	return url, answers(ctx, url)
}

func serve(ctx context.Context, handler http.Handler) string {
	server := httptest.NewServer(handler)
	context.AfterFunc(ctx, server.Close)
	return server.URL + "/"
}

func answers(ctx context.Context, url string) error {
	ctx, cancel := context.WithTimeout(ctx, 2*time.Minute)
	defer cancel()
	request, err := http.NewRequestWithContext(ctx, http.MethodGet, url, nil)
	if err != nil {
		return err
	}
	response, err := http.DefaultClient.Do(request)
	if err != nil {
		return fmt.Errorf("the app did not start: %w", err)
	}
	return response.Body.Close()
}

// install runs the commands that fill a folder, unless they once all succeeded.
func install(ctx context.Context, folder string, commands ...[]string) error {
	stamp := filepath.Join(folder, "installed")
	if _, err := os.Stat(stamp); !errors.Is(err, os.ErrNotExist) {
		return err
	}
	for _, args := range commands {
		if _, err := (command{args: args}).output(ctx); err != nil {
			return err
		}
	}
	return os.WriteFile(stamp, nil, 0o600)
}
