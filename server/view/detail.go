package view

import (
	"fmt"
	"strings"

	"github.com/pmezard/go-difflib/difflib"
	"sigs.k8s.io/yaml"

	"glassplane/sim/store"
	"glassplane/sim/trace"
)

const (
	diffContextLines = 3
	// diffLinesMax bounds the comparison, whose time can grow with the square of the lines.
	diffLinesMax = 3000
	// diffsMax bounds the work for a step that wrote many objects.
	diffsMax = 50
)

// Detail is the inside of a step.
type Detail struct {
	Notes      []string          `json:"notes,omitempty"`
	Requests   []trace.Request   `json:"requests,omitempty"`
	Changes    []Change          `json:"changes,omitempty"`
	Scheduling *trace.Scheduling `json:"scheduling,omitempty"`
	Traffic    *trace.Traffic    `json:"traffic,omitempty"`
}

// Change is a write with its effect on the object's YAML.
type Change struct {
	trace.Change
	// Diff has lines that start with " ", "+" or "-", and "@" where lines are left out.
	// It is nil when the revisions are not at hand.
	Diff []string `json:"diff,omitzero"`
}

// DetailOf opens a step.
func DetailOf(step *trace.Step) (Detail, error) {
	detail := Detail{Notes: step.Notes, Requests: step.Requests, Scheduling: step.Scheduling, Traffic: step.Traffic}
	for i, write := range step.Changes {
		change := Change{Change: write}
		if i < diffsMax && (write.Before.Exists() || write.After.Exists()) {
			before, err := linesOf(write.Before)
			if err != nil {
				return Detail{}, err
			}
			after, err := linesOf(write.After)
			if err != nil {
				return Detail{}, err
			}
			change.Diff = diff(before, after)
		}
		detail.Changes = append(detail.Changes, change)
	}
	return detail, nil
}

// linesOf writes a revision as YAML, without the two fields that change at every write.
func linesOf(version store.Version) ([]string, error) {
	if !version.Exists() {
		return nil, nil
	}
	object, err := version.Decode()
	if err != nil {
		return nil, err
	}
	object.SetManagedFields(nil)
	object.SetResourceVersion("")
	text, err := yaml.Marshal(object)
	if err != nil {
		return nil, err
	}
	lines := strings.Split(strings.TrimSuffix(string(text), "\n"), "\n")
	if len(lines) > diffLinesMax {
		lines = append(lines[:diffLinesMax], fmt.Sprintf("# The page compares only the first %d of %d lines.", diffLinesMax, len(lines)))
	}
	return lines, nil
}

func diff(before, after []string) []string {
	lines := []string{}
	add := func(mark string, from []string) {
		for _, line := range from {
			lines = append(lines, mark+line)
		}
	}
	for i, hunk := range difflib.NewMatcher(before, after).GetGroupedOpCodes(diffContextLines) {
		if i > 0 {
			lines = append(lines, "@")
		}
		for _, op := range hunk {
			if op.Tag == 'e' {
				add(" ", before[op.I1:op.I2])
				continue
			}
			add("-", before[op.I1:op.I2])
			add("+", after[op.J1:op.J2])
		}
	}
	return lines
}
