package values

import (
	"archive/zip"
	"bytes"
	"crypto/sha256"
	"fmt"
	"image"
	"image/color"
	"image/gif"
	"image/jpeg"
	"image/png"
	"io"
)

// contents make a small, valid file of each type. The label is in each, so
// that a site which refuses duplicates takes the next run's file too.
var contents = map[string]func(label string) []byte{
	"txt":  text("This file was made by AutoQA: %s\n"),
	"csv":  text("name,email\n%[1]s,%[1]s@example.com\n"),
	"json": text("{\"name\": %q}\n"),
	"svg":  text(`<svg xmlns="http://www.w3.org/2000/svg" width="256" height="256"><rect width="256" height="256" fill="#dbeafe"/><text x="16" y="132" font-size="20">%s</text></svg>` + "\n"),
	"png":  picture(png.Encode),
	"jpg":  picture(encodeJPEG),
	"jpeg": picture(encodeJPEG),
	"gif":  picture(func(w io.Writer, m image.Image) error { return gif.Encode(w, m, nil) }),
	"pdf":  pdf,
	"zip":  archive,
}

func text(format string) func(string) []byte {
	return func(label string) []byte { return fmt.Appendf(nil, format, label) }
}

func encodeJPEG(w io.Writer, m image.Image) error { return jpeg.Encode(w, m, nil) }

// picture draws the label's hash as a grid of tiles.
func picture(encode func(io.Writer, image.Image) error) func(string) []byte {
	const side, tile = 256, 32
	return func(label string) []byte {
		sum := sha256.Sum256([]byte(label))
		m := image.NewPaletted(image.Rect(0, 0, side, side), color.Palette{color.RGBA{219, 234, 254, 255}, color.RGBA{37, 99, 235, 255}})
		for i := range m.Pix {
			m.Pix[i] = sum[i/side/tile] >> (i % side / tile) & 1
		}
		var out bytes.Buffer
		_ = encode(&out, m) // a buffer takes any write
		return out.Bytes()
	}
}

func archive(label string) []byte {
	var out bytes.Buffer // takes any write
	w := zip.NewWriter(&out)
	file, _ := w.Create(label + ".txt")
	fmt.Fprintln(file, label)
	_ = w.Close()
	return out.Bytes()
}

// pdf is one page with the label on it.
func pdf(label string) []byte {
	drawing := fmt.Sprintf("BT /F1 24 Tf 72 720 Td (%s) Tj ET", label)
	objects := []string{
		"<< /Type /Catalog /Pages 2 0 R >>",
		"<< /Type /Pages /Kids [3 0 R] /Count 1 >>",
		"<< /Type /Page /Parent 2 0 R /MediaBox [0 0 612 792] /Contents 4 0 R /Resources << /Font << /F1 5 0 R >> >> >>",
		fmt.Sprintf("<< /Length %d >>\nstream\n%s\nendstream", len(drawing), drawing),
		"<< /Type /Font /Subtype /Type1 /BaseFont /Helvetica >>",
	}
	out := []byte("%PDF-1.4\n")
	index := fmt.Sprintf("xref\n0 %d\n0000000000 65535 f \n", len(objects)+1)
	for i, object := range objects {
		index += fmt.Sprintf("%010d 00000 n \n", len(out))
		out = fmt.Appendf(out, "%d 0 obj\n%s\nendobj\n", i+1, object)
	}
	return fmt.Appendf(out, "%strailer\n<< /Size %d /Root 1 0 R >>\nstartxref\n%d\n%%%%EOF\n", index, len(objects)+1, len(out))
}
