package lessons

import (
	"errors"
	"fmt"
	"strings"

	"github.com/google/cel-go/cel"

	"glassplane/quizzes/yamlfile"
	"glassplane/sim/store"
	"glassplane/sim/trace"
)

// checkCostMax bounds one check, in CEL's units of roughly one operation.
// It is enough to look at every kept step, or every object, several times over.
const checkCostMax = 500_000

// Cluster is what checks read. A *sim.Cluster is one.
type Cluster interface {
	Store() *store.Store
	Trace() *trace.Log
}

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
	file    string
	line    int
}

// Check judges the cluster as it is now, and changes nothing. Nothing else may use the cluster
// meanwhile: hold its lock, or pass a fork. A task that was done may stop being so, as when a later
// task changes the same objects; it is for the caller to remember.
//
// Checks run in order and stop at the first that does not hold, so each may rely on those before it.
func (t *Task) Check(cluster Cluster) Verdict {
	verdict := Verdict{Checks: len(t.checks)}
	variables := map[string]any{"cluster": clusterValue{cluster}}
	for _, check := range t.checks {
		holds, err := check.evaluate(variables)
		if err != nil {
			verdict.Fault = &yamlfile.Error{File: check.file, Line: check.line, Message: err.Error()}
			verdict.Missing = fmt.Sprintf("This task's check is broken. That is the lesson's fault, not yours (%v).", verdict.Fault)
			return verdict
		}
		if !holds {
			verdict.Missing = check.missing
			return verdict
		}
		verdict.Met++
	}
	verdict.Done = true
	return verdict
}

func (c check) evaluate(variables map[string]any) (bool, error) {
	value, _, err := c.program.Eval(variables)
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
