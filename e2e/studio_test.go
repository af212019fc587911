package e2e

import (
	"fmt"
	"path/filepath"
	"strings"
	"testing"

	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"glassplane/server/database"
	"glassplane/server/site"
)

// enter types into an empty field.
func (p *page) enter(selector, text string) {
	p.t.Helper()
	p.click(selector)
	p.press(text)
}

// chooseFile fills a file input, as its dialog would.
func (p *page) chooseFile(selector, name, content string) {
	p.t.Helper()
	p.count(selector, 1)
	evaluate[bool](p, `(selector, name, content) => {
		const chosen = new DataTransfer();
		chosen.items.add(new File([content], name));
		return Boolean(document.querySelector(selector).files = chosen.files);
	}`, selector, name, content)
}

// createCourse returns the course's ID, and ends on its page.
func (p *page) createCourse(title string) string {
	p.t.Helper()
	p.do(chromedp.Navigate(p.url + "/author"))
	p.enter(`[name="title"]`, title+kb.Enter)
	p.see(".course-tabs", "Contents")
	return evaluate[string](p, `() => location.pathname.split("/")[2]`)
}

// addToCourse makes a file from a template, such as lab.md, and ends in its editor.
func (p *page) addToCourse(course, template, title string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.url + "/author/" + course))
	evaluate[string](p, `template => document.querySelector("[name=template]").value = template`, template)
	p.enter(`[name="title"]`, title+kb.Enter)
	p.see(".cm-content", title)
}

// importQuestions ends on the course's page. The quiz is named after the file.
func (p *page) importQuestions(course, name, content string) {
	p.t.Helper()
	p.do(chromedp.Navigate(p.url + "/author/" + course + "/transfer"))
	p.chooseFile("#import-questions input", name, content)
	p.click("#import-questions button")
	p.see("#summary", "new")
	p.screenshot("studio-import")
	p.click("#confirm")
	p.see(".files", "Quiz")
}

// publishCourse is for any of a course's pages.
func (p *page) publishCourse() {
	p.t.Helper()
	p.click("#publish")
	p.see("#proof h2", "Published")
}

func (p *page) seeInPreview(selector, text string) {
	p.t.Helper()
	p.until(fmt.Sprintf("the preview's %s shows %q", selector, text), func() bool {
		return strings.Contains(evaluate[string](p, `s => [...document.querySelector("#preview iframe")?.contentDocument?.querySelectorAll(s) ?? []]
			.map(e => e.textContent).join(" ").replaceAll("\u00a0", " ").trim() + "\n"`, selector), text)
	})
}

func (p *page) runInPreview(command, output string) {
	p.t.Helper()
	p.seeInPreview(".xterm-rows", "$\n")
	evaluate[bool](p, `text => {
		const frame = document.querySelector("#preview iframe"), input = frame.contentDocument.querySelector(".xterm textarea");
		const clipboardData = new DataTransfer();
		clipboardData.setData("text/plain", text);
		input.focus();
		return input.dispatchEvent(new ClipboardEvent("paste", {clipboardData, bubbles: true, cancelable: true}));
	}`, command)
	p.press(kb.Enter)
	p.seeInPreview(".xterm-rows", output)
	p.seeInPreview(".xterm-rows", "$\n")
}

// letPollOvertake holds back the first question about the file after a capture, until the page's regular one is asked or overdue.
func (p *page) letPollOvertake() {
	evaluate[bool](p, `() => {
		const real = fetch;
		let captured = false, release;
		window.fetch = async (url, options) => {
			if (captured && url.includes("/state?")) {
				if (!release) await new Promise(resolve => setTimeout(release = resolve, 3000));
				else window.fetch = real, release();
			}
			const response = await real(url, options);
			captured ||= url.includes("do=capture");
			return response;
		};
		return true;
	}`)
}

func (p *page) becomeInstructor(server *program) {
	db, err := database.Open(p.t.Context(), server.data)
	if err != nil {
		p.t.Fatal(err)
	}
	defer db.Close()
	_, token, err := db.CreateUser(p.t.Context(), "Instructor 1", database.Instructor)
	if err == nil {
		_, err = chromedp.Call(p.ctx, network.SetCookie, network.SetCookieParams{Name: site.SessionCookie, Value: token, URL: p.url})
	}
	if err != nil {
		p.t.Fatal(err)
	}
}

func TestALabIsBuiltByDoing(t *testing.T) {
	server := startProgram(t)
	author := visit(t, server)
	author.becomeInstructor(server)
	course := author.createCourse("Autumn <b>term")
	author.addToCourse(course, "empty-lab.md", "The shop is down")

	t.Log("A mistake shows at its line, and the preview follows the text.")
	author.seeInPreview("#reading", "Find the cause")
	author.replaceInEditor(7, "15", "soon")
	author.see(".findings", "Line 7 expected a whole number")
	author.see(".cm-lintRange", "minutes: soon")
	author.screenshot("studio-mistake")
	author.replaceInEditor(7, "soon", "5")
	author.seeInPreview("#reading", "5 minutes")

	t.Log("They break a cluster, capture it, and mend it.")
	author.click("#layout-preview")
	author.runInPreview("kubectl create deployment shop --image=nginx:9.99", "created")
	author.letPollOvertake()
	author.click("#capture")
	author.click("dialog .danger")
	author.see(".builder", "Record a task")
	author.click("#record")
	author.see(".builder", "Recording")
	author.runInPreview("kubectl set image deployment/shop nginx=nginx:1.27", "image updated")
	author.screenshot("studio-recording")
	author.click("#finish")
	author.see(".task-form label:has(:checked)", "Deployment shop is ready")
	author.enter(`[name="title"]`, "Mend it")
	author.enter(`[name="debrief"]`, "No such tag.")
	author.screenshot("studio-task")
	author.checkAccessible()
	author.click(".task-form .primary")
	author.see(".findings", "passes the proof")
	author.see(".cm-content", "image: nginx:9.99")
	author.seeInPreview(".task[data-done]", "No such tag.")
	author.screenshot("studio-proved")

	author.importQuestions(course, "Week 1.txt", "Which stores objects?\nA. etcd\nB. kubelet\nANSWER: A\n\nNo key here?\nA. Yes\nB. No\n")
	author.screenshot("studio-contents")
	author.checkAccessible()
	author.publishCourse()
	author.screenshot("studio-published")
	for _, path := range []string{"", "/" + course + "/copy", "/" + course + "/versions", "/" + course + "/versions/1", "/" + course + "/transfer", "/" + course + "/settings"} {
		author.do(chromedp.Navigate(author.url + "/author" + path))
		author.screenshot("studio-page-" + filepath.Base(path))
		author.checkAccessible()
	}
	author.do(chromedp.Navigate(author.url + "/lessons/" + course + ".the-shop-is-down"))
	author.see(".task .missing", "Deployment shop is not ready yet")
}
