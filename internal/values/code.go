package values

import (
	"context"
	"encoding/base32"
	"errors"
	"strings"
	"sync"
	"time"

	"github.com/pquerna/otp"
	"github.com/pquerna/otp/totp"
)

// leastLife is how long a code must still hold, to be typed and sent in time.
const leastLife = 2 * time.Second

// windows records, for each secret, the last time window whose code was given
// out in this process. Sites refuse a code twice, and may lock the account.
var windows = struct {
	sync.Mutex
	last map[string]time.Time
}{last: map[string]time.Time{}}

func (s *Store) code(ctx context.Context, account string) (string, error) {
	setting, err := s.credential(account, "totp", s.config.Accounts[account].TOTP)
	if err != nil {
		return "", err
	}
	seed, options, err := readSeed(setting)
	if err != nil {
		return "", blocked("the account's totp setting is not a secret for one-time codes; give the Base32 key or the otpauth:// address that the site showed")
	}
	window := reserve(seed, time.Duration(options.Period)*time.Second)
	select {
	case <-time.After(time.Until(window)):
	case <-ctx.Done():
		return "", context.Cause(ctx)
	}
	code, err := totp.GenerateCodeCustom(seed, window, options)
	s.masker.Add(code)
	return code, err
}

// readSeed takes a key as sites show it, in groups, or the address in a QR code.
func readSeed(setting string) (string, totp.ValidateOpts, error) {
	options := totp.ValidateOpts{Period: 30, Digits: otp.DigitsSix}
	if key, err := otp.NewKeyFromURL(setting); err == nil && strings.HasPrefix(setting, "otpauth:") {
		setting, options = key.Secret(), totp.ValidateOpts{Period: uint(key.Period()), Digits: key.Digits(), Algorithm: key.Algorithm()}
	}
	seed := strings.ToUpper(strings.NewReplacer(" ", "", "-", "", "=", "").Replace(setting))
	if seed == "" || options.Period == 0 {
		return "", options, errors.New("no key or no period")
	}
	_, err := base32.StdEncoding.WithPadding(base32.NoPadding).DecodeString(seed)
	return seed, options, err
}

// reserve returns the start of the first window that is unused and not about to end.
func reserve(seed string, period time.Duration) time.Time {
	windows.Lock()
	defer windows.Unlock()
	now := time.Now().Add(leastLife).Unix()
	window := time.Unix(now-now%int64(period.Seconds()), 0)
	if last := windows.last[seed]; !window.After(last) {
		window = last.Add(period)
	}
	windows.last[seed] = window
	return window
}
