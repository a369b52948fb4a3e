package reporter

import (
	"crypto/sha256"
	"fmt"
	"regexp"
	"strings"

	"github.com/org/autoqa/internal/result"
)

// mediaFolder holds the pictures and videos, inside the report folder.
const mediaFolder = "media"

// A medium is a picture or a video of a run, seen through pointers into the run.
type medium struct {
	label  string
	format string
	path   *string
	data   *[]byte
}

// Images returns every picture of a run, so that a caller can store them elsewhere.
func Images(run *result.Run) []*result.Image {
	var images []*result.Image
	visitImages(run, func(_ string, image *result.Image) { images = append(images, image) })
	return images
}

func media(run *result.Run) []medium {
	var all []medium
	visitImages(run, func(label string, image *result.Image) {
		all = append(all, medium{label, image.Format, &image.Path, &image.Data})
	})
	visitFlows(run, func(label string, flow *result.Flow) {
		if video := flow.Video; video != nil {
			all = append(all, medium{label, video.Format, &video.Path, &video.Data})
		}
	})
	return all
}

func visitFlows(run *result.Run, visit func(label string, flow *result.Flow)) {
	for i := range run.Flows {
		flow := &run.Flows[i]
		visit(flow.Name, flow)
		if flow.Base != nil {
			visit(flow.Name+"-base", flow.Base)
		}
	}
}

func visitImages(run *result.Run, visit func(label string, image *result.Image)) {
	found := func(label string, image *result.Image) {
		if image != nil {
			visit(label, image)
		}
	}
	visitFlows(run, func(name string, flow *result.Flow) {
		for _, step := range flow.Steps {
			label := fmt.Sprintf("%s-%02d", name, step.Number)
			found(label, step.Screenshot)
			if step.Visual != nil {
				found(label+"-before", step.Visual.Before)
				found(label+"-after", step.Visual.After)
				found(label+"-difference", step.Visual.Difference)
			}
		}
	})
	for _, finding := range run.Findings {
		found(string(finding.Kind), finding.Screenshot)
	}
}

var notInFileName = regexp.MustCompile(`[^a-z0-9_-]+`)

// fileName ends in a hash of the content, so that flows and shards whose
// names are alike never take each other's files.
func (m medium) fileName() string {
	safe := func(text string) string { return notInFileName.ReplaceAllString(strings.ToLower(text), "_") }
	label, sum := safe(m.label), sha256.Sum256(*m.data)
	return fmt.Sprintf("%s/%s-%x.%s", mediaFolder, label[max(len(label)-80, 0):], sum[:6], safe(m.format))
}
