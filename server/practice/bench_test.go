//go:build unix

package practice_test

import (
	"slices"
	"sync"
	"syscall"
	"testing"
	"time"

	"glassplane/quizzes"
	"glassplane/server/database"
	"glassplane/server/practice"
	"glassplane/server/site/sitetest"
)

// BenchmarkMocksAtOneDeadline has b.N students sit a mock of the real bank. Choose how many with -benchtime 1000x.
func BenchmarkMocksAtOneDeadline(b *testing.B) {
	s := sitetest.New(b, practice.Routes)
	bank, err := quizzes.BuiltinQuestions()
	must(b, err)
	course := database.Publication{Course: database.Course{ID: quizzes.BuiltinCourse, Digest: "1"}, Questions: bank}
	for _, question := range bank {
		if !slices.ContainsFunc(course.Lessons, func(l database.PublishedLesson) bool { return l.ID == question.Lesson }) {
			course.Lessons = append(course.Lessons, database.PublishedLesson{Lesson: database.Lesson{ID: question.Lesson, Title: question.Lesson}})
		}
	}
	must(b, s.DB.PublishCourse(b.Context(), course))
	students, paths := make([]*sitetest.Visitor, b.N), make([]string, b.N)
	for i := range students {
		students[i] = s.Visitor("", database.Guest)
	}

	// together has everyone do a thing at once. Its CPU time includes the clients', and not PostgreSQL's.
	together := func(name string, do func(i int)) {
		began, cpu := time.Now(), cpuTime(b)
		var all sync.WaitGroup
		for i := range students {
			all.Go(func() { do(i) })
		}
		all.Wait()
		b.ReportMetric(time.Since(began).Seconds(), name+"-s")
		b.ReportMetric((cpuTime(b)-cpu).Seconds()*1000/float64(b.N), name+"-cpu-ms/op")
	}
	together("begin", func(i int) {
		response, _ := students[i].Do("POST", "/exams", "")
		paths[i] = response.Request.URL.Path
	})
	together("answer", func(i int) { students[i].Want(ok, "POST", "/ui"+paths[i], `{"position": 0, "places": [0]}`) })
	s.Advance(quizzes.KCNA.Duration)
	together("submitted", func(i int) { students[i].Want(ok, "GET", "/ui"+paths[i], "", `"submitted":true`) })
	together("results", func(i int) { students[i].Want(ok, "GET", paths[i], "", "of 60 right") })
}

func cpuTime(b *testing.B) time.Duration {
	var usage syscall.Rusage
	must(b, syscall.Getrusage(syscall.RUSAGE_SELF, &usage))
	return time.Duration(usage.Utime.Nano() + usage.Stime.Nano())
}
