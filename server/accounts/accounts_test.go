package accounts

import (
	"encoding/json"
	"net/http"
	"net/url"
	"regexp"
	"strings"
	"testing"
	"time"

	"github.com/labstack/echo/v4"

	"glassplane/quizzes"
	"glassplane/server/database"
	"glassplane/server/site"
	"glassplane/server/site/sitetest"
)

const password = "correct+horse+battery"

type fixture struct {
	*sitetest.Site
	t *testing.T
}

func start(t *testing.T, oidc OIDC) fixture {
	t.Parallel()
	return fixture{t: t, Site: sitetest.New(t, func(e *echo.Echo, s *site.Site) {
		Routes(e, s, oidc)
		for _, path := range []string{"/course", "/classes", "/classes/:id"} {
			e.GET(path, func(c echo.Context) error {
				return c.String(http.StatusOK, c.Request().URL.Path+" as "+string(site.User(c).Role)+" "+site.User(c).ID)
			})
		}
	})}
}

func must[T any](value T, err error) T {
	check(err)
	return value
}

func check(err error) {
	if err != nil {
		panic(err)
	}
}

func registration(login string) string {
	return "name=Student+1&login=" + login + "&password=" + password
}

// account signs somebody up, and then gives them a role.
func (f fixture) account(login string, role database.Role) *sitetest.Visitor {
	v := f.Stranger()
	v.Want(200, "POST", "/sign-up", registration(login), "/course as student")
	v.User = must(f.DB.AccountByLogin(f.t.Context(), login)).User
	check(f.DB.SetRole(f.t.Context(), v.ID, role))
	return v
}

// work gives a user a sandbox with one file, in which they may have run a command.
func (f fixture) work(userID, name, content string, commands ...string) {
	ctx, place := f.t.Context(), database.Place{UserID: userID, Name: name}
	check(f.DB.SaveCluster(ctx, place, database.Cluster{Snapshot: []byte(content)}))
	check(f.DB.SaveFiles(ctx, place, map[string][]byte{"pod.yaml": []byte(content)}, nil))
	check(f.DB.SaveHistory(ctx, place, commands))
}

func linkIn(page string) string {
	return regexp.MustCompile(`/(invitations|reset)/[A-Z2-7]{26}`).FindString(page)
}

func TestAGuestWhoSignsUpIsTheSameUserOnAnyDevice(t *testing.T) {
	f := start(t, OIDC{})
	guest, onlooker := f.Visitor("", database.Guest), f.Stranger()
	address := must(url.Parse(f.URL))
	onlooker.Client.Jar.SetCookies(address, guest.Client.Jar.Cookies(address))

	guest.Want(400, "POST", "/sign-up", "name=Student+1&login=student1&password=short", "10 to 200 characters", `value="Student 1"`)
	guest.Want(400, "POST", "/sign-up", registration("two+words"), "no spaces")
	guest.Want(200, "POST", "/sign-up", registration("Student1@Example.org"), "as student "+guest.ID)
	onlooker.Want(401, "GET", "/account", "")
	f.Stranger().Want(409, "POST", "/sign-up", registration("student1@example.org"), "Another account has")

	phone := f.Stranger()
	phone.Want(401, "POST", "/sign-in", "login=student1@example.org&password=wrong", "is wrong")
	phone.Want(200, "POST", "/sign-in", registration("+STUDENT1@example.org")+"&next=/classes", "/classes as student "+guest.ID)
	phone.Want(200, "POST", "/sign-out", "")
	phone.Want(401, "GET", "/account", "")
	guest.Want(200, "GET", "/account", "")
	if hash := must(f.DB.Account(t.Context(), guest.ID)).PasswordHash; !strings.HasPrefix(hash, "$argon2id$v=19$m=19456,t=2,p=1$") {
		t.Errorf("the password is stored as %q", hash)
	}
}

