package shell

import (
	"maps"
	"slices"
	"strings"
)

// A builtin is a command that runs inside the server.
type builtin struct {
	run     func(*Call) int
	options string // for ParseOptions; empty for a command that reads its own arguments
	usage   string
}

var builtins map[string]builtin

// The table is filled in here because some builtins run others.
func init() {
	shell := builtin{bash, "+c e u x i l|login o=", "[-eux] FILE [ARG...] | -c SCRIPT"}
	builtins = map[string]builtin{
		".":        {source, "", "FILE [ARG...]"},
		":":        {succeed, "", ""},
		"[":        {test, "", "EXPRESSION ]"},
		"alias":    {alias, "+p", "[NAME='COMMAND']"},
		"ash":      shell,
		"awk":      {awk, "+F=", awkUsage},
		"base64":   {base64Command, "d|D|decode w|wrap= i|ignore-garbage", "[-d] [-w COLUMNS] [FILE]"},
		"basename": {basename, "+", "NAME [SUFFIX]"},
		"bash":     shell,
		"break":    {leaveLoop, "", "[N]"},
		"cat":      {cat, "n|number", "[-n] [FILE...]"},
		"cd":       {cd, "+L P", "[FOLDER]"},
		"chmod":    {chmod, "", "MODE FILE..."},
		"clear":    {clearScreen, "x", ""},
		"command":  {command, "+v", "[-v] COMMAND [ARG...]"},
		"continue": {leaveLoop, "", "[N]"},
		"cp":       {cp, "r|R|a|recursive f|force", "[-r] SOURCE... TARGET"},
		"cut":      {cut, "d|delimiter= f|fields= c|b|characters|bytes= s|only-delimited", "-f LIST [-d DELIMITER] [-s] | -c LIST [FILE...]"},
		"date":     {date, "", "[-u] [-Iseconds] [+FORMAT]"},
		"dirname":  {dirname, "+", "NAME"},
		"echo":     {echo, "", "[-ne] [TEXT...]"},
		"env":      {env, "+", "[NAME=VALUE...] [COMMAND [ARG...]]"},
		"envsubst": {envsubst, "+", ""},
		"eval":     {eval, "", "[ARG...]"},
		"exec":     {execCommand, "+", "COMMAND [ARG...]"},
		"exit":     {leave, "", "[STATUS]"},
		"false":    {func(*Call) int { return 1 }, "", ""},
		"fg":       {fg, "+", "[%JOB]"},
		"grep":     {grep, grepOptions, "[-EFivwxcoqnlhr] [-A N] [-B N] [-C N] [-m N] PATTERN [FILE...]"},
		"head":     {head, "", "[-n LINES | -c BYTES] [FILE...]"},
		"help":     {help, "+", "[COMMAND]"},
		"history":  {history, "c", "[-c] [N]"},
		"hostname": {func(c *Call) int { c.print(c.r.system.Host + "\n"); return 0 }, "s f", ""},
		"jobs":     {listJobs, "l", ""},
		"kill":     {kill, "", "%JOB | PID"},
		"ls":       {ls, "l a|all A|almost-all 1 R|recursive d|directory h F color", "[-laA1RdF] [FILE...]"},
		"mkdir":    {mkdir, "p|parents", "[-p] FOLDER..."},
		"mv":       {mv, "f|force", "SOURCE... TARGET"},
		"printenv": {printenv, "+", "[NAME...]"},
		"printf":   {printf, "", "FORMAT [ARG...]"},
		"pwd":      {pwd, "L P", ""},
		"read":     {read, "+r p=", "[-r] [-p PROMPT] [NAME...]"},
		"return":   {leave, "", "[STATUS]"},
		"rev":      {rev, "+", "[FILE...]"},
		"rm":       {rm, "r|R|recursive f|force", "[-rf] FILE..."},
		"rmdir":    {rmdir, "+", "FOLDER..."},
		"sed":      {sed, sedOptions, "[-nEi] [-e SCRIPT | -f FILE | SCRIPT] [FILE...]"},
		"seq":      {seq, "", "[-s SEPARATOR] [-w] [FIRST [STEP]] LAST"},
		"set":      {set, "", "[-eux] [-o pipefail] [-- ARG...]"},
		"sh":       shell,
		"shift":    {shift, "", "[N]"},
		"sleep":    {sleep, "+", "SECONDS"},
		"sort":     {sortCommand, sortOptions, "[-nrufb] [-k KEY] [-t SEPARATOR] [FILE...]"},
		"source":   {source, "", "FILE [ARG...]"},
		"tail":     {tail, "", "[-f] [-n [+]LINES | -c BYTES] [FILE...]"},
		"tee":      {tee, "a|append", "[-a] [FILE...]"},
		"test":     {test, "", "EXPRESSION"},
		"timeout":  {timeout, "+", "SECONDS COMMAND [ARG...]"},
		"touch":    {touch, "+", "FILE..."},
		"tr":       {tr, "+d|delete s|squeeze-repeats c|C|complement", "[-dsc] SET [SET]"},
		"trap":     {trap, "", "SCRIPT TERM|EXIT"},
		"true":     {succeed, "", ""},
		"unalias":  {unalias, "+", "NAME..."},
		"uniq":     {uniq, "c|count d|repeated u|unique i|ignore-case", "[-cdui] [FILE]"},
		"unset":    {unset, "+f v", "[-f] NAME..."},
		"wait":     {wait, "+", "[%JOB | PID]"},
		"watch":    {watch, "+n|interval= t|no-title d|differences", "[-n SECONDS] [-t] COMMAND"},
		"wc":       {wc, "l|lines w|words c|bytes m|chars", "[-lwcm] [FILE...]"},
		"which":    {which, "+", "COMMAND..."},
		"whoami":   {func(c *Call) int { c.print(c.r.system.User + "\n"); return 0 }, "+", ""},
		"xargs":    {xargs, "+n|max-args= L= I= r|no-run-if-empty t|verbose", "[-rt] [-n N | -L N | -I TEXT] [COMMAND [ARG...]]"},
	}
}

