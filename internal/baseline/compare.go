package baseline

import (
	"bytes"
	"fmt"
	"image"
	"image/color"
	"image/draw"
	"image/png"

	"github.com/org/autoqa/internal/phrase"
)

// tolerance is by how much a colour's channel may differ, which covers the rounding in smoothed edges.
const tolerance = 8

// mostPixels bounds the memory that one picture can take.
const mostPixels = 64 << 20

// Shot is a decoded picture. What is masked in it is transparent, so a baseline holds its own masks.
type Shot struct{ *image.NRGBA }

// Decode reads a PNG, and masks the areas.
func Decode(data []byte, masks ...image.Rectangle) (Shot, error) {
	if size, err := png.DecodeConfig(bytes.NewReader(data)); err == nil && size.Width*size.Height > mostPixels {
		return Shot{}, fmt.Errorf("%d×%d pixels are too many to compare", size.Width, size.Height)
	}
	decoded, err := png.Decode(bytes.NewReader(data))
	if err != nil {
		return Shot{}, err
	}
	shot := Shot{image.NewNRGBA(decoded.Bounds())}
	draw.Draw(shot.NRGBA, shot.Rect, decoded, image.Point{}, draw.Src)
	for _, mask := range masks {
		draw.Draw(shot.NRGBA, mask, image.Transparent, image.Point{}, draw.Src)
	}
	return shot, nil
}

// PNG encodes the shot.
func (s Shot) PNG() []byte {
	var data bytes.Buffer
	_ = png.Encode(&data, s.NRGBA) // a buffer takes everything
	return data.Bytes()
}

// Difference is how one shot differs from another.
type Difference struct {
	before, after Shot
	// Changed counts the pixels that differ, of those Compared, which are masked in neither.
	Changed, Compared int
}

// Compare finds the pixels that differ. One that only one of the shots has is such a pixel.
func Compare(before, after Shot) Difference {
	d := Difference{before: before, after: after}
	d.each(func(_, _ int, changed bool) {
		if d.Compared++; changed {
			d.Changed++
		}
	})
	return d
}

func (d Difference) each(visit func(x, y int, changed bool)) {
	whole, shared := d.before.Rect.Union(d.after.Rect), d.before.Rect.Intersect(d.after.Rect)
	for y := range whole.Dy() {
		for x := range whole.Dx() {
			switch a, b := d.before.NRGBAAt(x, y), d.after.NRGBAAt(x, y); {
			case !image.Pt(x, y).In(shared):
				visit(x, y, true)
			case a.A != 0 && b.A != 0:
				visit(x, y, apart(a.R, b.R) || apart(a.G, b.G) || apart(a.B, b.B))
			}
		}
	}
}

func apart(a, b uint8) bool { return max(a, b)-min(a, b) > tolerance }

func (d Difference) String() string {
	if was, is := d.before.Rect.Size(), d.after.Rect.Size(); was != is {
		return fmt.Sprintf("it is %d×%d pixels, and was %d×%d", is.X, is.Y, was.X, was.Y)
	}
	return fmt.Sprintf("%s of %s changed", phrase.Number(d.Changed), phrase.Count(d.Compared, "pixel"))
}

// Picture shows the changes in red, on the later shot in pale grey.
func (d Difference) Picture() Shot {
	picture := Shot{image.NewNRGBA(d.before.Rect.Union(d.after.Rect))}
	d.each(func(x, y int, changed bool) {
		pixel := d.after.NRGBAAt(x, y)
		pale := uint8(192 + (int(pixel.R)+int(pixel.G)+int(pixel.B))/12) //nolint:gosec // at most 255
		if pixel = (color.NRGBA{pale, pale, pale, 255}); changed {
			pixel = color.NRGBA{224, 0, 48, 255}
		}
		picture.SetNRGBA(x, y, pixel)
	})
	return picture
}