func TestSigningInBringsAGuestsWorkAlong(t *testing.T) {
	f := start(t, OIDC{})
	ctx, account, guest := t.Context(), f.account("student1", database.Student), f.Visitor("", database.Guest)
	question := quizzes.Question{ID: "q", Options: []quizzes.Option{{Text: "a", Correct: true}, {Text: "b"}}}
	for i, id := range []string{account.ID, guest.ID} {
		check(f.DB.CompleteTask(ctx, id, "both", "same"))
		check(f.DB.CompleteTask(ctx, id, "both", id))
		check(f.DB.VisitLesson(ctx, id, "untouched", id))
		for range i + 1 {
			check(f.DB.Answer(ctx, id, question, []int{i}, f.Now()))
		}
	}
	f.work(account.ID, "lesson/both", "the account's", "ls")
	f.work(guest.ID, "lesson/both", "the guest's", "ls")
	f.work(account.ID, "lesson/untouched", "starter")
	f.work(guest.ID, "lesson/untouched", "edited", "ls")
	f.work(guest.ID, "playground", "only the guest's")

	guest.Want(200, "POST", "/sign-in", registration("student1"), "as student "+account.ID)
	for name, want := range map[string][2]string{
		"lesson/both": {"the account's", "the guest's"}, "lesson/untouched": {"edited", "starter"}, "playground": {"only the guest's", ""},
	} {
		place := database.Place{UserID: account.ID, Name: name}
		cluster, files := must(f.DB.Cluster(ctx, place)), must(f.DB.Files(ctx, place))
		if string(cluster.Snapshot) != want[0] || string(files["pod.yaml"]) != want[0] || string(files["merged/pod.yaml"]) != want[1] {
			t.Errorf("%s has the cluster %q and the files %q", name, cluster.Snapshot, files)
		}
	}
	if version := must(f.DB.VersionBegun(ctx, account.ID, "untouched")); version != guest.ID {
		t.Error("the guest's cluster was kept with the account's version")
	}
	if tasks := must(f.DB.CompletedTasks(ctx, account.ID, "both")); len(tasks) != 3 {
		t.Errorf("the tasks are %v", tasks)
	}
	data := personalData(t, f.DB, account.ID)
	if len(data["answers"]) != 3 || len(data["clusters"]) != 5 || must(f.DB.LatestChoices(ctx, account.ID))["q"][0] != "b" {
		t.Errorf("the account has %v", data)
	}
	if left := personalData(t, f.DB, guest.ID); len(left) != 0 {
		t.Errorf("the guest still has %v", left)
	}
}

func TestWrongPasswordsAreThrottledForThatAccountAlone(t *testing.T) {
	f := start(t, OIDC{})
	f.account("student1", database.Student)
	f.account("student2", database.Student)
	v := f.Stranger()
	for range guessesHere.burst {
		v.Want(401, "POST", "/sign-in", "login=student1&password=wrong")
	}
	v.Want(429, "POST", "/sign-in", registration("student1"), "Try again in")
	v.Want(200, "POST", "/sign-in", registration("student2"))
	f.Advance(time.Minute)
	v.Want(200, "POST", "/sign-in", registration("student1"))
}

func TestOnlyAPathOfThisSiteIsFollowed(t *testing.T) {
	for _, address := range []string{"//example.org", `/\example.org`, "https://example.org", "/\t/example.org", "javascript:alert(1)"} {
		if got := localPath(address); got != "" {
			t.Errorf("%q is followed", got)
		}
	}
}

func TestTheFirstAdminsLinkWorksOnce(t *testing.T) {
	f := start(t, OIDC{})
	stale, link := InvitationPath(must(f.DB.InviteFirstAdmin(t.Context()))), InvitationPath(must(f.DB.InviteFirstAdmin(t.Context())))
	admin := f.Stranger()
	admin.Want(404, "GET", stale, "")
	admin.Want(200, "GET", link, "", "Make the admin")
	admin.Want(400, "POST", link, "name=Admin&login=admin&password=short")
	admin.Want(200, "POST", link, registration("admin"), "/classes as admin")
	f.Stranger().Want(404, "POST", link, registration("second"))
	if token := must(f.DB.InviteFirstAdmin(t.Context())); token != "" {
		t.Error("the next start has a link too")
	}
	id := must(f.DB.AccountByLogin(t.Context(), "admin")).ID
	admin.Want(409, "POST", "/admin/people/"+id+"/role", "role=student", "only admin")
	admin.Want(409, "POST", "/account/delete", "sure=on&current="+password, "only admin")
}

