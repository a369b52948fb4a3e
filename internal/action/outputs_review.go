package action

import (
	"cmp"
	"math"
	"slices"
	"time"

	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/suggest"
)

func (o outcome) review() *result.Review { return cmp.Or(o.run.Review, &result.Review{}) }

func (o outcome) pages() []result.PageCover { return cmp.Or(o.review().Gaps, &result.Gaps{}).Pages }

func (o outcome) criteria() any {
	if o.proposing == "" || o.ranApproved {
		return ""
	}
	criteria := []object{}
	for _, s := range o.review().Suggestions {
		criterion := object{"flow_name": s.Name, "tier": s.Tier, "area": s.Area, "steps": s.Steps, "confidence": s.Confidence, "outcome": s.Outcome}
		if i := slices.IndexFunc(o.pages(), func(page result.PageCover) bool { return page.Path == s.Page }); i >= 0 {
			criterion["source_module"], criterion["testids"] = o.pages()[i].Pattern, testIDs(o.pages()[i:i+1], false)
		}
		criteria = append(criteria, criterion)
	}
	return criteria
}

func (o outcome) criteriaResults() any {
	if !o.ranApproved {
		return ""
	}
	results := []object{}
	for _, o.flow = range o.run.Flows {
		one := object{"flow_name": o.flow.Name, "success": o.flow.Verdict == result.Pass}
		if o.flow.Verdict == result.Pass {
			one["outputs"] = object{
				"test_generated": text(isWritten(o.flow)), "test_file_path": o.specFile(), "screenshot_path": o.screenshot(),
				"flow_name": o.flow.Name, "tier": o.flow.Tier, "area": o.flow.Area, "etag": o.flow.ETag,
			}
		} else {
			one["error"] = o.flow.Why()
		}
		results = append(results, one)
	}
	return results
}

// modules splits the pages into those that a spec reaches and the rest, each named under the key.
func (o outcome) modules(key string) (present, missing []object) {
	present, missing = []object{}, []object{}
	for _, page := range o.pages() {
		module := object{key: page.Pattern, "source_path": page.Path, "untouched_controls": append([]string{}, page.Untouched()...)}
		if page.Spec == "" {
			module["reason"], module["suggested_test"] = cmp.Or(page.RiskWhy, "no spec reaches it"), "view_"+suggest.NameOf(page.Path)
			missing = append(missing, module)
		} else {
			module["test_file"], module["tier"], module["area"] = o.project.inWorkspace(page.Spec), page.Tier, page.Area
			present = append(present, module)
		}
	}
	return present, missing
}

func (o outcome) gapResults() any {
	gaps := o.review().Gaps
	if gaps == nil {
		return ""
	}
	present, missing := o.modules("module_name")
	return object{
		"timestamp": o.started.UTC().Format(time.RFC3339), "run_id": o.number("GITHUB_RUN_ID"),
		"total_modules": len(gaps.Pages), "present_count": len(present), "missing_count": len(missing), "coverage_pct": percent(len(present), len(gaps.Pages)),
		"workflows_present": present, "workflows_missing": missing, "testid_coverage": testIDCoverage(gaps),
		"weak_specs": append([]result.WeakSpec{}, gaps.Weak...),
	}
}

func (o outcome) gapSummary() object {
	present, missing := o.modules("module")
	return object{
		"coverage_percent": percent(len(present), len(o.pages())), "total_workflows": len(o.pages()), "tested_workflows": len(present),
		"missing_workflows": len(missing), "present_workflows": present, "missing_workflows_list": missing,
	}
}

// testIDs are those of the controls that a spec touches somewhere, or of the others.
func testIDs(pages []result.PageCover, covered bool) []string {
	touched, ids := map[string]bool{}, []string{}
	for _, page := range pages {
		for _, control := range page.Controls {
			touched[control.TestID] = touched[control.TestID] || control.Touched
		}
	}
	for id := range touched {
		if id != "" && touched[id] == covered {
			ids = append(ids, id)
		}
	}
	slices.Sort(ids)
	return ids
}

func testIDCoverage(gaps *result.Gaps) object {
	covered, uncovered, entries := testIDs(gaps.Pages, true), testIDs(gaps.Pages, false), []object{}
	for _, page := range gaps.Pages {
		for _, control := range page.Controls {
			if slices.Contains(uncovered, control.TestID) {
				entries = append(entries, object{
					"testid": control.TestID, "flow": "view_" + suggest.NameOf(page.Path), "description": control.Says,
					"area": cmp.Or(page.Area, "general"), "tier": cmp.Or(page.Tier, "C"),
				})
			}
		}
	}
	total := len(covered) + len(uncovered)
	return object{
		"total_testids": total, "covered_testids": len(covered), "covered_ids": covered, "uncovered_ids": uncovered,
		"uncovered_entries": entries, "coverage_pct": percent(len(covered), total), "scope": gaps.Scope,
	}
}

func percent(part, whole int) float64 {
	return math.Round(1000*float64(part)/float64(max(whole, 1))) / 10
}
