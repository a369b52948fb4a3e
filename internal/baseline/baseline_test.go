package baseline

import (
	"image"
	"image/color"
	"image/draw"
	"testing"
	"testing/fstest"
)

// picture is white, but for a grey dot at 5,5.
func picture(t *testing.T, height int, dot uint8, masks ...image.Rectangle) Shot {
	t.Helper()
	drawn := Shot{image.NewNRGBA(image.Rect(0, 0, 10, height))}
	draw.Draw(drawn.NRGBA, drawn.Rect, image.White, image.Point{}, draw.Src)
	drawn.Set(5, 5, color.Gray{Y: dot})
	shot, err := Decode(drawn.PNG(), masks...)
	if err == nil {
		shot, err = Decode(shot.PNG())
	}
	if err != nil {
		t.Fatal(err)
	}
	return shot
}

func TestCompare(t *testing.T) {
	dot := image.Rect(4, 4, 6, 6)
	for _, c := range []struct {
		before, after Shot
		want          string
	}{
		{picture(t, 10, 100), picture(t, 10, 100+tolerance), "0 of 100 pixels changed"},
		{picture(t, 10, 100), picture(t, 10, 101+tolerance), "1 of 100 pixels changed"},
		{picture(t, 10, 0, dot), picture(t, 10, 255), "0 of 96 pixels changed"},
		{picture(t, 10, 0), picture(t, 10, 255, dot), "0 of 96 pixels changed"},
		{picture(t, 10, 0), picture(t, 12, 0), "it is 10×12 pixels, and was 10×10"},
	} {
		if d := Compare(c.before, c.after); d.String() != c.want || (d.Changed == 0) != (c.want[0] == '0') {
			t.Errorf("got %s (%d), want %s", d, d.Changed, c.want)
		}
	}
}

func TestShelfPrefersThisPlatformAndStaysInItsFolder(t *testing.T) {
	shelf := NewShelf(".", "qa")
	shelf.Use(fstest.MapFS{"qa/baselines/a.aix.png": {Data: []byte("other")}, "qa/baselines/a." + Platform() + ".png": {Data: []byte("own")}})
	if got, err := shelf.Get("a"); err != nil || string(got.Data) != "own" || got.Platform != Platform() {
		t.Errorf("got %+v, %v", got, err)
	}
	if _, err := shelf.Get("../a"); err == nil {
		t.Error("a name outside the folder was taken")
	}
}
