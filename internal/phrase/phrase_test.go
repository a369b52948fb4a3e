package phrase

import "testing"

func TestWording(t *testing.T) {
	for _, test := range []struct{ got, want string }{
		{Count(1, "step"), "1 step"},
		{Count(0, "step"), "0 steps"},
		{Count(1_002_030, "token"), "1,002,030 tokens"},
		{Duration(0.0404), "40 ms"},
		{Duration(0.9999), "1.0 s"},
		{Duration(59.99), "1 min 0 s"},
		{Duration(185), "3 min 5 s"},
		{Printable("a\x1b[2J\r\n\tb\u202e\xff"), "a[2J\n\tb\ufffd"},
		{Line(" a\n\n b\u00a0c "), "a b c"},
		{Clip("short", 5), "short"},
		{Clip("日本語です", 8), "日…"},
		{Join(", ", "", "a", "", "b"), "a, b"},
	} {
		if test.got != test.want {
			t.Errorf("got %q, want %q", test.got, test.want)
		}
	}
}
