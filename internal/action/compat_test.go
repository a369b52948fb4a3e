package action

import (
	"encoding/json"
	"io"
	"net/http"
	"net/http/httptest"
	"strings"
	"testing"

	"github.com/tidwall/gjson"

	"github.com/org/autoqa/internal/hubtest"
)

// shapes are the keys that workflows written for AISquare's AutoQA read in each JSON output.
var shapes = map[string]string{
	"test_results":          "success execution_time screenshot_path completed_steps failed_steps error retry_summary.total_retries retry_summary.steps_retried retry_summary.retry_details",
	"generation_metadata":   "flow_name tier area etag steps",
	"criteria":              "0.flow_name 0.tier 0.area 0.steps.0 0.confidence",
	"auto_criteria_results": "0.flow_name 0.success 0.outputs",
	"gap_analysis_results": "timestamp run_id total_modules present_count missing_count coverage_pct workflows_present workflows_missing " +
		"testid_coverage.total_testids testid_coverage.covered_testids testid_coverage.covered_ids testid_coverage.uncovered_ids " +
		"testid_coverage.uncovered_entries testid_coverage.coverage_pct testid_coverage.scope",
	"dashboard_results": "gap_analysis.coverage_percent gap_analysis.total_workflows gap_analysis.tested_workflows gap_analysis.missing_workflows " +
		"gap_analysis.present_workflows gap_analysis.missing_workflows_list summary.timestamp summary.execution_mode summary.commit_sha " +
		"summary.pr_number summary.total_tests summary.passed summary.failed summary.skipped summary.duration_seconds test_cases",
}

// gives checks that the outputs have their shapes, and the further keys that follow a space.
func (s *step) gives(outputs ...string) *step {
	s.w.t.Helper()
	for _, output := range append(outputs, "test_results", "dashboard_results") {
		name, more, _ := strings.Cut(output, " ")
		for _, key := range strings.Fields(shapes[name] + " " + more) {
			if !gjson.Get(s.outputs[name], key).Exists() {
				s.w.t.Errorf("%s lacks %s: %s", name, key, s.outputs[name])
			}
		}
	}
	return s
}

// oldWorkflow gives all 19 inputs of that action and no other. The model is a stand-in that suggests these flows.
func (w *world) oldWorkflow(mode string, ideas ...object) (prompts chan string) {
	prompts = make(chan string, 10)
	model := httptest.NewServer(http.HandlerFunc(func(out http.ResponseWriter, r *http.Request) {
		asked, _ := io.ReadAll(r.Body)
		prompts <- string(asked)
		answer := object{"role": "assistant", "content": text(object{"flows": append([]object{}, ideas...)})}
		_ = json.NewEncoder(out).Encode(object{"choices": []object{{"message": answer, "finish_reason": "stop"}}})
	}))
	w.t.Cleanup(model.Close)
	w.env["OPENAI_BASE_URL"] = model.URL
	w.input("openai-api-key", "sk-stand-in-0123456789", "openai-model", "openai/gpt-4.1", "action-ref", "main", "target-repo-path", ".",
		"git-user-name", "QA", "git-user-email", "qa@example.test", "pr-body", w.pull.Body, "test-directory", "tests/autoqa", "create-pr", "false",
		"execution-mode", mode, "auto-criteria-fallback", "false", "auto-criteria-mode", "suggest", "auto-criteria-threshold", "85",
		"auto-criteria-approval", "reaction", "gap-analysis-scope", "auto")
	return prompts
}

func TestAnOldWorkflowGeneratesAndReplays(t *testing.T) {
	w := newWorld(t, passing)
	w.Push("topic", map[string]string{"tests/autoqa/B/test_browse.py": "def test_browse(): pass\n"})
	w.oldWorkflow("suite")
	has(t, w.on("opened").exits(2).outputs["error"], "Not run: 1 Python test", "B/test_browse.py")

	w.oldWorkflow("generate")
	out := w.on("opened").exits(0).gives("generation_metadata").outputs
	equal(t, "outputs", strings.Join([]string{out["test_generated"], out["tests_failed"], out["test_file_path"], out["flow_name"], out["tier"], out["area"], out["error"]}, " "),
		"true false "+renewSpec+" renew A loans ")
	equal(t, "the etag and the screenshot", len(out["etag"]) == 64 && out["screenshot_path"] != "", true)

	for _, mode := range []string{"suite", "all"} {
		w.oldWorkflow(mode)
		job := w.on("synchronize").exits(0).gives("dashboard_results test_cases.0.test_id test_cases.0.status test_cases.0.screenshots")
		equal(t, mode+" names the Python test", strings.Count(job.summary, "test_browse.py"), 1)
	}
}

func TestAnOldWorkflowGetsCriteria(t *testing.T) {
	w := newChange(t, "Readers can renew twice. The password is "+password)
	w.Push("topic", map[string]string{"AGENTS.md": "Try each button twice."})
	prompts := w.oldWorkflow("auto-criteria",
		object{"name": "renew twice", "steps": []string{`Click the "Renew" button`, "Reload the page", `Click the "Renew" button`, `Verify "Loan extended" is shown`}},
		object{"name": "sneaks", "steps": []string{"Enter the test account's password", `Verify "Your loans" is shown`}},
		object{"name": "dreams", "steps": []string{`Verify "Free books" is shown`}})
	job := w.on("opened").exits(0).gives("criteria")
	has(t, job.outputs["criteria"], "use_renew", "renew_twice")
	lacks(t, job.outputs["criteria"], "sneaks", "dreams")
	prompt := <-prompts
	has(t, prompt, "Readers can renew twice", "Try each button twice", "views/loans.html")
	lacks(t, prompt, "tr0ub4dor")

	w.React(w.own(criteriaMarker), hubtest.Writer, "+1")
	w.on("synchronize").exits(0).gives("auto_criteria_results")
	has(t, w.specs("topic"), "renew_twice_spec_test.go")
}

func TestAnOldWorkflowFindsAndFillsGaps(t *testing.T) {
	w := newChange(t, "")
	w.oldWorkflow("gap-analysis")
	found := w.on("opened").exits(0).gives("gap_analysis_results workflows_missing.0.module_name workflows_missing.0.source_path workflows_missing.0.reason " +
		"workflows_missing.0.suggested_test testid_coverage.uncovered_entries.0.description").outputs["gap_analysis_results"]
	has(t, found, `"scope":"pr"`, `"coverage_pct":0`, `"uncovered_ids":["renew"]`)

	w.oldWorkflow("gap-driven")
	w.on("synchronize").exits(0).gives("criteria 0.source_module 0.testids.0")
	equal(t, "specs before an approval", w.specs("topic"), "")
	w.React(w.own(gapsMarker), hubtest.Writer, "+1")
	w.on("synchronize").exits(0).gives("auto_criteria_results")

	w.oldWorkflow("gap-analysis")
	w.input("gap-analysis-scope", "full")
	found = w.on("synchronize").exits(0).gives("gap_analysis_results workflows_present.0.test_file workflows_present.0.tier").outputs["gap_analysis_results"]
	has(t, found, `"scope":"full"`, `"coverage_pct":100`, `"covered_ids":["renew"]`)
}
