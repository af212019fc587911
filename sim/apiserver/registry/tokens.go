package registry

import (
	"context"
	"net/http"
	"time"

	metav1 "k8s.io/apimachinery/pkg/apis/meta/v1"
	"k8s.io/apimachinery/pkg/runtime"
	"k8s.io/apiserver/pkg/authentication/authenticator"
	"k8s.io/apiserver/pkg/registry/generic"
	"k8s.io/apiserver/pkg/registry/rest"
	"k8s.io/apiserver/pkg/server"
	authenticationapi "k8s.io/kubernetes/pkg/apis/authentication"
	authenticationrest "k8s.io/kubernetes/pkg/registry/authentication/rest"
	"k8s.io/kubernetes/pkg/registry/authentication/tokenreview"
	accountstore "k8s.io/kubernetes/pkg/registry/core/serviceaccount/storage"

	"glassplane/sim/apiserver/auth"
	"glassplane/sim/apiserver/exchange"
)

func authentication(served enabled, options generic.RESTOptionsGetter) (server.APIGroupInfo, error) {
	info, err := authenticationrest.RESTStorageProvider{}.NewRESTStorage(served, options)
	if err == nil {
		info.VersionedResourcesStorageMap["v1"]["tokenreviews"] = tokenReviews{tokenreview.NewREST(nil, nil)}
	}
	return info, err
}

// tokenReviews is upstream's TokenReview, asking the request's cluster.
type tokenReviews struct{ *tokenreview.REST }

func (tokenReviews) Create(ctx context.Context, review runtime.Object, validate rest.ValidateObjectFunc, options *metav1.CreateOptions) (runtime.Object, error) {
	bound := authenticator.RequestFunc(func(r *http.Request) (*authenticator.Response, bool, error) {
		return auth.Authenticate(exchange.From(ctx), r)
	})
	return tokenreview.NewREST(bound, auth.Audiences).Create(ctx, review, validate, options)
}

// tokenRequests is upstream's TokenRequest, reporting the expiry on the simulated clock.
type tokenRequests struct{ *accountstore.TokenREST }

func (t tokenRequests) Create(ctx context.Context, name string, request runtime.Object, validate rest.ValidateObjectFunc, options *metav1.CreateOptions) (runtime.Object, error) {
	reply, err := t.TokenREST.Create(ctx, name, request, validate, options)
	if issued, ok := reply.(*authenticationapi.TokenRequest); ok {
		lifetime := time.Duration(issued.Spec.ExpirationSeconds) * time.Second
		issued.Status.ExpirationTimestamp = metav1.NewTime(exchange.From(ctx).Now.Add(lifetime))
	}
	return reply, err
}
