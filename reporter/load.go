package reporter

import (
	"cmp"
	"encoding/json"
	"errors"
	"fmt"
	"io/fs"
	"os"
	"slices"
	"strconv"
	"strings"

	"github.com/org/autoqa/internal/result"
)

// Load reads back the report that Write left in dir, with its pictures and
// videos. One whose file has gone is left out. The source of specs is not kept.
func Load(dir string) (result.Run, error) {
	run, err := load(dir)
	if errors.Is(err, fs.ErrNotExist) {
		return run, result.Faultf(result.Invalid, "%s has no %s; name a folder that a run wrote its report to", dir, JSONFile)
	} else if err != nil {
		return run, result.Faultf(result.Invalid, "cannot read the report in %s: %v", dir, err)
	}
	return run, nil
}

func load(dir string) (result.Run, error) {
	root, err := os.OpenRoot(dir)
	if err != nil {
		return result.Run{}, err
	}
	defer root.Close()
	run, err := readRun(root.FS())
	for _, m := range media(&run) {
		data, err := root.ReadFile(*m.path)
		if *m.data = data; err != nil {
			*m.path = ""
		}
	}
	return run, err
}

func readRun(folder fs.FS) (result.Run, error) {
	data, err := fs.ReadFile(folder, JSONFile)
	if err != nil {
		return result.Run{}, err
	}
	var saved savedRun
	if err := json.Unmarshal(data, &saved); err != nil {
		return result.Run{}, fmt.Errorf("%s: %w", JSONFile, err)
	}
	if saved.Format != format {
		return result.Run{}, fmt.Errorf("%s has the format %q, and this release reads %q", JSONFile, saved.Format, format)
	}
	return saved.Run, nil
}

// Merge makes one run of several, such as the shards of a suite. A missing or
// doubled shard is an error of the merged run, so a part never passes for the whole.
func Merge(runs []result.Run) result.Run {
	var merged result.Run
	for _, run := range runs {
		absorb(&merged, run)
	}
	slices.SortStableFunc(merged.Flows, func(a, b result.Flow) int {
		return cmp.Or(cmp.Compare(a.Tier, b.Tier), cmp.Compare(a.Area, b.Area), cmp.Compare(a.Name, b.Name))
	})
	merged.Remarks = distinct(merged.Remarks)
	merged.Conclude()
	if len(merged.Flows) == 0 {
		merged.Summary = strings.Join(distinct(each(runs, func(run result.Run) string { return run.Summary })), "; ")
	}
	for _, run := range runs {
		merged.Verdict = merged.Verdict.Worse(run.Verdict)
		if run.Error != nil {
			merged.Abort(result.Faultf(run.Verdict, "%s%s", when(run.Shard != "", "shard "+run.Shard+": "), *run.Error))
		}
	}
	if err := checkShards(runs); err != nil {
		merged.Abort(err)
	}
	merged.OK = merged.Verdict == result.Pass
	return merged
}

// absorb adds one run to the whole. Parts run side by side, so the whole takes as long as the slowest.
func absorb(whole *result.Run, part result.Run) {
	whole.Flows = append(whole.Flows, part.Flows...)
	whole.Remarks = append(whole.Remarks, part.Remarks...)
	whole.Review = cmp.Or(whole.Review, part.Review)
	whole.Seconds = max(whole.Seconds, part.Seconds)
	if whole.Site = cmp.Or(whole.Site, part.Site); part.Site != "" && part.Site != whole.Site {
		whole.Remarks = append(whole.Remarks, "some of these flows ran on "+part.Site)
	}
	if whole.Started.IsZero() || (!part.Started.IsZero() && part.Started.Before(whole.Started)) {
		whole.Started = part.Started
	}
	if part.Findings != nil && whole.Findings == nil {
		whole.Findings = []result.Finding{}
	}
	for _, finding := range part.Findings {
		if !slices.ContainsFunc(whole.Findings, func(known result.Finding) bool { return known.ID == finding.ID }) {
			whole.Findings = append(whole.Findings, finding)
		}
	}
	if part.Model != nil {
		whole.Model = new(part.Model.Plus(*cmp.Or(whole.Model, &result.Usage{})))
	}
}

// mostShards is well past the 256 jobs that an Actions matrix can have.
const mostShards = 10_000

func checkShards(runs []result.Run) error {
	if len(runs) == 0 {
		return errors.New("there are no reports to merge")
	}
	reports, total := map[int]int{}, 0
	for _, run := range runs {
		if run.Shard == "" {
			continue
		}
		var index, of int
		if _, err := fmt.Sscanf(run.Shard, "%d/%d", &index, &of); err != nil || index < 1 || index > of || of > mostShards {
			return fmt.Errorf("a report names its shard %q, which is not of the form 2/4", run.Shard)
		}
		if total = cmp.Or(total, of); of != total {
			return fmt.Errorf("the reports come from suites split %d and %d ways; merge the shards of one run", total, of)
		}
		reports[index]++
	}
	var missing, doubled []string
	for index := 1; index <= total; index++ {
		if reports[index] == 0 {
			missing = append(missing, strconv.Itoa(index))
		} else if reports[index] > 1 {
			doubled = append(doubled, strconv.Itoa(index))
		}
	}
	if len(missing) > 0 {
		return fmt.Errorf("no report came from shard %s of %d, so part of the suite is untested", strings.Join(atMost(missing, 20), ", "), total)
	}
	if len(doubled) > 0 {
		return fmt.Errorf("more than one report came from shard %s of %d; give each once", strings.Join(atMost(doubled, 20), ", "), total)
	}
	return nil
}
