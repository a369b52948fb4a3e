package mailpit

import (
	"fmt"
	"strings"
	"testing"
)

func TestCodes(t *testing.T) {
	for text, want := range map[string]string{
		"Your code is 493817. © 2027 Fleet, 12345 Oslo":    "493817",
		"493817 is your Fleet verification code":           "493817",
		"Use this code to sign in:\n\n493 817\n\nOrder 88": "493817",
		"Enter this to go on.\n\n  *K7Q-2ZP*\n\n2027 Oslo": "K7Q-2ZP",
		"Your code is below, for 10 minutes\r\n0042\r\n":   "0042",
		"Open https://example.com/?code=123456 by 2027":    "",
		"Your PIN is 1111, and your backup code is 2222":   "1111 2222",
	} {
		if got := strings.Join((&Message{Text: text}).Codes(), " "); got != want {
			t.Errorf("%q: got %q, want %q", text, got, want)
		}
	}
}

func TestLinksAndTheirKeys(t *testing.T) {
	m := Message{
		HTML: `<a href="https://example.com/reset/MQ/c9x2-0f3a77b1/?next=/home&amp;utm_source=mail01"><b>Reset</b> password</a><a href="mailto:a@example.com">Us</a>`,
		Text: "Reset ( https://example.com/reset/MQ/c9x2-0f3a77b1/?next=/home&utm_source=mail01 )\nOr confirm at https://example.com/account-confirmation?t=Zk39aa.",
	}
	var got []string
	for _, link := range m.Links() {
		got = append(got, fmt.Sprint(link.Name, link.Tokens()))
	}
	if want := "[Reset password[c9x2-0f3a77b1] Or confirm at[Zk39aa]]"; fmt.Sprint(got) != want {
		t.Errorf("got %v, want %s", got, want)
	}
}
