package viewer

import (
	"context"
	"flag"
	"fmt"
	"net/url"
	"os"
	"os/exec"
	"path/filepath"
	"slices"
	"strings"
	"sync"
	"testing"

	"github.com/chromedp/cdproto/log"
	"github.com/chromedp/cdproto/network"
	"github.com/chromedp/cdproto/runtime"
	"github.com/chromedp/chromedp"
	"github.com/chromedp/chromedp/kb"

	"example.com/turnstile/model"
)

var picture = flag.Bool("picture", false, "write docs/img/d4.png afresh")

// browser is one tab of a headless Chromium. Anything on its console, and any request but the one
// for the page, fails the test.
type browser struct {
	ctx context.Context
	*testing.T

	lock           sync.Mutex
	said, requests []string
}

func startBrowser(t *testing.T) *browser {
	names := []string{"chromium", "chromium-browser", "google-chrome"}
	i := slices.IndexFunc(names, func(name string) bool { _, err := exec.LookPath(name); return err == nil })
	if i < 0 {
		t.Skipf("none of %v is on PATH", names)
	}
	options := append(chromedp.DefaultExecAllocatorOptions[:], chromedp.ExecPath(names[i]), chromedp.DisableGPU,
		chromedp.Flag("disable-quic", true), chromedp.Flag("disable-component-update", true), chromedp.Flag("no-sandbox", os.Geteuid() == 0))
	ctx, stop := chromedp.NewExecAllocator(t.Context(), options...)
	t.Cleanup(stop)
	ctx, closeTab := chromedp.NewContext(ctx)
	t.Cleanup(closeTab)
	b := &browser{ctx: ctx, T: t}
	b.must(chromedp.Listen(ctx, b.hear))
	b.must(chromedp.Do(ctx, chromedp.EmulateViewport(1280, 800)))
	return b
}

func (b *browser) hear(event any) {
	b.lock.Lock()
	defer b.lock.Unlock()
	switch e := event.(type) {
	case *network.EventRequestWillBeSent:
		b.requests = append(b.requests, e.Request.URL)
	case *runtime.EventExceptionThrown:
		b.said = append(b.said, e.ExceptionDetails.Exception.Description)
	case *runtime.EventConsoleAPICalled:
		b.said = append(b.said, fmt.Sprint("console.", e.Type))
	case *log.EventEntryAdded:
		b.said = append(b.said, e.Entry.Text)
	}
}

// heard returns what was said and requested since the last call.
func (b *browser) heard() (said, requests []string) {
	b.lock.Lock()
	defer b.lock.Unlock()
	said, requests, b.said, b.requests = b.said, b.requests, nil, nil
	return said, requests
}

func (b *browser) must(err error) {
	if b.Helper(); err != nil {
		b.Fatal(err)
	}
}

// visit opens a trace's page for a subtest.
func (b *browser) visit(name string, trace *Trace, test func()) {
	parent := b.T
	defer func() { b.T = parent }()
	parent.Run(name, func(t *testing.T) {
		b.T = t
		path := filepath.Join(t.TempDir(), "page.html")
		address := (&url.URL{Scheme: "file", Path: filepath.ToSlash(path)}).String()
		b.must(trace.save(path))
		b.must(chromedp.Do(b.ctx, chromedp.Navigate(address)))
		test()
		if said, requests := b.heard(); len(said) > 0 || !slices.Equal(requests, []string{address}) {
			t.Errorf("the console has %q, and the requests were %q", said, requests)
		}
	})
}

func (b *browser) eval(script string) string {
	b.Helper()
	value, err := chromedp.Run(b.ctx, chromedp.Evaluate[string]("String("+script+")"))
	b.must(err)
	return value
}

func (b *browser) holds(condition string) {
	if b.Helper(); b.eval(condition) != "true" {
		b.Errorf("false: %s", condition)
	}
}

func (b *browser) press(keys string) {
	b.Helper()
	b.must(chromedp.Do(b.ctx, chromedp.KeyEvent(keys)))
}

// shows wants an element to be visible, with each of some texts.
func (b *browser) shows(selector string, texts ...string) {
	b.Helper()
	got := b.eval(fmt.Sprintf("(e => e?.checkVisibility() ? e.innerText : '')(document.querySelector(%q))", selector))
	for _, text := range texts {
		if !strings.Contains(got, text) {
			b.Errorf("%s shows %q, want %q", selector, got, text)
		}
	}
}

// painted is a condition: a stage has pixels of a colour, which is named as in glyphs.js.
func painted(stage, colour string) string {
	return fmt.Sprintf(`(canvas => {
		const copy = new OffscreenCanvas(canvas.width, canvas.height).getContext("2d");
		copy.drawImage(canvas, 0, 0);
		copy.fillStyle = %s;
		copy.fillRect(0, 0, 1, 1);
		const pixels = new Uint32Array(copy.getImageData(0, 0, canvas.width, canvas.height).data.buffer);
		return pixels.includes(pixels[0], 1);
	})(document.querySelector("#%s canvas"))`, colour, stage)
}

