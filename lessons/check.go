package lessons

import (
	"errors"
	"fmt"
	"slices"
	"strings"
	"time"

	"github.com/google/cel-go/cel"
	"k8s.io/apimachinery/pkg/util/duration"

	"glassplane/quizzes/yamlfile"
	"glassplane/sim"
)

// checkCostMax bounds one check, in CEL's units of roughly one operation.
// It is enough to look at every kept step, or every object, several times over.
const checkCostMax = 500_000

// A lasting check is looked at this often, over this span, on a copy of the cluster.
// A cluster so busy that it makes lookAheadStepsMax steps first is judged by those.
const (
	lookAhead         = 5 * time.Minute
	lookEvery         = 2 * time.Second
	lookAheadStepsMax = 2000
)

// Verdict is what a task's checks made of a cluster.
type Verdict struct {
	Done bool
	// Met counts the checks that hold, up to the first that does not, out of Checks.
	Met, Checks int
	// Missing is a plain sentence for the student, unless the task is done.
	Missing string
	// Fault is set when a check could not be evaluated, which is the lesson's mistake and not the student's.
	// Missing then says so.
	Fault error
}

type check struct {
	program cel.Program
	missing string
	lasting bool
	file    string
	line    int
}

// Check judges the cluster as it is now, and changes nothing. Nothing else may use the cluster
// meanwhile: hold its lock, or pass a fork. A task that was done may stop being so, as when a later
// task changes the same objects; it is for the caller to remember.
//
// Checks run in order and stop at the first that does not hold, so each may rely on those before it.
func (t *Task) Check(cluster *sim.Cluster) Verdict { return t.check(cluster, new([]reading)) }

func (t *Task) check(cluster *sim.Cluster, grounds *[]reading) Verdict {
	verdict := Verdict{Checks: len(t.checks)}
	for _, check := range t.checks {
		holds, err := check.evaluate(cluster, grounds)
		if err != nil {
			verdict.Fault = &yamlfile.Error{File: check.file, Line: check.line, Message: "the check is broken: " + err.Error()}
			verdict.Missing = fmt.Sprintf("This task's check is broken. That is the lesson's fault, not yours (%v).", verdict.Fault)
			return verdict
		}
		if !holds {
			verdict.Missing = check.missing
			return verdict
		}
		verdict.Met++
	}
	if index, after := t.firstToLapse(cluster); index >= 0 {
		*grounds = append(*grounds, unforeseeable)
		verdict.Met = index
		verdict.Missing = fmt.Sprintf("This holds for the moment, but will not last. On a copy of your cluster, %s from now: %s",
			duration.HumanDuration(after), t.checks[index].missing)
		return verdict
	}
	verdict.Done = true
	return verdict
}

// firstToLapse runs a copy of the cluster ahead, and returns the first lasting check that stops holding there, or -1.
func (t *Task) firstToLapse(cluster *sim.Cluster) (index int, after time.Duration) {
	if !slices.ContainsFunc(t.checks, func(c check) bool { return c.lasting }) {
		return -1, 0
	}
	ahead := cluster.Fork()
	first := ahead.Trace().Seq()
	for seen := first; after < lookAhead && seen-first < lookAheadStepsMax; {
		ahead.RunFor(lookEvery)
		after += lookEvery
		if ahead.Trace().Seq() == seen && after < lookAhead {
			continue
		}
		seen = ahead.Trace().Seq()
		for i, check := range t.checks {
			if !check.lasting {
				continue
			}
			// It held just now, so an error means that something which it reads has gone.
			if holds, _ := check.evaluate(ahead, nil); !holds {
				return i, after
			}
		}
	}
	return -1, 0
}

// Holds judges a cluster by one expression, as a check would.
func Holds(cluster *sim.Cluster, expression string) (bool, error) {
	program, err := compile(expression)
	if err != nil {
		return false, err
	}
	return check{program: program}.evaluate(cluster, nil)
}

func (c check) evaluate(cluster *sim.Cluster, grounds *[]reading) (bool, error) {
	value, _, err := c.program.Eval(map[string]any{"cluster": clusterValue{cluster, grounds}})
	if err != nil {
		return false, err
	}
	holds, ok := value.Value().(bool)
	if !ok {
		return false, notBoolean(value.Type().TypeName())
	}
	return holds, nil
}

func compile(expression string) (cel.Program, error) {
	if strings.TrimSpace(expression) == "" {
		return nil, errors.New(`"that" needs a CEL expression`)
	}
	env, err := environment()
	if err != nil {
		return nil, err
	}
	tree, issues := env.Compile(expression)
	if issues.Err() != nil {
		first := issues.Errors()[0]
		return nil, fmt.Errorf("the check is not valid CEL, on its line %d: %s", max(first.Location.Line(), 1), first.Message)
	}
	if result := tree.OutputType(); !result.IsExactType(cel.BoolType) && !result.IsExactType(cel.DynType) {
		return nil, notBoolean(result.String())
	}
	return env.Program(tree, cel.CostLimit(checkCostMax), cel.CostTracking(clusterCosts{}))
}

func notBoolean(typeName string) error {
	return fmt.Errorf("a check must come to true or false, not to a value of type %s", typeName)
}
