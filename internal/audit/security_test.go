package audit

import (
	"net/http"
	"os"
	"regexp"
	"strings"
	"testing"
)

// The rules that need HTTPS. The others are tested in a browser, with exploration.
func TestSecurityRules(t *testing.T) {
	plain, session := []place{{URL: "http://cdn.test/a.js"}}, []*http.Cookie{{Name: "sid", HttpOnly: true}}
	key := "AKIA" + strings.Repeat("TEST", 4)
	for _, c := range []struct {
		rule string
		page exposure
		want string
	}{
		{"mixed-content", exposure{https: true, Insecure: plain}, "over plain HTTP"},
		{"mixed-content", exposure{Insecure: plain}, ""},
		{"cookie-flags", exposure{https: true, sessions: session}, "lacks Secure"},
		{"cookie-flags", exposure{sessions: session}, ""},
		{"strict-transport", exposure{https: true}, "Strict-Transport-Security"},
		{"strict-transport", exposure{https: true, header: http.Header{"Strict-Transport-Security": {"max-age=1"}}}, ""},
		{"framing", exposure{AsksPassword: true, header: http.Header{"Content-Security-Policy": {"frame-ancestors 'none'"}}}, ""},
		{"secrets", exposure{HTML: "key=" + key}, "AWS"},
		{"secrets", exposure{HTML: "?X-Amz-Credential=" + key}, ""},
	} {
		got := ""
		for _, problem := range securityRules[c.rule](c.page) {
			got += problem.Message
		}
		if !strings.Contains(got, c.want) || c.want == "" && got != "" {
			t.Errorf("%s on %+v: got %q, want %q", c.rule, c.page, got, c.want)
		}
	}
}

func TestAxeIsThePinnedVersion(t *testing.T) {
	rules, err := os.ReadFile("../../make/axe.mk")
	if err != nil {
		t.Fatal(err)
	}
	if pinned := regexp.MustCompile(`AXE_VERSION := (\S+)`).FindSubmatch(rules)[1]; !strings.HasPrefix(axe, "/*! axe v"+string(pinned)+"\n") {
		t.Errorf("axe.min.js starts with %.20q; run make axe", axe)
	}
}