func TestPagesInABrowser(t *testing.T) {
	b := startBrowser(t)

	b.visit("D4 opens at its violation and steps by keyboard", record(t, load(t, "D4")), func() {
		b.shows("#verdict", "some-order", "Lemma B.3", "none of the 6 orders", load(t, "D4").Note)
		b.shows("#order .differs", "granted", "rejected")
		b.shows("#execution .whiteboard", "a reject package", "static permits: 1")
		b.holds(`$("ties").children.length === 3 && differing.join() === "0"`)
		if *picture {
			b.must(chromedp.Do(b.ctx, chromedp.EmulateViewport(1500, 860, chromedp.EmulateScale(1.25)), chromedp.Reload()))
			png, err := chromedp.Run(b.ctx, chromedp.CaptureScreenshot())
			b.must(err)
			b.must(os.WriteFile("../../docs/img/d4.png", png, 0o644))
			b.SkipNow()
		}
		b.press(kb.Home + kb.ArrowRight + kb.ArrowRight + kb.ArrowRight + kb.ArrowLeft)
		b.shows("#position", "Step 2 of 12")
		b.shows("#spacetime .now", "1 → 0: agent 0 climbs")
		b.shows("#execution .whiteboard", "Node 0", "locked by agent 0")
		b.press(kb.ArrowDown + "]]")
		b.shows("#order .now", "request 0")
		b.shows("#sequential .whiteboard", "Node 1", "static permits: 2")
		b.press("vv")
		b.shows("#claim", "serializable")
		b.shows("#order .now", "request 1")
		b.press("?")
		b.shows("#help", "3 requests")
	})

	b.visit("an answer out of sight keeps its tie", record(t, load(t, "D4")), func() {
		b.eval(`stepRows.first = 8, draw()`)
		b.holds(`!stepRows.rows.has(7) && $("ties").querySelectorAll("[stroke-dasharray='2 4']").length === 3`)
	})

	b.visit("domains are drawn on the serial order alone", record(t, load(t, "D5")), func() {
		b.holds(painted("sequential", "DOMAINS[0]") + " && !" + painted("execution", "DOMAINS[0]"))
		b.press(kb.ArrowUp)
		b.holds("!" + painted("sequential", "DOMAINS[0]"))
		place, err := chromedp.Run(b.ctx, chromedp.Evaluate[[2]float64](
			`(box => [box.x + camera.at(3)[0], box.y + camera.at(3)[1]])(document.querySelector("canvas").getBoundingClientRect())`))
		b.must(err)
		b.must(chromedp.Do(b.ctx, chromedp.MouseClickXY(place[0], place[1]), chromedp.Click(chromedp.CSS("#order .differs"))))
		b.shows("#sequential .whiteboard", "Node 3", "a level-0 package")
	})

	b.visit("a sequential run takes a request a step", record(t, load(t, "S4")), func() {
		b.shows("#order .now", "domain-path")
		b.press(kb.ArrowLeft)
		b.shows("#position", "Request 1 of 2")
		b.holds(`!$("spacetime").checkVisibility()`)
	})

	const markup = "</script><b>"
	for _, protocol := range []string{"mega-merger", "yo-yo"} {
		g := &model.Graph{Nodes: 3, Names: []string{markup, "<!--", `"&amp;`}, Edges: []model.Edge{{A: 0, B: 1, Weight: 1}, {A: 1, B: 2, Weight: 2}}}
		b.visit("names stay text in "+protocol, record(t, &model.Counterexample{Note: markup, Run: model.Run{Protocol: protocol, Graph: g}}), func() {
			b.press(kb.End + "]")
			b.shows("header", markup, "<!--", `"&amp;`)
			b.shows("#verdict", markup)
			b.shows("#spacetime ol", markup+" is the leader")
			b.shows("#execution .whiteboard", "Node "+markup, "done")
			b.holds(`document.querySelectorAll("b").length === 2 && ` + painted("execution", "GOLD"))
		})
	}

	b.visit("a protocol that describes nothing", record(t, load(t, "D5"), undescribed), func() {
		b.press("p")
		b.shows("#spacetime .now", "granted")
		b.holds(`spacetime.querySelectorAll("svg circle").length > 5 && ` + painted("execution", "INK"))
	})

	large := record(t, onPath(1000, 200))
	b.visit("1,000 nodes and 10,000 steps", large, func() {
		b.holds("lastStep >= 10000")
		b.press(kb.End + kb.PageUp + "+")
		b.shows("#spacetime .now .time", fmt.Sprint(len(large.Steps)-101))
		b.holds(`document.querySelectorAll("*").length < 1000`)
		b.press("o")
		b.holds(`document.querySelectorAll("*").length < 1000 && ` + painted("execution", "GOLD"))
	})

	b.visit("the watch on the console and the network works", record(t, load(t, "S4")), func() {
		b.must(chromedp.Do(b.ctx, chromedp.Reload()))
		b.eval(`console.error("oops")`)
		b.lock.Lock()
		defer b.lock.Unlock()
		if len(b.said) != 1 || len(b.requests) != 2 {
			b.Fatalf("the console has %q, and the requests were %q", b.said, b.requests)
		}
		b.said, b.requests = nil, b.requests[:1]
	})
}

func TestTheCommandLinksNoBrowserDriver(t *testing.T) {
	imports, err := exec.Command("go", "list", "-deps", "../../cmd/turnstile").Output()
	if list := string(imports); err != nil || !strings.Contains(list, "properties/viewer") || strings.Contains(list, "chromedp") {
		t.Errorf("go list: %v\n%s", err, list)
	}
}
