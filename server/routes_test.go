package server

import (
	"maps"
	"slices"
	"strings"
	"testing"
)

// who is a set of the visitors that every route is tried as.
type who int

const (
	asStranger who = 1 << iota // No session.
	asGuest
	asStudent
	asOtherStudent
	asInstructor
	asOtherInstructor
	asAdmin

	asNobody      who = 0
	asAuthors         = asInstructor | asAdmin // An admin can open any course.
	asInstructors     = asInstructor | asOtherInstructor | asAdmin
	asAccounts        = asInstructors | asStudent | asOtherStudent
	asSessions        = asAccounts | asGuest
	asAnyone          = asSessions | asStranger
)

var visitorNames = map[who]string{
	asStranger: "a stranger", asGuest: "a guest", asStudent: "the student", asOtherStudent: "another class's student",
	asInstructor: "the instructor", asOtherInstructor: "another class's instructor", asAdmin: "an admin",
}

// access says who gets past a route's guards. Everybody else must get 401, 403 or 404.
// Whatever the route names is the student's, or their class's, or their instructor's.
type access struct {
	// route may have a query.
	route   string
	allowed who
	body    string
}

// The routes of a sandbox are open to anyone with a session, for their own. They are also tried on the student's lesson,
// where their instructor may look and nobody may act, and on what is presented to the class.
var (
	looks = []string{
		"GET /ui/feed", "GET /ui/terminal", "GET /ui/steps/:seq", "GET /ui/etcd", "GET /ui/moment", "GET /ui/file?name=deployment.yaml",
		"GET /ui/views/objects", "GET /ui/views/diagnosis", "GET /ui/views/causes", "GET /ui/views/apply", "GET /ui/views/deletion",
	}
	acts = []string{
		"POST /ui/pace", "POST /ui/step", "POST /ui/skip", "POST /ui/breaks", "POST /ui/rewind", "POST /ui/undo", "POST /ui/operate",
		"POST /ui/file?name=new", "PUT /ui/file?name=new", "DELETE /ui/file?name=new", "POST /ui/runs", "POST /ui/kubeconfigs",
		"GET /ui/schema/kinds", "GET /ui/schema/field?apiVersion=v1&kind=Pod", "POST /ui/schema/check",
		"POST /ui/terminals", "DELETE /ui/terminals/:number", "POST /ui/reset",
	}
)

