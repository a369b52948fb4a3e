package suite

import (
	"cmp"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/spec"
	"github.com/org/autoqa/validator"
)

// Select returns the specs that the settings ask for, tier A first. It is bad
// input to ask for an area that has none, or for nothing; a shard may be empty.
func Select(files []validator.File, settings config.Suite) ([]validator.File, error) {
	var areas, wanted []string
	for _, file := range files {
		areas = append(areas, spec.Name(file.Spec.Area))
	}
	for _, area := range settings.Areas {
		if wanted = append(wanted, spec.Name(area)); !slices.Contains(areas, spec.Name(area)) {
			slices.Sort(areas)
			return nil, result.Faultf(result.Invalid, "no spec is in the area %q; the areas are %s", area, strings.Join(slices.Compact(areas), ", "))
		}
	}
	files = slices.DeleteFunc(slices.Clone(files), func(file validator.File) bool {
		return !among(settings.Tiers, file.Spec.Tier) || !among(wanted, spec.Name(file.Spec.Area))
	})
	if len(files) == 0 {
		return nil, result.Faultf(result.Invalid, "none of the specs asked for is in tier %s", strings.Join(settings.Tiers, " or "))
	}
	files = shard(files, settings.Shard)
	slices.SortFunc(files, func(a, b validator.File) int {
		return cmp.Or(cmp.Compare(a.Spec.Tier, b.Spec.Tier), cmp.Compare(a.Path, b.Path))
	})
	return files, nil
}

func among(wanted []string, value string) bool {
	return len(wanted) == 0 || slices.Contains(wanted, value)
}

// shard deals out the specs, each to the part that has the fewest and then the
// fewest steps. Parts run at the same time, so those that share a lock stay together.
func shard(files []validator.File, part config.Shard) []validator.File {
	if part.Count == 0 {
		return files
	}
	bundles := byLock(files)
	slices.SortStableFunc(bundles, func(a, b bundle) int { return b.compare(a) })
	parts := make([]bundle, min(part.Count, len(bundles)))
	for _, next := range bundles {
		lightest := 0
		for i := range parts {
			if parts[i].compare(parts[lightest]) < 0 {
				lightest = i
			}
		}
		parts[lightest].add(next.files...)
	}
	if part.Index > len(parts) {
		return nil
	}
	return parts[part.Index-1].files
}

// bundle is specs that run on one machine.
type bundle struct {
	files []validator.File
	steps int
}

func (b *bundle) add(files ...validator.File) {
	for _, file := range files {
		b.files, b.steps = append(b.files, file), b.steps+len(file.Spec.Steps)
	}
}

func (b *bundle) compare(other bundle) int {
	return cmp.Or(cmp.Compare(len(b.files), len(other.files)), cmp.Compare(b.steps, other.steps))
}

func byLock(files []validator.File) (bundles []bundle) {
	holder := map[string]int{}
	for _, file := range files {
		at, shared := holder[file.Spec.Lock]
		if !shared || file.Spec.Lock == "" {
			at, bundles = len(bundles), append(bundles, bundle{})
			holder[file.Spec.Lock] = at
		}
		bundles[at].add(file)
	}
	return bundles
}