func TestAClosedSiteLetsInOnlyThoseWhoAreInvited(t *testing.T) {
	f := start(t, OIDC{})
	admin, student, guest := f.account("admin", database.Admin), f.account("student1", database.Student), f.Visitor("", database.Guest)
	guest.Want(200, "GET", "/course", "")
	kubeconfig, _, err := f.DB.CreateKubeconfig(t.Context(), database.Place{UserID: guest.ID, Name: "playground"})
	check(err)
	admin.Want(200, "POST", "/admin/access", "sign-up=closed", "Saved")
	guest.Want(401, "GET", "/course", "")
	guest.Want(403, "POST", "/sign-up", registration("student2"), "closed")
	if _, err := f.DB.Kubeconfig(t.Context(), kubeconfig); err == nil {
		t.Error("a guest's kubeconfig still works")
	}

	invite := func() string { return linkIn(admin.Want(200, "POST", "/admin/invitations", "")) }
	guest.Want(200, "POST", invite(), registration("instructor1"), "as instructor "+guest.ID)
	student.Want(200, "POST", invite(), "", "as instructor "+student.ID)
	admin.Want(200, "POST", invite(), "", "as admin")
	withdrawn := invite()
	admin.Want(200, "POST", "/admin/invitations/withdraw", "")
	admin.Want(404, "GET", withdrawn, "")
	expired := invite()
	f.Advance(database.InvitationLife)
	admin.Want(404, "GET", expired, "")
}

func TestAResetLinkWorksOnceAndEndsOtherSessions(t *testing.T) {
	f := start(t, OIDC{})
	admin, student, v := f.account("admin", database.Admin), f.account("student1", database.Student), f.Stranger()
	issue := func() string { return linkIn(admin.Want(200, "POST", "/admin/people/"+student.ID+"/reset", "")) }
	replaced, link := issue(), issue()
	v.Want(404, "GET", replaced, "")
	v.Want(400, "POST", link, "password=short")
	v.Want(200, "POST", link, "password=another+password", "as student "+student.ID)
	v.Want(404, "POST", link, "password=a+third+password")
	student.Want(401, "GET", "/account", "")
	student.Want(401, "POST", "/sign-in", registration("student1"))
	student.Want(200, "POST", "/sign-in", "login=student1&password=another+password")

	student.Want(400, "POST", "/account/password", "current=wrong&password="+password)
	student.Want(200, "POST", "/account/password", "current=another+password&password="+password, "is changed")
	v.Want(401, "GET", "/account", "")

	link = issue()
	admin.Want(200, "POST", "/admin/people/"+student.ID+"/role", "role=instructor")
	v.Want(404, "GET", link, "")
	link = issue()
	f.Advance(database.ResetLife)
	v.Want(404, "GET", link, "")
}

func TestOneAddressMakesOnlySoManyAccounts(t *testing.T) {
	f := start(t, OIDC{})
	f.AccountsPerAddress = 2
	signUp := func(code int, login string, parts ...string) {
		f.Stranger().Want(code, "POST", "/sign-up", "name=Student&login="+login+"&password="+password, parts...)
	}
	signUp(http.StatusOK, "student1")
	signUp(http.StatusOK, "student2")
	signUp(http.StatusTooManyRequests, "student3", "Too many accounts")
	f.Advance(30 * time.Minute)
	signUp(http.StatusOK, "student3")
}

func personalData(t *testing.T, db *database.DB, userID string) map[string][]map[string]any {
	data := map[string][]map[string]any{}
	must(0, db.PersonalData(t.Context(), userID, func(table string, row map[string]any) error {
		data[table] = append(data[table], row)
		return nil
	}))
	return data
}

func TestPeopleExportAndDeleteTheirOwnData(t *testing.T) {
	f := start(t, OIDC{})
	student, other := f.account("student1", database.Student), f.account("student2", database.Student)
	f.work(student.ID, "playground", "kind: Pod", "kubectl get pods")
	f.work(student.ID, "lesson/pods", "kind: Job")
	f.work(other.ID, "playground", "kind: Service")
	file := student.Want(200, "GET", "/account/export", "", "kind: Pod", "kubectl get pods", "student1")
	var export struct {
		Format int
		Data   map[string][]map[string]any
	}
	must(0, json.Unmarshal([]byte(file), &export))
	if export.Format != 1 || len(export.Data["clusters"]) != 2 || len(export.Data["users"]) != 1 || regexp.MustCompile("argon2|_hash|Service|student2").MatchString(file) {
		t.Errorf("the export is %s", file)
	}
	student.Want(400, "POST", "/account/delete", "sure=on&current=wrong")
	student.Want(200, "POST", "/account/delete", "sure=on&current="+password, "is deleted")
	if left := personalData(t, f.DB, student.ID); len(left) != 0 {
		t.Errorf("%v is left", left)
	}
	other.Want(200, "GET", "/account/export", "", "kind: Service")
}