var accesses = []access{
	{"GET /", asAnyone, ""},
	{"GET /healthz", asAnyone, ""},
	{"GET /readyz", asAnyone, ""},
	{"GET /robots.txt", asAnyone, ""},
	{"GET /static/*", asAnyone, ""},
	{"GET /course", asAnyone, ""},
	{"GET /courses/:course", asAnyone, ""},
	{"GET /labs", asAnyone, ""},
	{"GET /search", asAnyone, ""},
	{"GET /glossary", asAnyone, ""},
	{"GET /ui/diagrams", asAnyone, ""},
	{"GET /lessons/:id", asAnyone, ""},
	{"GET /experiments/:question", asStudent, ""}, // Only they have answered it.
	{"POST /ui/session", asAnyone, ""},
	{"GET /ui/session", asSessions, ""},

	{"GET /ui/kubeconfigs", asSessions, ""},
	{"DELETE /ui/kubeconfigs/:id", asStudent, ""},
	{"GET /runs/:id", asAnyone, ""},
	{"GET /ui/runs", asSessions, ""},
	{"POST /ui/runs/:id/copies", asSessions, ""},
	{"DELETE /ui/runs/:id", asStudent, ""},
	{"GET /watch/:user/:lesson", asInstructor, ""},
	{"GET /presentations/:class", asInstructor | asStudent, ""},

	{"GET /ui/quiz?lesson=" + firstLesson, asAnyone, ""},
	{"POST /ui/answers", asAnyone, ""},
	{"POST /ui/bookmarks", asSessions, ""},
	{"POST /ui/reports", asSessions, ""},
	{"GET /practice", asAnyone, ""},
	{"POST /practice", asAnyone, "topic=lesson:" + firstLesson},
	{"GET /exams", asAnyone, ""},
	{"POST /exams", asAnyone, ""},
	{"GET /readiness", asAnyone, ""},
	{"POST /readiness", asAnyone, ""},
	{"GET /attempts/:attempt", asStudent | asInstructor, ""},
	{"GET /ui/attempts/:attempt", asStudent, ""},
	{"POST /ui/attempts/:attempt", asStudent, `{"flagged": true}`},
	{"POST /attempts/:attempt/submit", asStudent, ""},
	{"GET /statistics/:assignment", asInstructor, ""},
	{"POST /statistics/:assignment/regrade", asInstructor, "everyone=on&version={version}"},
	{"GET /reports", asInstructors, ""},
	{"POST /reports/resolve", asInstructor, "until=1&question={course}.q"},

	{"GET /sign-in", asAnyone, ""},
	{"POST /sign-in", asNobody, ""}, // Without a password.
	{"POST /sign-out", asAnyone, ""},
	{"GET /sign-up", asAnyone, ""},
	{"POST /sign-up", asAnyone, ""},
	{"GET /invitations/:token", asAnyone, ""},
	{"POST /invitations/:token", asAnyone, ""},
	{"GET /reset/:token", asAnyone, ""},
	{"POST /reset/:token", asAnyone, ""},
	{"GET /oidc/start", asNobody, ""}, // There is no provider here. The tests of accounts have one.
	{"GET /oidc/callback", asNobody, ""},
	{"GET /account", asAccounts, ""},
	{"POST /account/name", asAccounts, ""},
	{"POST /account/password", asAccounts, ""},
	{"POST /account/disconnect", asAccounts, ""},
	{"GET /account/export", asSessions, ""},
	{"POST /account/delete", asSessions, ""},
	{"GET /admin", asAdmin, ""},
	{"POST /admin/access", asAdmin, "sign-up=open&guests=on"},
	{"POST /admin/invitations", asAdmin, ""},
	{"POST /admin/invitations/withdraw", asAdmin, ""},
	{"POST /admin/people/:user/role", asAdmin, "role=admin"},
	{"POST /admin/people/:user/reset", asAdmin, ""},
	{"POST /admin/people/:user/delete", asAdmin, ""},

	{"GET /classes", asAnyone, ""},
	{"POST /classes", asInstructors, "name=Another&zone=UTC"},
	{"GET /join", asAnyone, ""},
	{"GET /join/:code", asAnyone, ""},
	{"POST /join/:code", asAccounts, ""},
	{"GET /ui/help", asSessions, ""},
	{"POST /ui/help?place=lesson/" + firstLesson, asStudent, "{}"},
	{"DELETE /ui/help", asAccounts, ""},
	{"GET /classes/:class", asInstructor | asStudent, ""},
	{"POST /classes/:class/leave", asStudent, ""},
	{"POST /classes/:class/assignments/:assignment/start", asStudent, ""},
	{"GET /ui/classes/:class/grid", asInstructor, ""},
	{"POST /classes/:class/helped", asInstructor, "user={student}&lesson=" + firstLesson},
	{"POST /classes/:class/presentation", asInstructor, ""},
	{"GET /classes/:class/grades?format=csv", asInstructor, ""},
	{"GET /classes/:class/assignments", asInstructor, ""},
	{"GET /classes/:class/assign", asInstructor, ""},
	{"POST /classes/:class/assign", asInstructor, ""},
	{"GET /classes/:class/assignments/:assignment", asInstructor, ""},
	{"POST /classes/:class/assignments/:assignment", asInstructor, ""},
	{"POST /classes/:class/assignments/:assignment/extension", asInstructor, "seat={seat}"},
	{"POST /classes/:class/assignments/:assignment/delete", asInstructor, ""},
	{"GET /classes/:class/students", asInstructor, ""},
	{"GET /classes/:class/links", asInstructor, ""},
	{"POST /classes/:class/roster/preview", asInstructor, ""},
	{"POST /classes/:class/roster", asInstructor, ""},
	{"GET /classes/:class/students/:seat", asInstructor, ""},
	{"POST /classes/:class/students/:seat", asInstructor, ""},
	{"POST /classes/:class/students/:seat/reset", asNobody, ""}, // The student made their own account.
	{"POST /classes/:class/students/:seat/remove", asInstructor, ""},
	{"GET /classes/:class/settings", asInstructor, ""},
	{"POST /classes/:class/settings", asInstructor, ""},
	{"POST /classes/:class/code", asInstructor, ""},
	{"POST /classes/:class/instructors", asInstructor, ""},
	{"POST /classes/:class/instructors/:user/remove", asInstructor, ""},
	{"POST /classes/:class/delete", asInstructor, "sure=on"},

	{"GET /author", asInstructors, ""},
	{"POST /author", asInstructors, ""},
	{"POST /author/import", asInstructors, ""},
	{"GET /author/import/:upload", asInstructor, ""},
	{"POST /author/import/:upload", asInstructor, ""},
	{"GET /courses/:course/images/:name", asAuthors, ""}, // It is not published.
	{"GET /author/:course", asAuthors, ""},
	{"POST /author/:course/new", asAuthors, ""},
	{"POST /author/:course/images", asAuthors, ""},
	{"POST /author/:course/remove", asAuthors, "name=lesson.md"},
	{"GET /author/:course/copy", asAuthors, ""},
	{"POST /author/:course/copy", asAuthors, ""},
	{"GET /author/:course/edit?name=lesson.md", asAuthors, ""},
	{"GET /author/:course/preview?name=lesson.md", asAuthors, ""},
	{"GET /author/:course/file?name=lesson.md", asAuthors, ""},
	{"PUT /author/:course/file?name=lesson.md", asAuthors, ""},
	{"GET /author/:course/state?name=lesson.md", asAuthors, ""},
	{"POST /author/:course/build?name=lesson.md&do=cancel", asAuthors, ""},
	{"GET /author/:course/proof", asAuthors, ""},
	{"POST /author/:course/proof", asAuthors, "stop=on"},
	{"GET /author/:course/versions", asAuthors, ""},
	{"POST /author/:course/versions", asAuthors, ""},
	{"GET /author/:course/versions/:number", asAuthors, ""},
	{"POST /author/:course/versions/:number", asAuthors, ""},
	{"GET /author/:course/transfer", asAuthors, ""},
	{"GET /author/:course/export", asAuthors, ""},
	{"POST /author/:course/import", asAuthors, ""},
	{"GET /author/:course/import/:upload", asInstructor, ""},
	{"POST /author/:course/import/:upload", asInstructor, ""},
	{"GET /author/:course/settings", asAuthors, ""},
	{"POST /author/:course/authors", asAuthors, ""},
	{"POST /author/:course/delete", asAuthors, ""},
}

