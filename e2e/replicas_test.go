package e2e

import (
	"net"
	"sync/atomic"
	"testing"

	"github.com/chromedp/chromedp"

	"glassplane/server/database/databasetest"
)

// gate passes bytes on until its generation ends, and then swallows them without closing anything.
type gate struct{ generation atomic.Int32 }

func (g *gate) pass(to, from net.Conn) {
	generation := g.generation.Load()
	for buffer := make([]byte, 32<<10); ; {
		n, err := from.Read(buffer)
		if g.generation.Load() == generation {
			if _, _ = to.Write(buffer[:n]); err != nil {
				_ = to.Close()
			}
		}
		if err != nil {
			return
		}
	}
}

func TestAPageSaysWhatIsUnsavedAndLeavesASilentReplica(t *testing.T) {
	var database, network gate
	var away atomic.Bool
	where := databasetest.Through(t, databasetest.Postgres(t), func(to, from net.Conn) {
		if away.Load() {
			_ = to.Close()
		}
		database.pass(to, from)
	})
	replica := startProgram(t, "--database", where, "--replica-addr", "127.0.0.1:1", "--replica-timeout", "4s")

	front, err := net.Listen("tcp", "127.0.0.1:0")
	if err != nil {
		t.Fatal(err)
	}
	defer front.Close()
	go func() {
		for browser, err := front.Accept(); err == nil; browser, err = front.Accept() {
			if server, err := net.Dial("tcp", replica.addr); err == nil {
				go network.pass(server, browser)
				go network.pass(browser, server)
			}
		}
	}()
	p := visit(t, &program{addr: front.Addr().String()})
	p.run("kubectl create configmap before", "created")

	away.Store(true)
	database.generation.Add(1)
	p.run("kubectl create configmap meanwhile", "created")
	p.click("#view-objects")
	p.see("#map [role=alert]", "not saved yet")
	p.screenshot("database-away")
	away.Store(false)
	p.count("#map [role=alert]", 0)
	p.see("#view", "meanwhile")

	network.generation.Add(1)
	p.run("kubectl get configmaps -o name | xargs", "configmap/before configmap/kube-root-ca.crt configmap/meanwhile")

	t.Log("An answer waits in the page until the database has it.")
	student := visit(t, replica)
	student.do(chromedp.Navigate(student.url + "/exams"))
	student.click(`form[action="/exams"] button`)
	student.see("#clock", "89:")
	away.Store(true)
	database.generation.Add(1)
	student.press("a")
	student.see("#saving", "1 to send, kept on this device")
	student.screenshot("mock-database-away")
	away.Store(false)
	student.see("#saving", "Saved as you go")
	student.do(chromedp.Navigate(student.url + "/exams"))
	student.see(".callout", "1 of 60 answered")
}
