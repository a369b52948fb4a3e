// Package webm puts encoded VP8 frames into a file that browsers play.
package webm

import (
	"encoding/binary"
	"math"
	"slices"
)

// Frame is one encoded picture.
type Frame struct {
	// At is when it is shown, in milliseconds from the start.
	At   int
	Key  bool
	Data []byte
}

// The ids of the Matroska elements in use.
const (
	header, docType                           = "\x1a\x45\xdf\xa3", "\x42\x82"
	segment                                   = "\x18\x53\x80\x67"
	info, timeScale, duration, muxer, writer  = "\x15\x49\xa9\x66", "\x2a\xd7\xb1", "\x44\x89", "\x4d\x80", "\x57\x41"
	tracks, track, trackNumber, trackID, kind = "\x16\x54\xae\x6b", "\xae", "\xd7", "\x73\xc5", "\x83"
	codec, video, pixelWidth, pixelHeight     = "\x86", "\xe0", "\xb0", "\xba"
	cluster, timestamp, block                 = "\x1f\x43\xb6\x75", "\xe7", "\xa3"
)

// File returns a WebM file of frames, which must be in order and begin with a key frame. It ends at the last.
func File(width, height int, frames []Frame) []byte {
	const nanosecondsPerTick, videoKind = 1e6, 1
	end := binary.BigEndian.AppendUint64(nil, math.Float64bits(float64(frames[len(frames)-1].At+1)))
	parts := [][]byte{
		element(info, number(timeScale, nanosecondsPerTick), element(duration, end), element(muxer, []byte("AutoQA")), element(writer, []byte("AutoQA"))),
		element(tracks, element(track,
			number(trackNumber, 1), number(trackID, 1), number(kind, videoKind), element(codec, []byte("V_VP8")),
			element(video, number(pixelWidth, width), number(pixelHeight, height)))),
	}
	for _, frame := range frames {
		parts = append(parts, frame.cluster())
	}
	return append(element(header, element(docType, []byte("webm"))), element(segment, parts...)...)
}

// cluster holds the frame alone, so that its offset in time is always zero.
func (f Frame) cluster() []byte {
	const firstTrack, keyFlag = 0x81, 0x80
	prefix := []byte{firstTrack, 0, 0, 0}
	if f.Key {
		prefix[3] = keyFlag
	}
	return element(cluster, number(timestamp, f.At), element(block, prefix, f.Data))
}

func element(id string, content ...[]byte) []byte {
	const eightByteSize = 1 << 56
	body := slices.Concat(content...)
	return append(binary.BigEndian.AppendUint64([]byte(id), eightByteSize|uint64(len(body))), body...)
}

func number(id string, n int) []byte {
	return element(id, binary.BigEndian.AppendUint64(nil, uint64(max(n, 0))))
}
