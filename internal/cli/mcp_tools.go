package cli

import (
	"context"
	"strconv"

	"github.com/modelcontextprotocol/go-sdk/mcp"
)

type siteInput struct {
	URL string `json:"url,omitempty" jsonschema:"The page to start on. Leave it out for the site in the settings"`
}

type tryInput struct {
	siteInput
	Steps string `json:"steps" jsonschema:"One English sentence, or a numbered list of them"`
	Save  string `json:"save,omitempty" jsonschema:"A name under which to keep the steps as a spec, if they pass"`
}

type descriptionInput struct {
	Description string `json:"description" jsonschema:"Markdown: a code block marked autoqa that holds flow_name: NAME, and after it a numbered list of steps"`
}

type runInput struct {
	siteInput
	descriptionInput
}

type pathsInput struct {
	Paths []string `json:"paths,omitempty" jsonschema:"Specs or folders of them. Leave it out for all"`
}

type testInput struct {
	siteInput
	pathsInput
	Tier string `json:"tier,omitempty" jsonschema:"Only this tier: A, B or C"`
	Area string `json:"area,omitempty" jsonschema:"Only this area"`
}

type exploreInput struct {
	siteInput
	MaxPages int `json:"max_pages,omitempty" jsonschema:"The most pages to visit"`
}

func (s *server) addTools(to *mcp.Server) {
	looks := &mcp.ToolAnnotations{ReadOnlyHint: true, OpenWorldHint: new(false)}
	addTool(s, to, &mcp.Tool{Name: "try", Description: "Perform English steps once, from a clean browser state: clicks, typing, checks, HTTP requests. A failure comes with the page's text and a screenshot."},
		func(in tryInput) call {
			args := []string{"try"}
			if in.Save != "" {
				args = append(args, "--save="+in.Save)
			}
			return call{args, in.Steps, map[string]string{"url": in.URL}}
		})
	addTool(s, to, &mcp.Tool{Name: "run", Description: "Perform the flows of a pull request description, as the pull request's check will, and write a spec for each that passes and replays."},
		func(in runInput) call {
			return call{[]string{"run", "-"}, in.Description, map[string]string{"url": in.URL}}
		})
	addTool(s, to, &mcp.Tool{Name: "test", Description: "Replay the stored specs, to see whether a change broke a flow that used to work."},
		func(in testInput) call {
			return call{append([]string{"test", "--"}, in.Paths...), "", map[string]string{"url": in.URL, "tier": in.Tier, "area": in.Area}}
		})
	addTool(s, to, &mcp.Tool{Name: "explore", Description: "Walk the site without changing its data, and report broken links, errors, and faults of accessibility, layout, speed and security."},
		func(in exploreInput) call {
			settings := map[string]string{"url": in.URL}
			if in.MaxPages != 0 {
				settings["max-pages"] = strconv.Itoa(in.MaxPages)
			}
			return call{[]string{"explore"}, "", settings}
		})
	addTool(s, to, &mcp.Tool{Name: "lint", Description: "Show how each step of a description is read, without running it.", Annotations: looks},
		func(in descriptionInput) call { return call{args: []string{"lint", "-"}, stdin: in.Description} })
	addTool(s, to, &mcp.Tool{Name: "validate", Description: "Check that stored specs use only the allowed vocabulary, without running them.", Annotations: looks},
		func(in pathsInput) call { return call{args: append([]string{"validate", "--"}, in.Paths...)} })
}

func addTool[In any](s *server, to *mcp.Server, tool *mcp.Tool, asCall func(In) call) {
	mcp.AddTool(to, tool, func(ctx context.Context, _ *mcp.CallToolRequest, in In) (*mcp.CallToolResult, any, error) {
		return s.answer(ctx, asCall(in)), nil, nil
	})
}
