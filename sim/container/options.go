package container

import (
	"cmp"
	"path"
	"regexp"
	"slices"
	"strings"
	"time"

	"k8s.io/kubernetes/third_party/forked/golang/expansion"

	"k8s.io/utils/lru"

	"glassplane/sim/images"
	"glassplane/sim/shell"
)

const (
	optionBytesMax = 4 << 10
	configBytesMax = 64 << 10
)

// options works out a server's settings. Like a real one, it reads them only when it starts.
func options(model *images.Server, call *shell.Call) map[string]string {
	values := map[string]string{}
	for name, option := range model.Options {
		value := cmp.Or(flagValue(call.Args, option.Flags), lookup(call.Environ(), option.Variable), matched(option, call), option.Default)
		if name == "root" && value != "" {
			value = shell.Resolve(call.Dir, value)
		}
		values[name] = strings.Clone(value[:min(len(value), optionBytesMax)])
	}
	return values
}

func flagValue(args, flags []string) string {
	for i, arg := range args {
		if flag, value, joined := strings.Cut(arg, "="); joined && slices.Contains(flags, flag) {
			return value
		} else if slices.Contains(flags, arg) && i+1 < len(args) {
			return args[i+1]
		}
	}
	return ""
}

func lookup(env []string, name string) string {
	for _, pair := range slices.Backward(env) {
		if key, value, _ := strings.Cut(pair, "="); key == name {
			return value
		}
	}
	return ""
}

func matched(option images.Option, call *shell.Call) string {
	if option.Pattern == "" {
		return ""
	}
	var text []byte
	if len(option.Files) == 0 {
		text = []byte(strings.Join(call.Args, " "))
	}
	read := func(name string) {
		data, _ := call.Files().Read(name) // A missing file sets nothing.
		text = append(text, data[:min(len(data), max(0, configBytesMax-len(text)))]...)
	}
	for _, name := range option.Files {
		if name == "$1" && len(call.Args) > 0 {
			name = shell.Resolve(call.Dir, call.Args[0])
		}
		read(path.Clean(name))
		entries, _ := call.Files().ReadDir(path.Clean(name))
		for _, entry := range entries {
			read(path.Join(name, entry.Name))
		}
	}
	if found := compiled(option.Pattern).FindSubmatch(text); found != nil {
		return strings.ReplaceAll(string(found[1]), `\n`, "\n")
	}
	return ""
}

// fill puts values in place of each $(NAME) in one of a server's texts. more is names and values in turn.
func (s *server) fill(text, tag string, env []string, now time.Time, more ...string) string {
	room := configBytesMax
	return expansion.Expand(text, func(name string) string {
		value, isOption := s.Options[name]
		switch {
		case name == "tag":
			value = tag
		case name == "date":
			value = now.Format("2006/01/02 15:04:05")
		case name == "time":
			value = now.Format("02/Jan/2006:15:04:05 -0700")
		case !isOption:
			value = lookup(env, name)
		}
		for i := 0; i < len(more); i += 2 {
			if more[i] == name {
				value = more[i+1]
			}
		}
		value = value[:min(len(value), room)]
		room -= len(value)
		return value
	})
}

var patterns = lru.New(64)

// compiled takes a pattern that the catalog has found to be valid.
func compiled(pattern string) *regexp.Regexp {
	known, found := patterns.Get(pattern)
	if !found {
		known = regexp.MustCompile(pattern)
		patterns.Add(pattern, known)
	}
	return known.(*regexp.Regexp)
}
