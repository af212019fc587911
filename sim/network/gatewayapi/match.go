package gatewayapi

import (
	"net/http"
	"net/url"
	"slices"
	"strings"
)

// Request is what routes are matched against.
type Request struct {
	Method, Host, Path string
	Header             http.Header
	Query              url.Values
}

// Choice is the match that won a request.
type Choice struct {
	Route *Route
	// Rule is an index in the route's rules.
	Rule  int
	Match Match
}

// Choose applies the specification's precedence: the closest hostname, an exact path, the longest
// prefix, a method, the most headers, the most query parameters, and then the first.
func Choose(routes []*Route, request Request) (Choice, bool) {
	var best Choice
	var bestRank []int
	for _, route := range routes {
		host := 0
		if len(route.Spec.Hostnames) == 0 {
			host = 1
		}
		for _, name := range route.Spec.Hostnames {
			host = max(host, HostRank(name, request.Host))
		}
		for i, rule := range route.Spec.Rules {
			matches := rule.Matches
			if len(matches) == 0 {
				matches = []Match{{Path: Value{Type: "PathPrefix", Value: "/"}}}
			}
			for _, m := range matches {
				rank := []int{host, count(m.Path.Type == "Exact"), len(m.Path.Value), count(m.Method != ""), len(m.Headers), len(m.QueryParams)}
				if host > 0 && slices.Compare(rank, bestRank) > 0 && m.fits(request) {
					best, bestRank = Choice{route, i, m}, rank
				}
			}
		}
	}
	return best, bestRank != nil
}

func count(is bool) int {
	if is {
		return 1
	}
	return 0
}

func (m Match) fits(request Request) bool {
	return m.Path.fits(request.Path) && (m.Method == "" || m.Method == request.Method) &&
		!slices.ContainsFunc(m.Headers, func(v Value) bool { return !v.fits(request.Header.Get(v.Name)) }) &&
		!slices.ContainsFunc(m.QueryParams, func(v Value) bool { return !v.fits(request.Query.Get(v.Name)) })
}

func (v Value) fits(actual string) bool {
	if v.Type == "PathPrefix" {
		return HasPathPrefix(actual, v.Value)
	}
	return actual == v.Value
}

// HasPathPrefix compares whole elements of a path: /shop is a prefix of /shop/cart, and not of /shopping.
func HasPathPrefix(path, prefix string) bool {
	return strings.HasPrefix(path+"/", strings.TrimSuffix(prefix, "/")+"/")
}

// NewPath returns a path after the change, given the prefix that it matched.
func (c *Change) NewPath(path, prefix string) string {
	switch {
	case c.Path.ReplaceFullPath != nil:
		path = *c.Path.ReplaceFullPath
	case c.Path.ReplacePrefixMatch != nil:
		path = strings.TrimSuffix(*c.Path.ReplacePrefixMatch, "/") + strings.TrimPrefix(path, strings.TrimSuffix(prefix, "/"))
	}
	return "/" + strings.TrimPrefix(path, "/")
}
