package model

import (
	"cmp"
	"context"
	"errors"
	"fmt"
	"net/http"
	"net/url"
	"regexp"
	"slices"
	"strconv"
	"strings"
	"time"

	openai "github.com/sashabaranov/go-openai"
	"github.com/tidwall/gjson"

	"github.com/org/autoqa/internal/phrase"
)

// longestPause is the most that a provider may ask us to wait before another try.
const longestPause = time.Minute

// errNoChoices is also how an error inside a 200 arrives.
var errNoChoices = errors.New("its reply held no answer")

// fault is a request that failed. Its status is 0 if there was none.
type fault struct {
	status        int
	code, message string
	// silent marks one that was not answered in full in time.
	silent bool
}

func faultOf(err error) fault {
	if errors.Is(err, context.DeadlineExceeded) {
		return fault{message: "it took too long", silent: true}
	}
	if _, endless := errors.AsType[*http.MaxBytesError](err); endless {
		return fault{message: "its reply had no end"}
	}
	if api, ok := errors.AsType[*openai.APIError](err); ok && api.HTTPStatusCode != 0 {
		return fault{status: api.HTTPStatusCode, code: fmt.Sprint(api.Type, " ", api.Code), message: api.Message}
	}
	if other, ok := errors.AsType[*openai.RequestError](err); ok {
		// Gemini wraps its error in an array.
		return fault{status: other.HTTPStatusCode, message: cmp.Or(gjson.GetBytes(other.Body, "0.error.message").String(), string(other.Body))}
	}
	if transport, ok := errors.AsType[*url.Error](err); ok {
		err = transport.Err
	}
	return fault{message: err.Error()}
}

var (
	noCredit    = regexp.MustCompile(`(?i)insufficient_quota|credit.balance|(spend|usage)_limit_exceeded`)
	badKey      = regexp.MustCompile(`(?i)api.key`)
	aboutSchema = regexp.MustCompile(`(?i)response_format|json.?schema|structured output`)
)

func (f fault) isOutOfCredit() bool {
	return f.status == http.StatusPaymentRequired || noCredit.MatchString(f.code+f.message)
}

// isAboutKey allows for Gemini, which answers a bad key with 400.
func (f fault) isAboutKey() bool {
	return f.status == http.StatusUnauthorized || f.status == http.StatusForbidden || f.status == http.StatusBadRequest && badKey.MatchString(f.message)
}

func (f fault) refusesField() bool {
	return f.status == http.StatusBadRequest || f.status == http.StatusUnprocessableEntity
}

func (f fault) isAboutSchema() bool { return f.refusesField() && aboutSchema.MatchString(f.message) }

func (f fault) isAboutLimit() bool {
	return f.refusesField() && strings.Contains(f.message, "max_completion_tokens")
}

func (f fault) mayPass() bool {
	passing := []int{0, http.StatusRequestTimeout, http.StatusConflict, http.StatusTooManyRequests}
	return !f.isOutOfCredit() && (f.status >= http.StatusInternalServerError || slices.Contains(passing, f.status))
}

func (f fault) explain(at endpoint) string {
	host, said := hostOf(at.base), phrase.Clip(phrase.Line(f.message), 300)
	switch {
	case f.isOutOfCredit():
		return fmt.Sprintf("the model's account at %s has no quota left (%s); add credit or use another key", host, said)
	case f.isAboutKey(): // its message may quote part of the key
		return fmt.Sprintf("%s refused the model's key with status %d; check OPENAI_API_KEY, and that the key may use %q", host, f.status, at.model)
	case f.status == http.StatusNotFound:
		return fmt.Sprintf("%s has no model %q (%s); check OPENAI_MODEL and OPENAI_BASE_URL", host, at.model, said)
	case f.status == 0:
		return fmt.Sprintf("the model at %s did not answer: %s", host, said)
	default:
		return fmt.Sprintf("the model at %s answered %d: %s", host, f.status, said)
	}
}

// pause is how long to wait after a try: as long as the provider says, or longer each time.
func pause(header http.Header, try int) time.Duration {
	if wait, err := time.ParseDuration(header.Get("Retry-After-Ms") + "ms"); err == nil {
		return wait
	}
	if seconds, err := strconv.ParseFloat(header.Get("Retry-After"), 32); err == nil {
		return time.Duration(min(seconds, time.Hour.Seconds()) * float64(time.Second))
	}
	if moment, err := http.ParseTime(header.Get("Retry-After")); err == nil {
		return time.Until(moment)
	}
	return time.Duration(try*try) * 500 * time.Millisecond
}
