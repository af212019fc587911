package shell

import (
	"cmp"
	"fmt"
	"maps"
	"slices"
	"strings"

	"mvdan.cc/sh/v3/expand"
	"mvdan.cc/sh/v3/syntax"
)

// state is what a subshell gets a copy of. Values in its maps are replaced, never changed.
type state struct {
	name      string // of the shell
	dir       string
	status    int // of the last command
	variables map[string]expand.Variable
	bytes     int // in variables, those that locals hide, and the arguments of running functions
	params    []string
	functions map[string]*syntax.Stmt
	aliases   map[string]string

	onTerm, onExit string // traps
	lastJob        int
	quit           bool // exit was called

	errexit, nounset, pipefail, xtrace bool
}

func newState(system *System) *state {
	s := &state{
		name: cmp.Or(system.Name, "sh"), dir: cmp.Or(system.Dir, "/"),
		variables: map[string]expand.Variable{}, functions: map[string]*syntax.Stmt{}, aliases: map[string]string{},
	}
	maps.Copy(s.aliases, system.Aliases)
	for _, pair := range append([]string{"HOME=" + cmp.Or(system.Home, "/"), "HOSTNAME=" + system.Host, "PWD=" + s.dir}, system.Env...) {
		name, value, _ := strings.Cut(pair, "=")
		variable := text(value)
		variable.Exported = true
		s.store(name, variable)
	}
	return s
}

func (s *state) clone() *state {
	c := *s
	c.variables, c.functions, c.aliases = maps.Clone(s.variables), maps.Clone(s.functions), maps.Clone(s.aliases)
	return &c
}

func text(value string) expand.Variable {
	return expand.Variable{Set: true, Kind: expand.String, Str: value}
}

func list(values []string) expand.Variable {
	if values == nil {
		values = []string{} // expand takes nil to mean that "$@" is one empty word
	}
	return expand.Variable{Set: true, Kind: expand.Indexed, List: values}
}

func sizeOf(v expand.Variable) int {
	const stringHeader = 16
	size := len(v.Str)
	for _, element := range v.List {
		size += len(element) + stringHeader
	}
	return size
}

// store sets a variable, or removes it if v is the zero value, without checking limits.
func (s *state) store(name string, v expand.Variable) {
	if old, ok := s.variables[name]; ok {
		s.bytes -= len(name) + sizeOf(old)
		delete(s.variables, name)
	}
	if v.Declared() {
		s.bytes += len(name) + sizeOf(v)
		s.variables[name] = v
	}
}

// environ lists the exported variables as NAME=value, sorted.
func (s *state) environ() []string {
	var pairs []string
	for _, name := range slices.Sorted(maps.Keys(s.variables)) {
		if v := s.variables[name]; v.Exported && v.Kind == expand.String {
			pairs = append(pairs, name+"="+v.Str)
		}
	}
	return pairs
}

// set assigns a variable, which stays exported if it was.
func (r *runner) set(name string, v expand.Variable) error {
	const maxSeparators = 64 // splitting tries each one on each character
	old, exists := r.variables[name]
	switch {
	case old.ReadOnly:
		return fmt.Errorf("%s: readonly variable", name)
	case name == "IFS" && sizeOf(v) > maxSeparators:
		return r.refuse(overLimit("IFS may be at most %d bytes", maxSeparators))
	case sizeOf(v) > maxStringBytes:
		return r.refuse(errLongString)
	case !exists && len(r.variables) >= maxVariables, r.bytes+len(name)+sizeOf(v)-sizeOf(old) > maxVariableBytes:
		return r.refuse(errManyVariables)
	}
	// A short value must not keep alive the long string that it was cut from.
	v.Str = strings.Clone(v.Str)
	v.List = slices.Clone(v.List)
	for i, element := range v.List {
		v.List[i] = strings.Clone(element)
	}
	v.Exported = v.Exported || old.Exported
	r.store(strings.Clone(name), v)
	return nil
}

// A scope remembers the variables that a function's locals, or a command's own assignments, hide.
type scope map[string]expand.Variable

func (r *runner) hide(in scope, name string) {
	if _, hidden := in[name]; !hidden {
		in[name] = r.variables[name]
		r.bytes += sizeOf(in[name])
	}
}

// reveal does not change the scope, so it is safe to call through then.
func (r *runner) reveal(in scope) {
	for name, v := range in {
		r.bytes -= sizeOf(v)
		r.store(name, v)
	}
}

// assign carries out NAME=value, NAME+=value or NAME=(values).
func (r *runner) assign(a *syntax.Assign) error {
	name, old := a.Name.Value, r.variables[a.Name.Value]
	if a.Index != nil {
		return unsupported("assigning to one element of an array")
	}
	if a.Array == nil {
		value, err := r.literal(a.Value)
		if err != nil {
			return err
		}
		if a.Append {
			value = old.String() + value
		}
		return r.set(name, text(value))
	}
	var words []*syntax.Word
	for _, element := range a.Array.Elems {
		if element.Index != nil {
			return unsupported("an array with keys")
		}
		words = append(words, element.Value)
	}
	values, err := r.fields(words...)
	if err != nil {
		return err
	}
	if a.Append {
		values = slices.Concat(old.List, values)
	}
	return r.set(name, list(values))
}

// declare carries out export, local, readonly and declare.
func (r *runner) declare(clause *syntax.DeclClause) error {
	verb := clause.Variant.Value
	if verb == "local" && r.locals == nil {
		return fmt.Errorf("local: can only be used in a function")
	}
	export, named := verb == "export", false
	for _, a := range clause.Args {
		assigns := []*syntax.Assign{a}
		if a.Name == nil { // an option, or a word that expands to NAME=value
			words, err := r.fields(a.Value)
			if err != nil {
				return err
			}
			assigns = nil
			for _, word := range words {
				name, value, hasValue := strings.Cut(word, "=")
				switch {
				case word == "-x":
					export = true
				case word == "-a" || word == "-p":
				case strings.HasPrefix(word, "-"):
					return unsupported(verb + " " + word)
				case !syntax.ValidName(name):
					return fmt.Errorf("%s: `%s': not a valid identifier", verb, word)
				default:
					quoted := &syntax.Word{Parts: []syntax.WordPart{&syntax.SglQuoted{Value: value}}}
					assigns = append(assigns, &syntax.Assign{Name: &syntax.Lit{Value: name}, Value: quoted, Naked: !hasValue})
				}
			}
		}
		for _, a := range assigns {
			named = true
			if err := r.declareOne(verb, a, export); err != nil {
				return err
			}
		}
	}
	if !named {
		for _, pair := range r.environ() {
			name, value, _ := strings.Cut(pair, "=")
			r.say(r.out, fmt.Sprintf("declare -x %s=%q\n", name, value))
		}
	}
	return nil
}

func (r *runner) declareOne(verb string, a *syntax.Assign, export bool) error {
	name := a.Name.Value
	if r.locals != nil && verb != "export" && verb != "readonly" {
		if _, local := r.locals[name]; !local {
			r.hide(r.locals, name)
			if a.Naked {
				r.store(name, expand.Variable{})
			}
		}
	}
	if !a.Naked {
		if err := r.assign(a); err != nil {
			return err
		}
	}
	if !export && verb != "readonly" {
		return nil
	}
	v := r.variables[name]
	v.Exported, v.ReadOnly = v.Exported || export, verb == "readonly"
	return r.set(name, v)
}
