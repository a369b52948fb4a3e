// Package mailpittest gives a test a real Mailpit of its own.
package mailpittest

import (
	"cmp"
	"fmt"
	"net"
	"net/smtp"
	"os"
	"os/exec"
	"path/filepath"
	"testing"
	"time"

	"github.com/org/autoqa/internal/reach"
)

// Server is a running Mailpit.
type Server struct{ URL, smtp string }

// Start runs the program that $MAILPIT names, or else the one on PATH, until the test ends.
// Without either the test is skipped; make test always has one.
func Start(t *testing.T) Server {
	t.Helper()
	program, err := exec.LookPath(cmp.Or(os.Getenv("MAILPIT"), "mailpit"))
	if err != nil && os.Getenv("MAILPIT") == "" {
		t.Skip("Mailpit is not installed; make unit fetches it")
	}
	web, mail := FreeAddress(t), FreeAddress(t)
	cmd := exec.CommandContext(t.Context(), program, "--listen", web, "--smtp", mail, "--database", filepath.Join(t.TempDir(), "mail.db"), //nolint:gosec // The developer names it.
		"--disable-version-check", "--smtp-disable-rdns", "--quiet")
	if err := cmd.Start(); err != nil {
		t.Fatal(err)
	}
	t.Cleanup(func() { _ = cmd.Wait() })
	s := Server{"http://" + web, mail}
	if _, err := reach.Await(t.Context(), s.URL, "", time.Minute); err != nil {
		t.Fatal(err)
	}
	for deadline := time.Now().Add(time.Minute); !reach.Listens(t.Context(), "smtp://"+mail); {
		if time.Now().After(deadline) {
			t.Fatalf("Mailpit did not listen for mail at %s within a minute", mail)
		}
		time.Sleep(10 * time.Millisecond)
	}
	return s
}

// FreeAddress is a host and a port on which nothing listens.
func FreeAddress(t *testing.T) string {
	t.Helper()
	listener, err := new(net.ListenConfig).Listen(t.Context(), "tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer listener.Close()
	return listener.Addr().String()
}

// Send delivers an HTML email.
func (s Server) Send(to, subject, html string) error {
	message := fmt.Sprintf("From: Fleet <fleet@example.com>\r\nTo: %s\r\nSubject: %s\r\nContent-Type: text/html; charset=utf-8\r\n\r\n%s\r\n", to, subject, html)
	return smtp.SendMail(s.smtp, nil, "fleet@example.com", []string{to}, []byte(message))
}
