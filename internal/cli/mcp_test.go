package cli

import (
	"strings"
	"testing"

	"github.com/org/autoqa/config"
)

func TestAnAgentTakesSecretsOnlyWhereTheyMayGo(t *testing.T) {
	cfg := &config.Config{URL: "https://staging.example.com", Origins: []string{"https://sso.example.com"}}
	if !mayVisit(cfg, "https://other.example.com") {
		t.Error("without secrets, any site may be visited")
	}
	cfg.Accounts = map[string]config.Account{"": {Password: "quince"}}
	for site, want := range map[string]bool{
		"https://staging.example.com/loans": true, "https://sso.example.com": true, "http://localhost:5173": true,
		"https://other.example.com": false, "http://staging.example.com": false, "http://localhost.example.com": false,
	} {
		if mayVisit(cfg, site) != want {
			t.Errorf("%s: want %v", site, want)
		}
	}
}

func TestALongResultKeepsBothEnds(t *testing.T) {
	got := shortened("first"+strings.Repeat("é", 5000)+"last", 101)
	if len(got) > 150 || !strings.HasPrefix(got, "first") || !strings.HasSuffix(got, "last") {
		t.Error(got)
	}
}
