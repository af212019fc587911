package worker

import (
	"strings"
	_ "unsafe" // for go:linkname

	"github.com/spf13/cobra"
	"github.com/spf13/pflag"
	_ "k8s.io/client-go/pkg/version"
	"k8s.io/component-base/version"
)

// Version is the release of Kubernetes that go.mod's k8s.io/kubectl belongs to.
const Version = "v1.37.2"

// Upstream sets these with linker flags, which "go run ." does not pass.
var (
	//go:linkname gitVersion k8s.io/component-base/version.gitVersion
	gitVersion string
	//go:linkname gitMajor k8s.io/component-base/version.gitMajor
	gitMajor string
	//go:linkname gitMinor k8s.io/component-base/version.gitMinor
	gitMinor string
	//go:linkname gitCommit k8s.io/component-base/version.gitCommit
	gitCommit string
	//go:linkname userAgentVersion k8s.io/client-go/pkg/version.gitVersion
	userAgentVersion string
	//go:linkname userAgentCommit k8s.io/client-go/pkg/version.gitCommit
	userAgentCommit string
)

// cobra never forgets a flag's completion function, and kubectl's hold on to a whole command,
// with its student's objects.
//
//go:linkname flagCompletions github.com/spf13/cobra.flagCompletionFunctions
var flagCompletions map[*pflag.Flag]cobra.CompletionFunc

func setVersion() error {
	numbers := strings.Split(strings.TrimPrefix(Version, "v"), ".")
	gitVersion, gitMajor, gitMinor, gitCommit = Version, numbers[0], numbers[1], ""
	userAgentVersion, userAgentCommit = Version, ""
	return version.SetDynamicVersion(Version)
}
