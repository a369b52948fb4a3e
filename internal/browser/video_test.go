package browser

import (
	"bytes"
	"net/http"
	"testing"
	"time"
)

func TestVideoPlays(t *testing.T) {
	pages := routes{"/": `<body style="background: #f00">`, "/player": `<video src=/film.webm muted></video><script>
		const video = document.querySelector('video');
		const ready = new Promise((done, fail) => { video.onloadeddata = done; video.onerror = () => fail(video.error.message) });
		async function strongestColour(share) {
			await ready;
			await new Promise(done => { video.onseeked = done; video.currentTime = video.duration * share });
			const pen = new OffscreenCanvas(9, 9).getContext('2d');
			pen.drawImage(video, 0, 0, 9, 9);
			const [red, , blue] = pen.getImageData(4, 4, 1, 1).data;
			return red > blue ? 'red' : 'blue';
		}</script>`}
	site := serve(t, pages)
	v := newVisitor(t, shared, SessionOptions{Video: true})
	v.open(site)
	v.eval("document.body.animate({background: ['#f00', '#c00']}, {duration: 300, iterations: Infinity}); 0")
	v.waitFor("three stills", func() (enough bool) {
		v.locked(func() { enough = len(v.film.stills) >= 3 })
		return enough
	})
	v.eval("document.getAnimations()[0].cancel(); document.body.style.background = '#00f'")
	data, format, err := v.Video(v.ctx)
	must(t, err)
	equal(t, "format", format, "webm")

	player := serve(t, routes{"/": pages["/player"], "/film.webm": func(w http.ResponseWriter, r *http.Request) {
		http.ServeContent(w, r, "film.webm", time.Time{}, bytes.NewReader(data))
	}})
	v = visit(t, player)
	v.want("strongestColour(0.95)", "blue")
	v.want("strongestColour(0)", "red")
	v.want("[video.videoWidth, video.videoHeight, video.duration > 1]", []any{1280.0, 720.0, true})
}

func TestLongFilmIsThinned(t *testing.T) {
	var f film
	const length = time.Hour
	for at := time.Duration(0); at <= length; at += 50 * time.Millisecond {
		f.add([]byte(at.String()), time.Unix(0, 0).Add(at))
	}
	if n := len(f.stills); n < mostStills/2 || n > mostStills {
		t.Errorf("%d stills are kept", n)
	}
	equal(t, "last still", string(f.stills[len(f.stills)-1].JPEG), length.String())
}
