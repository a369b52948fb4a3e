package survey

import (
	"net/url"
	"regexp"
	"slices"
	"strings"

	"github.com/org/autoqa/config"
)

// harms are the words of what deletes, pays, sends, logs out or changes a state.
var harms = regexp.MustCompile(`\b(` + strings.Join([]string{
	`delete\w*|del|remove\w*|rm|destroy|erase|purge|trash|wipe|drop|discard|clear|empty|flush|reset|truncate|archive|restore|uninstall|unpublish`,
	`revoke|cancel|terminate|(de)?activate|disable|enable|suspend|ban|block|lock|unlock|leave|disconnect|unlink|close (my |your |the )?account|(re)?generate`,
	`pay|buy|purchase|(place|complete|submit) (my |your |the )?order|order now|donate|refund|transfer|withdraw|charge|renew|(up|down)grade|(un)?subscribe`,
	`(re)?send\w*|submit|invite|publish|approve|reject|accept|decline|confirm|merge|deploy|run|execute|trigger|restart|reboot|shut ?down|stop|kill|sync`,
	`(log|sign) ?(me )?(out|off)|end session|exit|quit|impersonate|switch user`,
	`save|mark|(up|down)?vote|(un)?like|(un)?follow|(un)?star|duplicate|clone|add to|(cart|basket) add`,
	`abmelden|ausloggen|entfernen|senden|kaufen|bezahlen|supprimer|envoyer|payer|acheter|eliminar|borrar|enviar|pagar|comprar|salir|sair|excluir|elimina|esci|verwijder\w*|uitloggen`,
}, "|") + `)\b|löschen|déconne|cerrar sesi|удалить|выйти|выход|削除|ログアウト|送信|購入|删除|退出|注销|支付|삭제|로그아웃|🗑`)

// credentials are the query keys that make an address a command or a key, rather than a page.
var credentials = regexp.MustCompile(`(?i)token|nonce|csrf|xsrf|sess|secret|signature|passw|^(sig|key|api_?key|code|auth|_method)$`)

var (
	humps      = regexp.MustCompile(`(\p{Ll})(\p{Lu})`)
	separators = regexp.MustCompile(`[\s_/.=&?#+-]+`)
	// classNames are the parts of style classes that read like harms, and are none.
	classNames = regexp.MustCompile(`(?i)\b((d|btn|inline|display)-)?block\b|\bdrop-?(down|shadow)\b`)
)

func namesHarm(text string) bool {
	return harms.MatchString(strings.ToLower(separators.ReplaceAllString(humps.ReplaceAllString(text, "$1 $2"), " ")))
}

// Harmless reports whether nothing about the control suggests that it changes anything.
func (c Control) Harmless() bool {
	return !c.Writes && !namesHarm(c.Name) && !namesHarm(classNames.ReplaceAllString(c.Hints, ""))
}

var ordinary = regexp.MustCompile(`(?i)submit|save`)

// MayTry reports whether odd values may be sent through a form. One that writes must make
// something new, and not delete, pay, send, or touch a password or a card.
func (s Site) MayTry(form Form, writes bool) bool {
	button := Control{}
	if form.Button != nil {
		button = *form.Button
		button.Name, button.Hints = ordinary.ReplaceAllString(button.Name, ""), ordinary.ReplaceAllString(button.Hints, "")
	}
	edits := slices.ContainsFunc(form.Fields, func(field Field) bool { return field.Filled })
	return len(form.Fields) > 0 && !form.Guarded && button.Harmless() && s.MayRequest(form.Action) &&
		(writes && !edits || !writes && !form.Posts)
}

// Site is the address of the site under test.
type Site string

// Has reports whether an address is on the site.
func (s Site) Has(address string) bool {
	return strings.HasPrefix(address, "http") && (&config.Config{URL: string(s)}).Trusts(address)
}

// MayRequest reports whether an address is on the site, and reads as one that changes nothing.
// The part that it shares with the site's own address is not held against it.
func (s Site) MayRequest(address string) bool {
	u, err := url.Parse(address)
	home, homeErr := url.Parse(string(s))
	if err != nil || homeErr != nil || !s.Has(address) {
		return false
	}
	words := []string{u.Path, u.Fragment}
	if folder := strings.TrimSuffix(home.Path, "/") + "/"; strings.HasPrefix(u.Path+"/", folder) {
		words[0] = strings.TrimPrefix(u.Path+"/", folder)
	}
	for key, values := range u.Query() {
		if credentials.MatchString(key) && !home.Query().Has(key) {
			return false
		}
		words = append(append(words, key), values...)
	}
	return !namesHarm(strings.Join(words, " "))
}

// MayFollow reports whether both a link and its address are harmless.
func (s Site) MayFollow(link Link) bool { return link.Harmless() && s.MayRequest(link.URL) }
