package shell_test

import (
	"context"
	"io"
	"os"
	"path/filepath"
	"slices"
	"strings"
	"testing"
	"time"

	"glassplane/sim/shell"
	"glassplane/terminal/workspace"
)

// stillClock always shows the same time, and sleeps as the wall clock does.
type stillClock struct{}

func (stillClock) Now() time.Time { return time.Date(2030, 1, 2, 3, 4, 5, 0, time.UTC) }

func (stillClock) Sleep(ctx context.Context, d time.Duration) error {
	select {
	case <-time.After(d):
		return nil
	case <-ctx.Done():
		return ctx.Err()
	}
}

type session struct {
	*shell.Shell
	t     *testing.T
	files *workspace.Workspace
}

func newSession(t *testing.T) *session {
	files := workspace.New(workspace.Limits{})
	greet := shell.Program{
		Summary: "say hello",
		Run: func(c *shell.Call) int {
			_, _ = io.WriteString(c.Stdout, "hello "+strings.Join(c.Args, " ")+"\n")
			return 0
		},
		Complete: func(*shell.Call) ([]string, bool) { return []string{"world ", "you "}, false },
	}
	return &session{t: t, files: files, Shell: shell.New(shell.System{
		Files: files, Programs: map[string]shell.Program{"greet": greet}, Aliases: map[string]string{"g": "greet"},
		Name: "bash", User: "student", Host: "sandbox", Home: workspace.Home, Dir: workspace.Home,
	}, stillClock{})}
}

func (s *session) run(script string) (string, int) {
	var out strings.Builder
	status := s.Run(s.t.Context(), script, nil, &out, &out)
	return out.String(), status
}

func (s *session) want(script, want string) {
	s.t.Helper()
	if got, _ := s.run(script); got != want {
		s.t.Errorf("$ %s\ngot  %q\nwant %q", script, got, want)
	}
}

func TestStateLastsBetweenRuns(t *testing.T) {
	s := newSession(t)
	s.want("mkdir app; cd app; x=1; f() { echo f$x; }; alias gy='g you'; false", "")
	s.want("echo $?; pwd; f; gy all", "1\n/home/student/app\nf1\nhello you all\n")
	if got := s.Prompt(); got != "student@sandbox:~/app$ " {
		t.Errorf("prompt is %q", got)
	}
	s.want("history 2 | cut -c1-12", "    2  echo \n    3  histo\n")
	s.want("date; date +%s", "Wed Jan  2 03:04:05 UTC 2030\n1893553445\n")
	s.want("export N=web; echo 'a: ${N}-$N$x' | envsubst", "a: web-web\n")
	s.want("echo crlf\r\ncat <<EOF\r\nbody\r\nEOF\r\n", "crlf\nbody\n")
}

