package browser

import (
	"context"
	"net/http"
	"time"

	"github.com/org/autoqa/internal/browser/cdp"
)

// SetCookie stores a cookie as if a response from url had set it.
func (s *Session) SetCookie(ctx context.Context, url string, cookie *http.Cookie) error {
	t, err := s.tab()
	if err != nil {
		return err
	}
	params := cdp.Params{"url": url, "name": cookie.Name, "value": cookie.Value, "secure": cookie.Secure, "httpOnly": cookie.HttpOnly}
	for key, value := range map[string]string{"domain": cookie.Domain, "path": cookie.Path} {
		if value != "" {
			params[key] = value
		}
	}
	for name, mode := range sameSiteModes {
		if mode == cookie.SameSite {
			params["sameSite"] = name
		}
	}
	if cookie.MaxAge != 0 {
		params["expires"] = time.Now().Unix() + int64(cookie.MaxAge)
	} else if !cookie.Expires.IsZero() {
		params["expires"] = max(1, cookie.Expires.Unix())
	}
	return t.Send("Network.setCookie", params).Wait(ctx, nil)
}