func (b builtin) invoke(c *Call) int {
	takesAnyWord := slices.Contains([]string{"echo", "test", "[", ":", "true", "false"}, c.Name)
	if !takesAnyWord && slices.Equal(c.Args, []string{"--help"}) {
		c.printf("Usage: %s\n", strings.TrimSpace(c.Name+" "+b.usage))
		return 0
	}
	if b.options != "" && !c.ParseOptions(b.options) {
		return c.status
	}
	return b.run(c)
}

func succeed(*Call) int { return 0 }

func help(c *Call) int {
	programs := c.r.system.Programs
	for _, name := range c.Args {
		if b, ok := builtins[name]; ok {
			c.printf("Usage: %s\n", strings.TrimSpace(name+" "+b.usage))
		} else if program, ok := programs[name]; ok {
			c.printf("%s: %s\n", name, program.Summary)
		} else {
			c.fail("no help topics match '%s'", name)
		}
	}
	if len(c.Args) > 0 {
		return c.status
	}
	c.print("This is a small bash with its own files. Pipes, redirection, heredocs, variables,\nloops and functions work. Tab completes, and Ctrl-C stops a command.\n\n")
	for _, name := range slices.Sorted(maps.Keys(programs)) {
		if program, ok := c.r.system.program(name); ok && program.Summary != "" {
			c.printf("  %-9s%s\n", name, program.Summary)
		}
	}
	c.print("\nAlso (see 'help NAME'):\n")
	line := " "
	for _, name := range slices.Sorted(maps.Keys(builtins)) {
		if _, ok := c.r.system.builtin(name); !ok || name[0] < 'a' {
			continue
		}
		if len(line)+len(name) >= 78 {
			c.print(line + "\n")
			line = " "
		}
		line += " " + name
	}
	c.print(line + "\n")
	return 0
}

// hints say what to do instead of a well-known command that the sandbox lacks.
var hints = []struct{ commands, hint string }{
	{"emacs code gedit", "Open the editor with: vi FILE"},
	{"less more", "Use cat, head, tail or grep."},
	{"ssh scp git", "The sandbox has no way out to the internet. Paste a file into the editor instead of fetching it."},
	{"sudo su", "Nothing here needs root, and kubectl already acts as the cluster's administrator."},
	{"apt apt-get yum dnf apk brew snap pip npm", "Nothing can be installed here. Type 'help' to see what there is."},
	{"docker podman crictl ctr nerdctl", "Containers here are simulated. Look at them with: kubectl describe pod NAME"},
	{"minikube kind kubeadm k3s k3d systemctl", "Your cluster is already running. Stop, start or add its parts with 'sandbox'."},
	{"k9s", "It is not part of this terminal, but one on your own computer can use your cluster's kubeconfig."},
	{"kustomize", "It is built into kubectl: kubectl kustomize FOLDER, or kubectl apply -k FOLDER"},
	{"kubens kubectx", "Use: kubectl config set-context --current --namespace=NAME"},
	{"mongosh mysql psql redis-cli", "Database clients are not part of this terminal. See whether a port answers with: nc -zv HOST PORT"},
	{"openssl ssh-keygen", "Make keys and certificates on your own computer, and paste them into the editor."},
	{"yq", "Use kubectl's -o json with jq, or -o jsonpath."},
	{"egrep", "Use: grep -E"},
	{"find tree ll", "Use: ls -lR"},
	{"man", "Try 'help', 'kubectl COMMAND --help' or 'kubectl explain KIND'."},
	{"kubeclt kubctl kubect kubetcl kubectrl kuebctl", "Did you mean kubectl? 'k' is short for it."},
	{"$", "Leave out the '$' at the start: it stands for the prompt."},
}

func hintFor(name string) string {
	for _, entry := range hints {
		if slices.Contains(strings.Fields(entry.commands), name) {
			return "\n" + entry.hint
		}
	}
	return ""
}
