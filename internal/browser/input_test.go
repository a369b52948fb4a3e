package browser

import (
	"bytes"
	"image"
	"image/color"
	_ "image/jpeg"
	_ "image/png"
	"os"
	"path/filepath"
	"testing"
)

func TestMouse(t *testing.T) {
	v := visit(t, serve(t, routes{"/": `<button>x</button><script>
		const seen = [];
		for (const kind of ['mouseover', 'click', 'dblclick', 'contextmenu'])
			document.querySelector('button').addEventListener(kind, e => { e.preventDefault(); seen.push(e.isTrusted && kind) });
	</script>`}))
	at := v.centre("button")
	must(t, v.Move(v.ctx, at))
	v.want("seen.join()", "mouseover")
	must(t, v.Click(v.ctx, at, "left", 2))
	must(t, v.Click(v.ctx, at, "right", 1))
	v.want("seen.join()", "mouseover,click,click,dblclick,contextmenu")
}

func TestKeyboard(t *testing.T) {
	v := visit(t, serve(t, routes{"/": `<textarea></textarea><script>
		const box = document.querySelector('textarea');
		let last;
		onkeydown = e => last = [e.key, e.code, e.keyCode, e.ctrlKey, e.shiftKey].join();
	</script>`}))
	v.click("textarea")
	must(t, v.Type(v.ctx, "Hé +1!\r\n日本😀\t."))
	v.want("box.value", "Hé +1!\n日本😀\t.")
	for _, all := range []string{"Control+A", "Meta+a"} {
		must(t, v.Press(v.ctx, all))
		must(t, v.Insert(v.ctx, "abc"))
		must(t, v.Press(v.ctx, "Backspace"))
		v.want("box.value", "ab")
	}
	for name, want := range map[string]string{
		"a": "a,KeyA,65,false,false", "?": "?,Slash,191,false,true", "Shift+a": "A,KeyA,65,false,true", "F2": "F2,F2,113,false,false",
		"Control+Shift+J": "J,KeyJ,74,true,true", "Control+K": "k,KeyK,75,true,false", "Control++": "+,Equal,187,true,true", "Space": " ,Space,32,false,false",
	} {
		must(t, v.Press(v.ctx, name))
		equal(t, name, v.eval("last"), any(want))
	}
	for _, name := range []string{"", "Submit", "a+b", "Control+", "Control+Nothing"} {
		if v.Press(v.ctx, name) == nil {
			t.Errorf("%q was taken for a key", name)
		}
	}
}

func TestDrag(t *testing.T) {
	const boxes = `<style>div { width: 80px; height: 80px; margin: 60px; border: solid; user-select: none }</style><div id=a>a</div><div id=b>b</div>`
	for kind, script := range map[string]string{
		"pointer": `a.onpointerdown = e => a.setPointerCapture(e.pointerId); a.onpointermove = e => lifted ||= e.buttons == 1;
			a.onpointerup = e => dropped = document.elementFromPoint(e.x, e.y).id`,
		"mouse": `a.onmousedown = () => { onmousemove = e => lifted ||= e.buttons == 1; onmouseup = e => dropped = e.target.id }`,
		"native": `a.draggable = true; a.ondragstart = e => { lifted = true; e.dataTransfer.setData('text/x', 'b') };
			b.ondragover = e => e.preventDefault(); b.ondrop = e => dropped = e.dataTransfer.getData('text/x')`,
	} {
		t.Run(kind, func(t *testing.T) {
			v := visit(t, serve(t, routes{"/": boxes + "<script>let lifted = false, dropped, clicked; onclick = e => clicked = e.target.id;" + script + "</script>"}))
			must(t, v.Drag(v.ctx, v.centre("#a"), func() (Point, error) {
				v.want("lifted", true)
				return v.centre("#b"), nil
			}))
			v.want("dropped", "b")
			v.click("#b")
			v.want("clicked", "b")
		})
	}
}

func TestUpload(t *testing.T) {
	path := filepath.Join(t.TempDir(), "note.txt")
	must(t, os.WriteFile(path, []byte("hello"), 0o600))
	v := visit(t, serve(t, routes{"/": `<input type=file id=direct hidden><button onclick="loose.click()">x</button>
		<script>const loose = Object.assign(document.createElement('input'), {type: 'file'})</script>`}))
	must(t, v.SetFiles(v.ctx, "", "eval", []string{path}, "direct"))
	v.want("direct.files[0].text()", "hello")
	if v.SetFiles(v.ctx, "", "eval", []string{path + ".missing"}, "direct") == nil {
		t.Error("a missing file was uploaded")
	}
	v.click("button")
	v.waitFor("the chooser", v.ChooserOpen)
	must(t, v.ChooseFiles(v.ctx, []string{path}))
	v.want("loose.files[0].name", "note.txt")
	equal(t, "chooser open", v.ChooserOpen(), false)
}

func TestScreenshot(t *testing.T) {
	v := visit(t, serve(t, routes{"/": `<body style="margin: 0"><div style="height: 1000px; background: #000"></div><div style="height: 1000px"></div>`}))
	v.eval("scrollTo(0, 900)")
	for name, c := range map[string]struct {
		options ScreenshotOptions
		size    image.Point
		dark    bool
	}{
		"viewport":   {ScreenshotOptions{}, image.Pt(1280, 720), true},
		"clip":       {ScreenshotOptions{Format: "png", Clip: &Rect{10, 110, 50, 40}}, image.Pt(50, 40), false},
		"above view": {ScreenshotOptions{Format: "png", Clip: &Rect{0, -500, 50, 40}}, image.Pt(50, 40), true},
		"full page":  {ScreenshotOptions{FullPage: true}, image.Pt(1280, 2000), true},
	} {
		data, err := v.Screenshot(v.ctx, c.options)
		must(t, err)
		picture, format, err := image.Decode(bytes.NewReader(data))
		must(t, err)
		dark := color.GrayModel.Convert(picture.At(5, 5)).(color.Gray).Y < 50
		equal(t, name, []any{picture.Bounds().Size(), dark, format == "png"}, []any{c.size, c.dark, c.options.Format == "png"})
	}
	v.want("[scrollY, innerHeight]", []any{900.0, 720.0})
}

func TestResize(t *testing.T) {
	v := visit(t, serve(t, routes{"/": `<meta name=viewport content="width=device-width"><button onclick="window.hit = true">x</button>`}))
	must(t, v.Resize(v.ctx, 390, 844, true))
	v.click("button")
	v.want("[innerWidth, innerHeight, navigator.maxTouchPoints, hit]", []any{390.0, 844.0, 1.0, true})
	must(t, v.Resize(v.ctx, 1920, 1080, false))
	v.want("[innerWidth, innerHeight, navigator.maxTouchPoints]", []any{1920.0, 1080.0, 0.0})
}
