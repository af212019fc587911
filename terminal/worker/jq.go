package worker

import (
	"bytes"
	"encoding/json"
	"errors"
	"fmt"
	"io"
	"strings"

	"github.com/itchyny/gojq"
	"github.com/spf13/pflag"
)

const jqUsage = "Usage: jq [-rjcsnRe] [--arg NAME TEXT] [--argjson NAME JSON] FILTER [FILE...]\n"

// jq's own exit statuses.
const (
	jqFalse    = 1
	jqMisuse   = 2
	jqBadQuery = 3
	jqNoOutput = 4
	jqFailed   = 5
)

type jqRun struct {
	*job
	raw, joined, compact, slurp, noInput, rawInput, exitStatus bool
	names                                                      []string
	values                                                     []any
}

func jq(j *job) int {
	q := &jqRun{job: j}
	args, err := q.parseArguments()
	if errors.Is(err, pflag.ErrHelp) {
		j.stdout.print(jqUsage)
		return 0
	}
	if err != nil {
		j.complain("%v", err)
		j.stderr.print(jqUsage)
		return jqMisuse
	}
	inputs, err := q.inputs(args[1:])
	if err != nil {
		j.complain("error: %v", err)
		return jqMisuse
	}
	query, err := gojq.Parse(args[0])
	var code *gojq.Code
	if err == nil {
		code, err = gojq.Compile(query, gojq.WithVariables(q.names), gojq.WithInputIter(inputs),
			gojq.WithEnvironLoader(func() []string { return j.Env }))
	}
	if err != nil {
		j.complain("error: %v", err)
		return jqBadQuery
	}
	if q.noInput {
		inputs = gojq.NewIter[any](nil)
	}
	return q.filter(code, inputs)
}

// parseArguments returns the filter and then the files.
func (q *jqRun) parseArguments() ([]string, error) {
	var rest []string
	for args := q.Args[1:]; len(args) > 0; args = args[1:] {
		if args[0] != "--arg" && args[0] != "--argjson" {
			rest = append(rest, args[0])
			continue
		}
		if len(args) < 3 {
			return nil, fmt.Errorf("%s takes a name and a value", args[0])
		}
		var value any = args[2]
		if args[0] == "--argjson" && json.Unmarshal([]byte(args[2]), &value) != nil {
			return nil, errors.New("invalid JSON text passed to --argjson")
		}
		q.names, q.values, args = append(q.names, "$"+args[1]), append(q.values, value), args[2:]
	}
	flags := pflag.NewFlagSet("jq", pflag.ContinueOnError)
	flags.SetOutput(io.Discard)
	flags.BoolVarP(&q.raw, "raw-output", "r", false, "")
	flags.BoolVarP(&q.joined, "join-output", "j", false, "")
	flags.BoolVarP(&q.compact, "compact-output", "c", false, "")
	flags.BoolVarP(&q.slurp, "slurp", "s", false, "")
	flags.BoolVarP(&q.noInput, "null-input", "n", false, "")
	flags.BoolVarP(&q.rawInput, "raw-input", "R", false, "")
	flags.BoolVarP(&q.exitStatus, "exit-status", "e", false, "")
	flags.BoolP("sort-keys", "S", false, "") // gojq always sorts them
	flags.BoolP("color-output", "C", false, "")
	flags.BoolP("monochrome-output", "M", false, "")
	if err := flags.Parse(rest); err != nil || flags.NArg() > 0 {
		return flags.Args(), err
	}
	return []string{"."}, nil
}

type jqInputs func() (any, bool)

func (next jqInputs) Next() (any, bool) { return next() }

// inputs yields values as they arrive, and then an error if the input is broken.
func (q *jqRun) inputs(names []string) (gojq.Iter, error) {
	var source io.Reader = q.console
	if len(names) > 0 {
		var files []io.Reader
		for _, name := range names {
			data, err := q.readFile(name)
			if err != nil {
				return nil, fmt.Errorf("could not open %s: %w", name, err)
			}
			files = append(files, bytes.NewReader(data))
		}
		source = io.MultiReader(files...)
	}
	if q.rawInput {
		text, err := io.ReadAll(source)
		if q.slurp {
			return gojq.NewIter(string(text)), err
		}
		var lines []string
		for line := range strings.Lines(string(text)) {
			lines = append(lines, strings.TrimSuffix(line, "\n"))
		}
		return gojq.NewIter(lines...), err
	}
	decoder, broken := json.NewDecoder(source), false
	decoder.UseNumber()
	next := jqInputs(func() (value any, ok bool) {
		err := decoder.Decode(&value)
		if broken || errors.Is(err, io.EOF) {
			return nil, false
		}
		if broken = err != nil; broken {
			return fmt.Errorf("the input is not JSON: %w", err), true
		}
		return value, true
	})
	if !q.slurp {
		return next, nil
	}
	all := []any{}
	for value, ok := next(); ok; value, ok = next() {
		if err, failed := value.(error); failed {
			return nil, err
		}
		all = append(all, value)
	}
	return gojq.NewIter[any](all), nil
}

func (q *jqRun) filter(code *gojq.Code, inputs gojq.Iter) int {
	verdict, failed := jqNoOutput, false
	for input, ok := inputs.Next(); ok; input, ok = inputs.Next() {
		if err, broken := input.(error); broken {
			q.complain("error: %v", err)
			return jqMisuse
		}
		results := code.Run(input, q.values...)
		for result, ok := results.Next(); ok; result, ok = results.Next() {
			if err, isError := result.(error); isError {
				if halt, halted := errors.AsType[*gojq.HaltError](err); halted {
					if halt.Value() != nil {
						q.stderr.print(fmt.Sprintln(halt.Value()))
					}
					return halt.ExitCode()
				}
				q.complain("error: %v", err)
				failed = true
				break
			}
			if verdict = 0; result == nil || result == false {
				verdict = jqFalse
			}
			q.show(result)
		}
	}
	switch {
	case failed:
		return jqFailed
	case q.exitStatus:
		return verdict
	}
	return 0
}

func (q *jqRun) show(value any) {
	var out bytes.Buffer
	if text, isText := value.(string); isText && (q.raw || q.joined) {
		out.WriteString(text)
	} else if encoded, _ := gojq.Marshal(value); q.compact || json.Indent(&out, encoded, "", "  ") != nil {
		out.Write(encoded)
	}
	if !q.joined {
		out.WriteByte('\n')
	}
	_, _ = q.stdout.Write(out.Bytes())
}
