package server

import (
	"context"
	"net/http"
	"strings"
	"testing"

	"glassplane/server/database"
)

func TestSigningInBringsALiveClusterAlongAndDeletingEndsIt(t *testing.T) {
	s := newSite(t, Options{})
	const credentials = "name=Student+1&login=student1&password=a+long+password"
	browser := func(v *visitor) *visitor {
		v.header.Set("Content-Type", "application/x-www-form-urlencoded")
		return v
	}
	laptop, phone := browser(s.hurriedGuest()), browser(s.hurriedGuest())
	laptop.want(http.StatusOK, "POST", "/sign-up", credentials)
	// These fill the workspace, so the other's file cannot join them.
	laptop.want(http.StatusOK, "PUT", "/ui/file?name=large", strings.Repeat("a", 3<<20))
	for _, name := range []string{"b", "c"} {
		phone.want(http.StatusOK, "PUT", "/ui/file?name="+name, strings.Repeat(name, 3<<20))
	}
	phone.terminal().run("kubectl create configmap made-as-a-guest", "created")

	phone.want(http.StatusOK, "POST", "/sign-in", credentials)
	laptop.terminal().run("kubectl get configmaps", "made-as-a-guest")
	s.restart() // Which saves the files again.
	wantText(t, laptop.want(http.StatusOK, "GET", "/account/export", ""), strings.Repeat("a", 3<<20))

	account := must(s.db.AccountByLogin(t.Context(), "student1"))
	phone.want(http.StatusOK, "POST", "/account/delete", "sure=on&current=a+long+password")
	if _, err := s.db.Cluster(t.Context(), database.Place{UserID: account.ID, Name: database.Playground}); err == nil || s.clustersInMemory() != 0 {
		t.Error("the cluster outlived its account")
	}
}

func TestATabThatComesBackDuringAMergeDoesNotOverwriteIt(t *testing.T) {
	s := newSite(t, Options{})
	const credentials = "name=Student+1&login=student1&password=a+long+password"
	laptop, phone := s.guest(), s.guest()
	for _, v := range []*visitor{laptop, phone} {
		v.header.Set("Content-Type", "application/x-www-form-urlencoded")
	}
	laptop.want(http.StatusOK, "POST", "/sign-up", credentials)
	phone.terminal().run("kubectl create configmap made-as-a-guest", "created")
	account, evict := must(s.db.AccountByLogin(t.Context(), "student1")), s.site.Evict
	s.site.Evict = func(ctx context.Context, userID string) error {
		err := evict(ctx, userID)
		if userID == account.ID {
			laptop.watch("")
		}
		return err
	}
	phone.want(http.StatusOK, "POST", "/sign-in", credentials)
	s.restart()
	laptop.terminal().run("kubectl get configmaps", "made-as-a-guest")
}
