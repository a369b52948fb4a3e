package action

import (
	"encoding/json"
	"path"
	"slices"
	"strconv"
	"time"

	"github.com/org/autoqa/internal/phrase"
	"github.com/org/autoqa/internal/result"
)

// outcome is what outputs are made from.
type outcome struct {
	*job
	run result.Run
	// flow speaks for the run where an output has room for one: the first that did not pass, or else the first.
	flow result.Flow
}

// outputs is the table behind action.yml and the manual. A value is a string, a bool, or anything else as JSON.
var outputs = []struct {
	name, help string
	value      func(outcome) any
}{
	{"verdict", "pass, fail, blocked, error or invalid", func(o outcome) any { return string(o.run.Verdict) }},
	{"tests_failed", "true unless the verdict is pass", func(o outcome) any { return !o.run.OK }},
	{"test_generated", "true if a spec was written or rewritten", func(o outcome) any { return slices.ContainsFunc(o.run.Flows, isWritten) }},
	{"error", "Why the run did not pass", func(o outcome) any { return o.why() }},
	{"commit", "The commit that AutoQA added to the branch", func(o outcome) any { return o.report.Committed }},
	{"flow_name", "The name of the first flow that did not pass, or else of the first", func(o outcome) any { return o.flow.Name }},
	{"tier", "That flow's tier", func(o outcome) any { return o.flow.Tier }},
	{"area", "That flow's area", func(o outcome) any { return o.flow.Area }},
	{"etag", "That flow's ETag", func(o outcome) any { return o.flow.ETag }},
	{"test_file_path", "That flow's spec, relative to the workspace", func(o outcome) any { return o.specFile() }},
	{"screenshot_path", "That flow's last screenshot, relative to the workspace", func(o outcome) any { return o.screenshot() }},
	{"generation_metadata", "JSON: that flow's block and steps", outcome.metadata},
	{"test_results", "JSON: success, time, and counts of steps and retries", outcome.testResults},
	{"dashboard_results", "JSON: a summary, a test case for each flow, and the gaps", outcome.dashboard},
	{"grade", "PASS, FAIL or PARTIAL, for a change that had the label or suggested flows", func(o outcome) any { return o.run.Grade() }},
	{"criteria", "JSON: the suggested flows, until they are approved", outcome.criteria},
	{"auto_criteria_results", "JSON: what came of each approved flow", outcome.criteriaResults},
	{"gap_analysis_results", "JSON: the pages and test ids that specs do and do not touch", outcome.gapResults},
	{"report_path", "The report's folder, relative to the workspace", func(o outcome) any { return o.reportFolder() }},
	{"report_url", "The page of the report's artifact", func(o outcome) any { return o.report.ArtifactURL }},
}

type object = map[string]any

func (j *job) setOutputs(run result.Run) error {
	o := outcome{job: j, run: run}
	if len(run.Flows) > 0 {
		o.flow = run.Flows[max(slices.IndexFunc(run.Flows, func(f result.Flow) bool { return f.Verdict.Stops() && f.Quarantined == "" }), 0)]
	}
	for _, output := range outputs {
		if err := j.runner.SetOutput(output.name, text(output.value(o))); err != nil {
			return err
		}
	}
	return nil
}

func text(value any) string {
	if plain, ok := value.(string); ok {
		return plain
	}
	encoded, _ := json.Marshal(value) // The table holds only plain data.
	return string(encoded)
}

func (o outcome) why() string {
	switch {
	case o.run.Error != nil:
		return *o.run.Error
	case o.run.OK:
		return ""
	default:
		return phrase.Join(": ", o.flow.Name, o.flow.Why())
	}
}

func (o outcome) specFile() string {
	if o.flow.Spec == nil {
		return ""
	}
	return o.project.inWorkspace(o.flow.Spec.Path)
}

func (o outcome) reportFolder() string {
	if !o.reported {
		return ""
	}
	return o.project.inWorkspace(o.cfg.ReportDirectory)
}

func (o outcome) screenshots(flow result.Flow) []string {
	paths := []string{}
	for _, step := range flow.Steps {
		if step.Screenshot != nil && step.Screenshot.Path != "" {
			paths = append(paths, path.Join(o.reportFolder(), step.Screenshot.Path))
		}
	}
	return paths
}

func (o outcome) screenshot() string {
	if paths := o.screenshots(o.flow); len(paths) > 0 {
		return paths[len(paths)-1]
	}
	return ""
}

func (o outcome) metadata() any {
	metadata, steps := object{}, []string{}
	if described := o.described(o.flow); described != nil {
		for key, value := range described.Extra {
			metadata[o.masker.Mask(key)] = o.masker.Mask(value)
		}
	}
	for _, step := range o.flow.Steps {
		steps = append(steps, step.Instruction)
	}
	metadata["flow_name"], metadata["tier"], metadata["area"] = o.flow.Name, o.flow.Tier, o.flow.Area
	metadata["etag"], metadata["steps"] = o.flow.ETag, steps
	return metadata
}

// testResults counts a step that was found again by its words as retried once.
func (o outcome) testResults() any {
	completed, failed, retries, retried := 0, 0, 0, map[string]int{}
	for _, flow := range o.run.Flows {
		retries += max(flow.Tries-1, 0)
		for _, step := range flow.Steps {
			if step.Status == result.Pass {
				completed++
			} else if step.Status.Stops() {
				failed++
			}
			if len(step.Repairs) > 0 {
				retries++
				retried[strconv.Itoa(step.Number)]++
			}
		}
	}
	return object{
		"success": o.run.OK, "execution_time": o.run.Seconds, "screenshot_path": o.screenshot(),
		"completed_steps": completed, "failed_steps": failed, "error": orNull(o.why()),
		"retry_summary": object{"total_retries": retries, "steps_retried": len(retried), "retry_details": retried},
	}
}

func (o outcome) dashboard() any {
	cases, passed := []object{}, 0
	for _, flow := range o.run.Flows {
		test := object{
			"test_id": path.Join(flow.Tier, flow.Area, flow.Name), "flow_name": flow.Name, "tier": flow.Tier, "area": flow.Area,
			"status": "passed", "duration_seconds": flow.Seconds, "screenshots": o.screenshots(flow),
		}
		if flow.Verdict == result.Pass {
			passed++
		} else {
			test["status"], test["error_type"], test["error_message"] = "failed", flow.Verdict, phrase.Clip(flow.Why(), 300)
		}
		cases = append(cases, test)
	}
	summary := object{
		"timestamp": o.started.UTC().Format(time.RFC3339), "execution_mode": "", "commit_sha": o.target.commit, "pr_number": nil,
		"total_tests": len(cases), "passed": passed, "failed": len(cases) - passed, "skipped": 0, "duration_seconds": o.run.Seconds,
	}
	if o.cfg != nil {
		summary["execution_mode"] = o.cfg.Action.Mode
	}
	if o.target.pull != nil {
		summary["pr_number"] = o.target.pull.Number
	}
	return object{"summary": summary, "test_cases": cases, "gap_analysis": o.gapSummary()}
}

func orNull(text string) any {
	if text == "" {
		return nil
	}
	return text
}
