package classes

import (
	"net"
	"net/url"
	"strconv"
	"strings"
	"time"

	"glassplane/server/database"
	"glassplane/server/site"
)

// when gives a time as the class's clocks show it, or "".
func when(class database.Class, at time.Time) string {
	if at.IsZero() {
		return ""
	}
	return at.In(class.Zone).Format("Mon 2 Jan 2006, 15:04")
}

func figure(points float64) string { return strconv.FormatFloat(points, 'f', -1, 64) }

func lasted(span time.Duration) string {
	switch {
	case span < time.Minute:
		return "under a minute"
	case span < 2*time.Hour:
		return site.Count(int(span.Minutes()), "minute")
	case span < 48*time.Hour:
		return site.Count(int(span.Hours()), "hour")
	}
	return site.Count(int(span.Hours()/24), "day")
}

func kindOf(a database.Assignment) string {
	switch {
	case a.Lesson.IsLab:
		return "Lab"
	case a.Kind == database.LessonAssignment:
		return "Lesson"
	case a.Minutes > 0:
		return "Exam"
	}
	return "Quiz"
}

// describe sums up an assignment's size and terms.
func describe(a database.Assignment, t terms) string {
	parts := []string{kindOf(a)}
	if len(a.Lesson.Tasks) > 0 {
		parts = append(parts, site.Count(len(a.Lesson.Tasks), "task"))
	}
	if t.minutes > 0 {
		parts = append(parts, site.Count(t.minutes, "minute"))
	}
	if t.attempts > 0 {
		parts = append(parts, site.Count(t.attempts, "attempt"))
	}
	if !a.AcceptsLate && !a.Due.IsZero() {
		parts = append(parts, "no late work")
	}
	return strings.Join(parts, " · ")
}

// spell puts a code in groups of three, to be read aloud.
func spell(code string) string {
	if len(code) <= 3 {
		return code
	}
	return code[:3] + "-" + spell(code[3:])
}

// isLocal reports whether a link works only on the machine that the server runs on.
func isLocal(link string) bool {
	address, err := url.Parse(link)
	return err == nil && (address.Hostname() == "localhost" || net.ParseIP(address.Hostname()).IsLoopback())
}

// Code returns a code as it is stored, however it was typed.
func Code(typed string) string {
	return strings.ToUpper(strings.NewReplacer("-", "", " ", "").Replace(typed))
}

func lessonPath(id string) string { return "/lessons/" + url.PathEscape(id) }

func assignmentPath(a database.Assignment) string {
	return "/classes/" + a.ClassID + "/assignments/" + a.ID
}

func seatPath(class database.Class, seat database.Seat) string {
	return pathOf(class) + "/students/" + seat.ID
}

func personalPath(seat database.Seat) string { return "/join/" + spell(seat.Invitation) }

func watchPath(seat database.Seat, a database.Assignment) string {
	return "/watch/" + seat.UserID + "/" + url.PathEscape(a.ContentID)
}

// workPath is where an instructor sees a student's work, or "" if there is none to see.
func workPath(seat database.Seat, a database.Assignment, m mark) string {
	switch {
	case m.running.ID != "":
		return "/attempts/" + m.running.ID
	case m.best.ID != "":
		return "/attempts/" + m.best.ID
	case m.state != untouched && len(a.Lesson.Tasks) > 0:
		return watchPath(seat, a)
	}
	return ""
}

// tone is the class that colours a state.
func (s state) tone() string {
	return map[state]string{done: "ready", working: "busy", stuck: "working", asking: "failing", begun: "leaving", untouched: "blank"}[s]
}
