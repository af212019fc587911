package site

import (
	"errors"
	"mime"
	"net/http"
	"strings"
	"unicode"
	"unicode/utf8"

	"github.com/labstack/echo/v4"
)

// ReadForm is middleware that parses a form of up to bytesMax in memory, so that FormValue cannot fail unseen.
func ReadForm(bytesMax int64) echo.MiddlewareFunc {
	return func(next echo.HandlerFunc) echo.HandlerFunc {
		return func(c echo.Context) error {
			r := c.Request()
			r.Body = http.MaxBytesReader(c.Response(), r.Body, bytesMax)
			err := r.ParseForm()
			if kind, _, _ := mime.ParseMediaType(r.Header.Get(echo.HeaderContentType)); err == nil && kind == echo.MIMEMultipartForm {
				err = r.ParseMultipartForm(bytesMax)
			}
			if _, tooLarge := errors.AsType[*http.MaxBytesError](err); tooLarge {
				return Refuse(http.StatusRequestEntityTooLarge, "That is more than %d KiB, which is the limit here.", bytesMax>>10)
			}
			if err != nil {
				return Refuse(http.StatusBadRequest, "The form cannot be read. Please send it again.")
			}
			return next(c)
		}
	}
}

// OneLine returns text with single spaces, and without the characters that steer a display.
func OneLine(text string) string {
	return strings.Join(strings.FieldsFunc(strings.ToValidUTF8(text, ""), func(r rune) bool {
		return unicode.IsSpace(r) || unicode.IsControl(r) || unicode.Is(unicode.Bidi_Control, r)
	}), " ")
}

// Line returns a form's field as OneLine, and refuses one that is empty or too long. The label names it in the refusal.
func Line(c echo.Context, field, label string, runesMax int) (string, error) {
	text := OneLine(c.FormValue(field))
	if text == "" || utf8.RuneCountInString(text) > runesMax {
		return text, Refuse(http.StatusBadRequest, "%s must have 1 to %d characters.", label, runesMax)
	}
	return text, nil
}

// Download replies with a file to save.
func Download(c echo.Context, name, mediaType string, content []byte) error {
	BeginDownload(c, name, mediaType)
	_, err := c.Response().Write(content)
	return err
}

// BeginDownload is Download for content that the caller goes on to write.
func BeginDownload(c echo.Context, name, mediaType string) {
	c.Response().Header().Set(echo.HeaderContentDisposition, mime.FormatMediaType("attachment", map[string]string{"filename": name}))
	c.Response().Header().Set(echo.HeaderContentType, mediaType)
}
