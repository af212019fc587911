package lessons

import (
	"bytes"
	"fmt"
	"html"
	"regexp"
	"strings"

	"github.com/microcosm-cc/bluemonday"
	"github.com/yuin/goldmark"
	"github.com/yuin/goldmark/ast"
	"github.com/yuin/goldmark/extension"
	"github.com/yuin/goldmark/renderer"
	"github.com/yuin/goldmark/text"
	"github.com/yuin/goldmark/util"
)

// goldmark drops an author's own HTML; the sanitiser is the second guard.
var (
	markdown = goldmark.New(
		goldmark.WithExtensions(extension.NewTable(extension.WithTableCellAlignMethod(extension.TableCellAlignAttribute))),
		goldmark.WithRendererOptions(renderer.WithNodeRenderers(util.Prioritized(fileLinkRenderer{}, 0))),
	)
	sanitiser = newSanitiser()
)

// newSanitiser allows no images, since the page loads nothing from another host.
func newSanitiser() *bluemonday.Policy {
	policy := bluemonday.NewPolicy()
	policy.AllowElements("h1", "h2", "h3", "h4", "h5", "h6", "p", "br", "hr", "blockquote", "em", "strong", "pre", "code",
		"ul", "ol", "li", "table", "thead", "tbody", "tr", "th", "td")
	policy.AllowAttrs("start").Matching(bluemonday.Integer).OnElements("ol")
	policy.AllowAttrs("align").Matching(bluemonday.CellAlign).OnElements("th", "td")
	policy.AllowAttrs("class").Matching(regexp.MustCompile(`^language-[\w-]+$`)).OnElements("code")
	policy.AllowAttrs("type").Matching(regexp.MustCompile(`^button$`)).OnElements("button")
	policy.AllowAttrs("data-open").OnElements("button")
	policy.AllowAttrs("href").OnElements("a")
	policy.AllowURLSchemes("http", "https")
	policy.AllowRelativeURLs(true)
	policy.RequireNoReferrerOnFullyQualifiedLinks(true)
	policy.AddTargetBlankToFullyQualifiedLinks(true)
	return policy
}

// Markdown renders text such as a question's stem or one of its options.
func Markdown(text string) HTML {
	source := []byte(text)
	return render(source, parseMarkdown(source))
}

func parseMarkdown(source []byte) ast.Node {
	root := markdown.Parser().Parse(text.NewReader(source))
	var links []*ast.Link
	walk(root, func(node ast.Node) {
		if link, ok := node.(*ast.Link); ok && bytes.HasPrefix(link.Destination, []byte(fileScheme)) {
			links = append(links, link)
		}
	})
	for _, link := range links {
		file := &fileLink{path: string(link.Destination[len(fileScheme):])}
		file.SetPos(link.Pos())
		for link.HasChildren() {
			file.AppendChild(file, link.FirstChild())
		}
		link.Parent().ReplaceChild(link.Parent(), link, file)
	}
	return root
}

func render(source []byte, nodes ...ast.Node) HTML {
	var markup strings.Builder
	for _, node := range nodes {
		_ = markdown.Renderer().Render(&markup, source, node) // It fails only when its writer does.
	}
	return HTML(strings.TrimSpace(sanitiser.Sanitize(markup.String())))
}

func walk(root ast.Node, visit func(ast.Node)) {
	visit(root)
	for child := root.FirstChild(); child != nil; child = child.NextSibling() {
		walk(child, visit)
	}
}

const fileScheme = "file:"

// fileLink is a link to a file of the workspace, written [text](file:PATH).
type fileLink struct {
	ast.BaseInline
	path string
}

var kindFileLink = ast.NewNodeKind("FileLink")

func (*fileLink) Kind() ast.NodeKind { return kindFileLink }

func (l *fileLink) Dump(source []byte, level int) { ast.DumpHelper(l, source, level, nil, nil) }

type fileLinkRenderer struct{}

func (fileLinkRenderer) RegisterFuncs(registry renderer.NodeRendererFuncRegisterer) {
	registry.Register(kindFileLink, func(w util.BufWriter, _ []byte, node ast.Node, entering bool) (ast.WalkStatus, error) {
		tag := "</button>"
		if entering {
			tag = fmt.Sprintf(`<button type="button" data-open="%s">`, html.EscapeString(node.(*fileLink).path))
		}
		_, err := w.WriteString(tag)
		return ast.WalkContinue, err
	})
}