func TestRunawaysEndWithTheLimitNamed(t *testing.T) {
	const big = "x=a; for i in {1..19}; do x=$x$x; done; " // 512 KiB
	for _, c := range []struct{ name, script, limit string }{
		{"endless loop", "while true; do :; done", "100000 steps"},
		{"endless arithmetic loop", "for ((;;)); do :; done", "100000 steps"},
		{"endless loop that sleeps for no time", "until false; do sleep 0; done", "100000 steps"},
		{"endless loop of programs", "while g; do :; done >/dev/null", "100000 steps"},
		{"endless recursion", "f() { f; }; f", "100 deep"},
		{"recursion through a substitution", "f() { echo $(f); }; f", "100 deep"},
		{"recursion through eval", `x='eval $x'; eval $x`, "100 deep"},
		{"a script that runs itself", "echo 'bash s' > s; bash s", "100 deep"},
		{"fork bomb", "f() { f | f; }; f", "in pipelines"},
		{"string doubled for ever", "x=a; while true; do x=$x$x; done", "1 MiB"},
		{"array doubled for ever", `a=(x); while true; do a+=("${a[@]}"); done`, "words"},
		{"arguments doubled for ever", `f() { f "$@" "$@"; }; f x`, "words"},
		{"huge range", "echo {1..999999999}", "16384 words"},
		{"many braces", "echo " + strings.Repeat("{a,b}", 5000), "braces"},
		{"one word of many copies", big + "echo " + strings.Repeat("$x", 5000), "1 MiB"},
		{"replacement squared", big + "echo ${x//a/$x}", "1 MiB"},
		{"pattern squared", big + "echo ${x%%$x}", "1 MiB"},
		{"many variables", "for i in {1..2000}; do eval v$i=1; done", "1000 variables"},
		{"large variables", big + "for i in {1..20}; do eval v$i='$x'; done", "4 MiB"},
		{"large locals", big + "f() { local v=$x; f; }; f", "4 MiB"},
		{"many functions", "for i in {1..200}; do eval \"f$i() { :; }\"; done", "100 functions"},
		{"glob explosion", "mkdir d{1..20}; echo */../*/../*/../*/../*/../*/../*", "words"},
		{"endless output", big + "while true; do echo $x; done", "8 MiB"},
		{"endless substitution", "x=$(seq 999999999)", "1 MiB"},
		{"endless input held", "seq 999999999 | sort", "8 MiB"},
		{"endless pipe", "seq 999999999999 | wc -l", "100000 steps"},
		{"line doubled by sed", "echo a | sed '" + strings.Repeat("s/.*/&&/;", 40) + "'", "sandbox's limit"},
		{"slow pattern", big + "echo $x | grep -E '(a?){1000}(a?){1000}b'", "100000 steps"},
		{"deep brackets", strings.Repeat("( ", 100_000), "100 deep"},
		{"deep arithmetic", "echo $((" + strings.Repeat("(", 200_000), "100 deep"},
		{"long chain", "echo $((1" + strings.Repeat("+1", 100_000) + "))", "100 deep"},
		{"long script", strings.Repeat("#", 300<<10), "256 KiB"},
	} {
		t.Run(c.name, func(t *testing.T) {
			s := newSession(t)
			out, status := s.run(c.script + "\necho carried on")
			last := out[strings.LastIndexByte(strings.TrimSuffix(out, "\n"), '\n')+1:]
			if status != 1 || !strings.Contains(last, c.limit) || !strings.Contains(last, "the sandbox's limit") {
				t.Errorf("status %d, last line %.200q; want one naming %q", status, last, c.limit)
			}
			s.want("echo alive", "alive\n")
		})
	}
}

func TestFullWorkspaceLosesNothing(t *testing.T) {
	s := newSession(t)
	s.want("echo kept > kept; seq 9999999 > big; echo $?; cat kept",
		"seq: write error: a workspace holds at most 8 MiB of files (the sandbox's limit, not Kubernetes')\n1\nkept\n")
	s.want("rm big; touch f{1..500} 2>&1 | tail -1; ls | wc -l",
		"touch: cannot touch 'f500': a workspace holds at most 500 files and folders (the sandbox's limit, not Kubernetes')\n500\n")
}

func TestHostIsOutOfReach(t *testing.T) {
	dir := t.TempDir()
	canary := filepath.ToSlash(filepath.Join(dir, "canary"))
	if err := os.WriteFile(canary, []byte("echo chirp\n"), 0o700); err != nil {
		t.Fatal(err)
	}
	t.Setenv("CANARY", "chirp")
	s := newSession(t)
	for _, script := range []string{
		"cat FILE", "cat ../../../..FILE", "cat < FILE", "echo $(< FILE)", "source FILE", "bash FILE", "FILE", "grep -r i FILE",
		"cp FILE here; cat here", "sed -f FILE", "cat <(cat FILE)", "echo $CANARY; env", "cat FILE*",
		"echo x > FILE", "echo x >> FILE", "sed -i d FILE", "rm -rf FILE", "mv FILE gone", "echo x | tee FILE",
	} {
		if out, _ := s.run(strings.ReplaceAll(script, "FILE", canary)); strings.Contains(out, "chirp") {
			t.Errorf("%s printed %q", script, out)
		}
	}
	if data, err := os.ReadFile(canary); string(data) != "echo chirp\n" {
		t.Errorf("the canary now holds %q, %v", data, err)
	}
	s.want("echo ~root ~ ~student/x; ls /; echo x > /x", "~root /home/student /home/student/x\nhome\ntmp\nbash: /x: Permission denied\n")
}

// signalWriter calls a function when it is written to.
type signalWriter func(string)

func (w signalWriter) Write(p []byte) (int, error) {
	w(string(p))
	return len(p), nil
}

