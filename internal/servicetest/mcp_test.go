//go:build unix

package servicetest

import (
	"bytes"
	"image/jpeg"
	"os"
	"path/filepath"
	"strings"
	"testing"
	"time"

	"github.com/modelcontextprotocol/go-sdk/mcp"

	"github.com/org/autoqa/internal/mailpit/mailpittest"
)

type input = map[string]any

// connect fails on any line of standard output that is not the protocol's.
func (p *project) connect() *mcp.ClientSession {
	p.tb.Helper()
	client, err := mcp.NewClient(&mcp.Implementation{Name: "test"}, nil).Connect(p.tb.Context(), &mcp.CommandTransport{Command: p.command("mcp"), TerminateDuration: time.Minute}, nil)
	if err != nil {
		p.tb.Fatal(err)
	}
	return client
}

func callTool(tb testing.TB, client *mcp.ClientSession, tool string, in input) (text string, answer *mcp.CallToolResult) {
	tb.Helper()
	answer, err := client.CallTool(tb.Context(), &mcp.CallToolParams{Name: tool, Arguments: in})
	if err != nil {
		tb.Fatal(err)
	}
	return answer.Content[0].(*mcp.TextContent).Text, answer
}

func TestAgentsServer(t *testing.T) {
	t.Parallel()
	p := newProject(t, newFleet(t, mailpittest.Server{}).url, "")
	chromium := strings.TrimPrefix(p.env[len(p.env)-2], "AUTOQA_BROWSER_PATH=")
	p.write("bin/counted", "#!/bin/sh\necho started >> '"+p.dir+"/starts'\nexec '"+chromium+"' \"$@\"")
	p.env = append(p.env, "AUTOQA_BROWSER_PATH="+p.dir+"/bin/counted")
	client := p.connect()
	const description = "```autoqa\nflow_name: depot\n```\n1. Log in\n2. Verify \"Depot\" is shown"
	for _, c := range []struct {
		tool     string
		in       input
		want     []string
		pictures int
	}{
		{"try", input{"steps": "- Log in\n- Verify \"Depot\" is shown"}, []string{"verdict: pass"}, 0},
		{"try", input{"steps": `Verify "Depot" is shown`}, []string{"verdict: fail", "Step 1", "Sign in"}, 1},
		{"lint", input{"description": description}, []string{"log in", "1 flow, 2 steps"}, 0},
		{"test", input{}, []string{"verdict: invalid", "no specs"}, 0},
		{"run", input{"description": description}, []string{"verdict: pass", "depot_spec_test.go"}, 0},
		{"validate", input{"paths": []string{"tests/autoqa"}}, []string{"1 valid spec"}, 0},
		{"validate", input{"paths": []string{"--help"}}, []string{"verdict: invalid"}, 0},
		{"test", input{"tier": "B"}, []string{"verdict: pass"}, 0},
		{"explore", input{"max_pages": 2}, []string{"verdict: fail", "lang attribute"}, 2},
	} {
		text, answer := callTool(t, client, c.tool, c.in)
		for _, want := range c.want {
			if !strings.Contains(text, want) || len(answer.Content) != 1+c.pictures || answer.IsError != strings.HasPrefix(text, "verdict: invalid") {
				t.Errorf("%s %v: want %q and %d pictures, got %d and:\n%s", c.tool, c.in, want, c.pictures, len(answer.Content)-1, text)
			}
		}
		for _, content := range answer.Content[1:] {
			if _, err := jpeg.Decode(bytes.NewReader(content.(*mcp.ImageContent).Data)); err != nil {
				t.Error(err)
			}
		}
		holdsNone(t, text, "lantern")
	}
	if err := client.Close(); err != nil {
		t.Errorf("the server did not end cleanly: %v", err)
	}
	if starts, _ := os.ReadFile(filepath.Join(p.dir, "starts")); string(starts) != "started\n" {
		t.Errorf("the browser's starts: %q", starts)
	}
}

func TestTheSkillIsInstalledAndItsBlockIsUnderstood(t *testing.T) {
	t.Parallel()
	p := newProject(t, "", "")
	p.autoqa("", "init", "--skill")
	if run, all := p.autoqa("", "lint", ".claude/skills/autoqa/SKILL.md"); run.Summary != "1 flow, 4 steps" {
		t.Error(all)
	}
	if run, all := p.autoqa("", "init", "--skill=../skills"); run.OK {
		t.Error(all)
	}
}

// BenchmarkTry times the same steps through the warm server and as a command, in turn.
func BenchmarkTry(b *testing.B) {
	site := newFleet(b, mailpittest.Server{}).url
	const steps = "1. Log in\n2. Verify \"Depot\" is shown"
	p := newProject(b, site, "screenshots: failures")
	client := p.connect()
	defer client.Close()
	callTool(b, client, "try", input{"steps": steps})
	var warm, cold time.Duration
	for b.Loop() {
		began := time.Now()
		text, _ := callTool(b, client, "try", input{"steps": steps})
		between := time.Now()
		if err := p.command("try", site, steps).Run(); err != nil || !strings.HasPrefix(text, "verdict: pass") {
			b.Fatal(err, text)
		}
		warm, cold = warm+between.Sub(began), cold+time.Since(between)
	}
	b.ReportMetric(float64(warm.Milliseconds())/float64(b.N), "ms/call")
	b.ReportMetric(cold.Seconds()/warm.Seconds(), "command/call")
}
