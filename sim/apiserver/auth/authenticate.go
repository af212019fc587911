// Package auth decides who a request comes from, and whether they may do what they ask.
package auth

import (
	"context"
	"crypto/hmac"
	"crypto/sha256"
	"encoding/hex"
	"net/http"
	"strings"

	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/authentication/request/bearertoken"
	"k8s.io/apiserver/pkg/authentication/serviceaccount"
	"k8s.io/apiserver/pkg/authentication/user"

	"glassplane/sim/apiserver/exchange"
)

// Issuer signs ServiceAccount tokens, and is their audience unless they ask for another.
const Issuer = "https://kubernetes.default.svc.cluster.local"

// Audiences are those that the API server accepts.
var Audiences = authenticator.Audiences{Issuer}

// Admin is the user of the kubeconfig that a cluster hands out.
var Admin = &user.DefaultInfo{Name: "admin", UID: "admin", Groups: []string{user.SystemPrivilegedGroup, user.AllAuthenticated}}

// AdminToken returns the bearer token of Admin in the cluster with this secret.
func AdminToken(secret []byte) string {
	mac := hmac.New(sha256.New, secret)
	mac.Write([]byte(Admin.Name))
	return hex.EncodeToString(mac.Sum(nil)[:16])
}

// User returns a component's user with the groups that its real credentials would give it.
func User(name string) user.Info {
	var groups []string
	if namespace, _, err := serviceaccount.SplitUsername(name); err == nil {
		groups = serviceaccount.MakeGroupNames(namespace)
	} else if strings.HasPrefix(name, "system:node:") {
		groups = []string{user.NodesGroup}
	} else if name == user.APIServerUser || name == Admin.Name {
		groups = []string{user.SystemPrivilegedGroup}
	}
	return &user.DefaultInfo{Name: name, Groups: append(groups, user.AllAuthenticated)}
}

// Authenticate identifies a request of one cluster. Without credentials it is anonymous;
// with bad ones it is refused.
func Authenticate(ex *exchange.Exchange, r *http.Request) (*authenticator.Response, bool, error) {
	if r.Header.Get("Authorization") == "" {
		anonymous := &user.DefaultInfo{Name: user.Anonymous, Groups: []string{user.AllUnauthenticated}}
		return &authenticator.Response{User: anonymous}, true, nil
	}
	return bearertoken.New(authenticator.TokenFunc(func(ctx context.Context, token string) (*authenticator.Response, bool, error) {
		wanted, ok := authenticator.AudiencesFrom(ctx)
		if !ok {
			wanted = Audiences
		}
		if hmac.Equal([]byte(token), []byte(AdminToken(ex.Secret))) {
			audiences := wanted.Intersect(Audiences)
			return &authenticator.Response{User: Admin, Audiences: audiences}, len(audiences) > 0, nil
		}
		return authenticateServiceAccount(ex, token, wanted)
	})).AuthenticateRequest(r)
}
