package values

import (
	"net/http"
	"os"
	"path/filepath"
	"regexp"
	"strings"
	"testing"
	"testing/synctest"
	"time"

	"github.com/pquerna/otp/totp"

	"github.com/org/autoqa/config"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/secret"
	"github.com/org/autoqa/internal/spec"
)

func newStore(t *testing.T) *Store {
	s := New(&config.Config{
		Dir: t.TempDir(), FixturesDirectory: "fixtures", Secrets: map[string]string{"pin": ""}, Data: map[string]string{"zip": "0150"},
		Accounts: map[string]config.Account{"admin": {Email: "root", TOTP: "mfrg gzdf mztw q2lk"}},
	}, secret.NewMasker())
	t.Cleanup(s.Close)
	return s
}

func resolved(t *testing.T, s *Store, v spec.Value) string {
	t.Helper()
	text, err := s.Resolve(t.Context(), v)
	if err != nil {
		t.Fatal(err)
	}
	return text
}

func TestResolve(t *testing.T) {
	s := newStore(t)
	s.Remember("Total", "12")
	if got := resolved(t, s, spec.EmailOf.Ref("Admin")+" "+spec.Data.Ref("zip")+spec.Remembered.Ref("total")); got != "root 015012" {
		t.Errorf("got %q", got)
	}
	for v, want := range map[spec.Value]string{
		spec.Password: "STAGING_PASSWORD", spec.EmailOf.Ref("guest"): "one of admin", spec.Secret.Ref("pin"): "has no value",
		spec.Data.Ref("city"): "under data", spec.Remembered.Ref("x"): "nothing was remembered", spec.MadeUp.Ref("poem", ""): "cannot be made up",
	} {
		if _, err := s.Resolve(t.Context(), v); result.VerdictOf(err) != result.Blocked || !strings.Contains(err.Error(), want) {
			t.Errorf("%s: got %v, want %q", v.Say(), err, want)
		}
	}
}

func TestMadeUp(t *testing.T) {
	s, next := newStore(t), newStore(t)
	for _, sort := range Sorts {
		if a := resolved(t, s, spec.MadeUp.Ref(sort, "a")); a != resolved(t, s, spec.MadeUp.Ref(sort, "a")) || a == resolved(t, s, spec.MadeUp.Ref(sort, "b")) {
			t.Errorf("%s: one label must give one value, and another label another", sort)
		}
	}
	for sort, shape := range map[string]string{"name": `^Autoqa [A-Za-z]+$`, "email": `^autoqa\.\w+@example\.com$`, "password": `^[A-Z][a-z]\d!.{12}$`} {
		v := spec.MadeUp.Ref(sort, "")
		if got := resolved(t, s, v); !regexp.MustCompile(shape).MatchString(got) || got == resolved(t, next, v) {
			t.Errorf("%s %q is not new, or not like %s", sort, got, shape)
		}
	}
}

func TestMadeUpFiles(t *testing.T) {
	s := newStore(t)
	for extension, want := range map[string]string{"pdf": "application/pdf", "png": "image/png", "jpg": "image/jpeg", "gif": "image/gif", "zip": "application/zip", "csv": "text/plain"} {
		path, err := s.File(spec.MadeUpFile.Ref(extension))
		data, _ := os.ReadFile(path)
		if got := http.DetectContentType(data); err != nil || !strings.HasPrefix(got, want) || filepath.Base(path) != resolved(t, s, spec.MadeUpFile.Ref(extension)) {
			t.Errorf("%s: got %s at %s, %v", extension, got, path, err)
		}
	}
}

func TestFixturesStayInTheirFolder(t *testing.T) {
	s := newStore(t)
	at := s.config.Path
	for _, err := range []error{
		os.Mkdir(at("fixtures"), 0o700), os.WriteFile(at("fixtures/a.csv"), nil, 0o600), os.WriteFile(at("fixtures/.env"), nil, 0o600),
		os.WriteFile(at("outside"), nil, 0o600), os.Symlink("../outside", at("fixtures/link")), os.Symlink(".", at("linked")),
	} {
		if err != nil {
			t.Fatal(err)
		}
	}
	for name, want := range map[string]bool{"a.csv": true, "fixtures/a.csv": true, "../outside": false, at("outside"): false, "link": false, ".env": false, "": false} {
		if _, err := s.File(spec.Literal(name)); (err == nil) != want {
			t.Errorf("%q: got %v", name, err)
		}
	}
	s.config.FixturesDirectory = "linked"
	if path, err := s.File("outside"); err == nil {
		t.Errorf("a linked folder gave %s", path)
	}
}

func TestCodesAreCurrentAndNeverReused(t *testing.T) {
	clear(windows.last)
	synctest.Test(t, func(t *testing.T) {
		previous := ""
		for range 3 {
			s := newStore(t)
			code := resolved(t, s, spec.CodeOf.Ref("admin"))
			if want, _ := totp.GenerateCode("MFRGGZDFMZTWQ2LK", time.Now()); code != want || code == previous || s.masker.Mask(code) == code {
				t.Errorf("got %s after %s, want %s and masked", code, previous, want)
			}
			previous = code
		}
	})
}
