package site

import (
	"bytes"
	"cmp"
	"compress/gzip"
	"crypto/rand"
	"net/http"
	"strings"
	"sync"

	"github.com/a-h/templ"
	"github.com/labstack/echo/v4"

	"glassplane/quizzes/markdown"
	"glassplane/server/database"
)

// themeCookie is set by the page's script.
const themeCookie = "glassplane_theme"

// Page says how to frame a page's body.
type Page struct {
	Title string
	// Section is the path of the navigation's entry that the page belongs under, such as "/course".
	Section string
	// Bundle names a file of web/src/pages, whose script and styles the page loads.
	Bundle string
	// Status is 200 if it is zero.
	Status int
	// Bare leaves out the bar, the main element and the footer, for a page that fills the window with its own.
	Bare bool
	// Body holds attributes for the body element, such as data-place.
	Body templ.Attributes
}

// Show replies with a whole page.
func (s *Site) Show(c echo.Context, page Page, body templ.Component) error {
	theme := Cookie(c, themeCookie)
	if theme != "light" && theme != "dark" {
		theme = ""
	}
	nonce := rand.Text()
	c.Response().Header().Set("Content-Security-Policy", contentPolicy(nonce))
	return reply(c, cmp.Or(page.Status, http.StatusOK), frame(page, User(c), theme, nonce, body))
}

// Render replies with a part of a page, for a script to put in its place.
func Render(c echo.Context, fragment templ.Component) error { return reply(c, http.StatusOK, fragment) }

// zippers are reused because each holds a megabyte of tables.
var zippers = sync.Pool{New: func() any {
	zipper, _ := gzip.NewWriterLevel(nil, gzip.BestSpeed) // The level is valid.
	return zipper
}}

// reply renders first, so that a failure does not leave half a page.
func reply(c echo.Context, status int, component templ.Component) error {
	var html bytes.Buffer
	if err := component.Render(c.Request().Context(), &html); err != nil {
		return err
	}
	// Only long pages are compressed. They show no secret beside text from the request, which compression could leak.
	const compressedFrom = 24 << 10
	r := c.Request()
	if html.Len() < compressedFrom || r.Method != http.MethodGet || r.URL.RawQuery != "" || !strings.Contains(r.Header.Get(echo.HeaderAcceptEncoding), "gzip") {
		return c.HTMLBlob(status, html.Bytes())
	}
	var zipped bytes.Buffer
	zipper := zippers.Get().(*gzip.Writer)
	zipper.Reset(&zipped)
	_, _ = zipper.Write(html.Bytes()) // Memory takes every write.
	_ = zipper.Close()
	zippers.Put(zipper)
	c.Response().Header().Set(echo.HeaderContentEncoding, "gzip")
	return c.HTMLBlob(status, zipped.Bytes())
}

// Sanitised puts rendered Markdown in a page.
func Sanitised(html markdown.HTML) templ.Component { return templ.Raw(html) }

// Markdown renders a text of a course, such as a question's stem.
func Markdown(course, text string) templ.Component { return Sanitised(markdown.Render(course, text)) }

type section struct {
	path, name string
	// role is the least that sees the entry, or empty for everyone.
	role database.Role
}

var sections = []section{
	{"/course", "Course", ""},
	{"/labs", "Labs", ""},
	{"/practice", "Practice", ""},
	{"/exams", "Mock exams", ""},
	{"/", "Playground", ""},
	{"/classes", "Classes", ""},
	{"/author", "Write", database.Instructor},
	{"/admin", "Admin", database.Admin},
}
