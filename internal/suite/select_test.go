package suite

import (
	"fmt"
	"slices"
	"strings"
	"testing"

	"pgregory.net/rapid"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/validator"
)

func paths(files []validator.File) (names []string) {
	for _, file := range files {
		names = append(names, file.Path)
	}
	return names
}

func TestSelect(t *testing.T) {
	files := []validator.File{
		{Path: "1", Spec: spec.Spec{Tier: "C", Area: "shop"}},
		{Path: "2", Spec: spec.Spec{Tier: "A", Area: "user_admin"}},
		{Path: "3", Spec: spec.Spec{Tier: "A", Area: "shop"}},
	}
	for want, settings := range map[string]config.Suite{
		"[2 3 1]": {},
		"[3 1]":   {Areas: []string{"Shop"}},
		"[2]":     {Tiers: []string{"A", "B"}, Areas: []string{"User Admin"}},
		"[]":      {Shard: config.Shard{Index: 4, Count: 1 << 40}},
		`no spec is in the area "shpo"; the areas are shop, user_admin`: {Areas: []string{"shop", "shpo"}},
		"none of the specs asked for is in tier B":                      {Tiers: []string{"B"}},
	} {
		selected, err := Select(files, settings)
		got := fmt.Sprint(paths(selected))
		if err != nil {
			got = err.Error()
		}
		if got != want {
			t.Errorf("%+v: got %s, want %s", settings, got, want)
		}
	}
}

func TestShardsAreWholeAndEvenAndKeepLocksTogether(t *testing.T) {
	rapid.Check(t, func(t *rapid.T) {
		var files []validator.File
		locked := map[string]int{}
		for i, lock := range rapid.SliceOfN(rapid.SampledFrom([]string{"", "", "", "", "", "a", "b"}), 1, 40).Draw(t, "locks") {
			steps := make([]spec.Step, rapid.IntRange(1, 9).Draw(t, "steps"))
			files = append(files, validator.File{Path: fmt.Sprintf("%02d", i), Spec: spec.Spec{Lock: lock, Steps: steps}})
			locked[lock]++
		}
		count := rapid.IntRange(1, 6).Draw(t, "shards")
		var all []string
		var sizes []int
		home := map[string]int{}
		for index := 1; index <= count; index++ {
			part := shard(files, config.Shard{Index: index, Count: count})
			all, sizes = append(all, paths(part)...), append(sizes, len(part))
			for _, file := range part {
				if other := home[file.Spec.Lock]; file.Spec.Lock != "" && other != 0 && other != index {
					t.Fatalf("lock %s is in shards %d and %d", file.Spec.Lock, other, index)
				}
				home[file.Spec.Lock] = index
			}
		}
		if slices.Sort(all); !slices.Equal(all, paths(files)) {
			t.Fatalf("the shards hold %s", strings.Join(all, " "))
		}
		if slices.Max(sizes)-slices.Min(sizes) > max(1, locked["a"], locked["b"]) {
			t.Fatalf("uneven: %v", sizes)
		}
	})
}