func TestEveryRouteAsEveryVisitor(t *testing.T) { tryEveryRoute(newSite(t, Options{})) }

func tryEveryRoute(s *testSite) {
	t, untried := s.t, map[string]bool{}
	for _, route := range s.router().Routes() {
		untried[strings.Replace(route.Method, "HEAD", "GET", 1)+" "+route.Path] = true
	}
	routes := maps.Clone(untried)
	w := newWorld(s)
	try := func(row access, place string) {
		route, _, _ := strings.Cut(row.route, "?")
		if !routes[route] {
			t.Errorf("there is a row for %s, and no such route", route)
		}
		delete(untried, route)
		w.try(row, place)
	}

	w.startClusters()
	for _, route := range slices.Concat(looks, acts) {
		var watchers, audience who
		if slices.Contains(looks, route) {
			watchers, audience = asInstructor, asInstructor|asStudent
		}
		try(access{route, watchers, "{}"}, watchPrefix+w.users[asStudent].ID+"/"+firstLesson)
		try(access{route, audience, "{}"}, presentationPrefix+w.class.ID)
		try(access{route, asSessions, "{}"}, "")
	}
	for _, row := range accesses {
		if strings.Contains(row.route, ":class/") && (strings.Contains(row.route, ":seat") || strings.Contains(row.route, ":assignment")) {
			w.try(access{strings.Replace(row.route, ":class", w.otherClass.ID, 1), asNobody, row.body}, "") // One's own class is no way in.
		}
		try(row, "")
		if !strings.HasPrefix(row.route, "GET ") && !strings.Contains(row.route, " /ui/") {
			w = newWorld(s) // It may have been changed.
		}
	}
	for route := range untried {
		t.Errorf("%s has no row: say in routes_test.go who may use it", route)
	}
}