func TestCtrlC(t *testing.T) {
	for _, blocked := range []string{"sleep 1000", "cat", "read x", "cat | sort | cat", "x=$(sleep 1000)", "watch -n 1000 true", "while sleep 1000; do :; done"} {
		s := newSession(t)
		stdin, keyboard := io.Pipe()
		ctx, interrupt := context.WithCancel(t.Context())
		out := signalWriter(func(string) { time.AfterFunc(10*time.Millisecond, interrupt) })
		if status := s.Run(ctx, "echo started; "+blocked+"; touch after", stdin, out, out); status != 130 {
			t.Errorf("%s: status %d", blocked, status)
		}
		s.want("echo $?; ls", "130\n")
		_ = keyboard.Close()
	}
}

func TestPipesStream(t *testing.T) {
	stdin, keyboard := io.Pipe()
	go func() { _, _ = io.WriteString(keyboard, "skip me\nkeep me\n") }()
	var got string
	// The input ends only once a line has come out at the far end.
	out := signalWriter(func(text string) {
		got += text
		_ = keyboard.Close()
	})
	newSession(t).Run(t.Context(), "cat | grep keep | sed s/me/it/ | tr a-z A-Z | cut -c1-7 | tee copy", stdin, out, out)
	if got != "KEEP IT\n" {
		t.Errorf("got %q", got)
	}
}

func TestIncomplete(t *testing.T) {
	s := newSession(t)
	for text, want := range map[string]bool{
		"": false, "echo hi": false, "echo )": false, `echo \\`: false, "cat <<EOF\nx\nEOF": false,
		"echo 'open": true, `echo "open`: true, "cat <<EOF": true, "cat <<EOF\nx\n": true, "cat <<'EOF' | cat\nx": true,
		"for i in 1 2; do": true, "for i in 1 2": true, "if true; then\necho": true, "echo a |": true, "true &&": true,
		`echo a \`: true, "echo a \\\n": true, "f() {": true, "echo $(": true, "case x in": true, "while true": true,
	} {
		if got := s.Incomplete(text); got != want {
			t.Errorf("Incomplete(%q) = %v", text, got)
		}
	}
}

func TestComplete(t *testing.T) {
	s := newSession(t)
	s.want("mkdir base; touch base/web.yaml 'my file' .hidden bare", "")
	for line, want := range map[string][]string{
		"gre":            {"greet ", "grep "},
		"ls | he":        {"head ", "help "},
		"cat ":           {"bare ", "base/", `my\ file `},
		`cat my\ f`:      {`my\ file `},
		"cat ~/base/":    {"~/base/web.yaml "},
		"cat .":          {".hidden "},
		"cd ba":          {"base/"},
		"g w":            {"world "},
		"g >bar":         {"bare "},
		"echo $HOM":      {"$HOME"},
		"cat --file=bar": {"--file=bare "},
		"echo 'ba":       nil,
	} {
		got := s.Complete(t.Context(), line)
		if !slices.Equal(got.Candidates, want) || !strings.HasSuffix(line, got.Word) {
			t.Errorf("Complete(%q) = %q, want %q", line, got, want)
		}
	}
}

func TestSaysWhatItLacks(t *testing.T) {
	s := newSession(t)
	s.want("less x", "bash: less: command not found\nUse cat, head, tail or grep.\n")
	s.want("cat <(ls)", "bash: process substitution with <(...) is not supported by the sandbox's shell\n")
	s.want("awk '{n += $1} END {print n}' 2>&1 | cut -d, -f1", "awk: the sandbox's awk only picks lines and prints fields\n")
	s.want("cat -Z", "cat: invalid option -- 'Z'\nThe sandbox's cat takes: cat [-n] [FILE...]\n")
	s.want("echo ok\nfi", "bash: line 2: syntax error: `fi` can only be used to end an `if`\n")
}

// FuzzRun looks for scripts that panic.
func FuzzRun(f *testing.F) {
	data, err := os.ReadFile("testdata/bash.txt")
	if err != nil {
		f.Fatal(err)
	}
	for line := range strings.Lines(string(data)) {
		if script, ok := strings.CutPrefix(line, "$ "); ok {
			f.Add(script)
		}
	}
	f.Add("()0")
	f.Fuzz(func(t *testing.T, script string) {
		s := newSession(t)
		ctx, cancel := context.WithTimeout(t.Context(), time.Second)
		defer cancel()
		var out strings.Builder
		s.Incomplete(script)
		s.Complete(ctx, script)
		if s.Run(ctx, script, nil, io.Discard, &out); strings.Contains(out.String(), "shell failed on this command") {
			t.Error(out.String())
		}
	})
}
