package spec

import (
	"regexp"
	"testing"
)

func TestPath(t *testing.T) {
	for _, c := range [][3]string{
		{"auth", "login_android", `A/auth/login_android`},
		{"../Up", "_Park a van!", `A/up/park_a_van`},
		{"vendor", "a", `A/vendor_/a`},
		{"COM1", "a", `A/com1_/a`},
		{"café", "登录", `A/cafe_u[0-9a-f]{8}/u[0-9a-f]{8}`},
	} {
		if got := Path("A", c[0], c[1]); !regexp.MustCompile("^" + c[2] + Suffix + "$").MatchString(got) {
			t.Errorf("Path(%q, %q) = %q, want %s", c[0], c[1], got, c[2])
		}
	}
	if Path("A", "a", "登录") == Path("A", "a", "退出") || Path("A", "a", "é") != Path("A", "a", "e\u0301") {
		t.Error("a path must tell names apart, but not two spellings of one letter")
	}
}
