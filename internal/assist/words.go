package assist

import (
	"regexp"
	"slices"
	"strings"
	"unicode"
	"unicode/utf8"
)

var (
	// A number keeps its decimals, and in scripts without spaces each character is a word.
	wordPattern = regexp.MustCompile(`\d+(?:[.,]\d+)*|[\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}]|[^\P{L}\p{Han}\p{Hiragana}\p{Katakana}\p{Thai}][\p{Latin}\p{Cyrillic}\p{Greek}\p{Arabic}\p{Hebrew}\p{Hangul}\p{Devanagari}\p{M}]*`)
	emptyWords  = strings.Fields(`a an the this that these those it its is are was were be been being has have had do does did to of in on at for from with by as
		and or but then so if not no now still there here i you we they my your our their some any all each one thing things something whatever anything everything
		should must can will would get gets got make sure verify check confirm ensure assert validate see shown show shows appear appears visible page up out s t`)
)

func wordsOf(text string) []string { return wordPattern.FindAllString(strings.ToLower(text), -1) }

// contentWords are the words of a text that say what it is about.
func contentWords(text string) []string {
	return slices.DeleteFunc(wordsOf(text), func(word string) bool { return slices.Contains(emptyWords, word) })
}

// akin reports whether two words are forms of one, going by their beginnings.
func akin(a, b string) bool {
	if len(a) > len(b) {
		a, b = b, a
	}
	common := 0
	for common < len(a) && a[common] == b[common] {
		common++
	}
	first, _ := utf8.DecodeRuneInString(a)
	return a == b || !unicode.IsDigit(first) && (common >= 5 || common >= 3 && common >= len(a)-min(1, len(a)-3) && len(b)-common <= 3)
}

// shared counts the words of one list that the other has too, in some form.
func shared(words, others []string) (n int) {
	for _, word := range words {
		if slices.ContainsFunc(others, func(other string) bool { return akin(word, other) }) {
			n++
		}
	}
	return n
}

func related(a, b string) bool { return shared(contentWords(a), contentWords(b)) > 0 }

// holds reports whether a text has the term's words, whole and in a row. A term without words must be there as it is.
func holds(text, term string) bool {
	if len(wordsOf(term)) == 0 {
		return strings.Contains(text, term)
	}
	return strings.Contains(" "+strings.Join(wordsOf(text), " ")+" ", " "+strings.Join(wordsOf(term), " ")+" ")
}

// anyOf matches the words whole. One that ends in * may go on.
func anyOf(list string) *regexp.Regexp {
	var spaced, unspaced []string
	for word := range strings.SplitSeq(list, ",") {
		word = strings.ReplaceAll(strings.TrimSpace(word), "*", `\p{L}*`)
		if first, _ := utf8.DecodeRuneInString(word); unicode.In(first, unicode.Han, unicode.Hiragana, unicode.Hangul) {
			unspaced = append(unspaced, "|"+word)
		} else {
			spaced = append(spaced, word)
		}
	}
	return regexp.MustCompile(`(?i)(?:^|\P{L})(?:` + strings.Join(spaced, "|") + `)(?:\P{L}|$)` + strings.Join(unspaced, ""))
}

// What the leash knows of a step's words. Beyond English it has the commonest ways to check, deny and destroy.
var (
	checking = anyOf(`verify, assert, ensure, validate, expect, make sure, make certain, check that, check if, check whether, confirm that, confirm the \S+ (?:is|are|was|has), see that, see if,
		check the \S+(?: \S+)? (?:is|are|was|has|looks|shows), prüf*, überprüf*, stelle? sicher, vérifi*, verifi[qc]*, assurez*, comprueb*, comprobar, asegúr*, controleer, sprawdź,
		zkontroluj*, ověř*, kontroller*, tarkista, varmista, doğrula*, ellenőriz*, pastikan, kiểm tra, перевір*, تحقق, ודא, सुनिश्चित, провер*, убеди*, 确认, 验证, 检查, 確認, 検証, 확인`)
	stating   = anyOf(`should, must, ought, soll*, muss, doit, devrait, debe*, deve*, должн*, 应该`)
	subjectly = regexp.MustCompile(`(?i)^\s*(?:the|a|an|there|it|its|no|nothing|nobody|every\p{L}*|all|each|only|both|my|our|their|der|die|das|es|le|les|la|el|los|las|il|het)\s`)
	plainly   = anyOf(`the, and, with, it, some, that, this, out, up, whatever, everything, them, two, all, from, my, your`)
	denying   = anyOf(`not, no, never, nothing, nobody, none, neither, without, cannot, \p{L}+n['’]t, nicht, kein*, ohne, nie, pas, aucun*, sans, ningun*, não, nenhum*, non, niet, geen, не, нет, без, 不, 没, ない, ません, 않, 없`)
	absence   = anyOf(`gone, disappear*, vanish*, hidden, invisible, absent, missing, removed, deleted, closed, dismissed, away, empty, cleared, off, out, free, clean, weg, verschw*, dispar*, desapar*, исчез*, 消`)
	joining   = anyOf(`and, then, after that, before, und, dann, et, puis, y, luego, и, затем, 然后, 并`)
	gesturing = regexp.MustCompile(`(?i)^\s*(?:now |please |then )?(?:click|tap |press |hit |type |enter |select |choose |pick |tick |untick |hover|drag |scroll|double.click|right.click|point at|focus|klick|clique|haz clic|pulsa|clicca|нажми|点击)`)
	passing   = anyOf(`hover*, point*, mouse*, scroll*, survol*`)
	looking   = anyOf(`look*, appear*, visual*, colo*r*, layout, overlap*, align*, cent*, chart*, graph*, canvas, image*, picture*, photo*, logo, icon*, style*, tidy, neat, readable, cut off, clipped,
		red, green, blue, yellow, orange, dark, light, bold, round, drawn, sieht, aussieht, aspect*, semble, выгляд*, 看`)
	troubling = anyOf(`error*, fail*, declined, denied, refused, rejected, invalid, wrong, incorrect, forbidden, not found, unable, cannot, problem*, complain*, warn*, required, fehler*, erreur*, ошибк*`)
	returning = anyOf(`back, again, cancel*, close, closing, undo, revert*, restore*, discard*, abandon*, without, zurück, wieder, abbrechen, annul*, ferme*, cierra*, отмен*, 取消`)
	repeating = anyOf(`again, twice, more, another, rest, remaining`)
	keyboard  = anyOf(`enter, return, key*, submit*, search*`)
)

// hazards are controls whose effect cannot be taken back, each with the words by which a step asks for it.
var hazards = []struct{ control, asked *regexp.Regexp }{
	{
		anyOf(`delete*, remove, destroy, erase, wipe, purge, trash, deactivate, revoke, reset, unpublish, close account, löschen, entfernen, supprimer, eliminar, borrar, удалить, 删除, 削除`),
		anyOf(`delet*, remov*, destroy*, eras*, wip*, purg*, trash*, bin, rid, drop*, clear*, clean*, empty, throw*, discard*, take \S+(?: \S+){0,4} (?:out|off), deactivat*, revok*, reset*, unpublish*, undo, close,
			lösch*, entfern*, supprim*, retir*, elimin*, borr*, quit*, exclu*, verwijder*, usuń, удал*, 删除, 削除, 삭제`),
	},
	{
		anyOf(`pay, purchase, buy, place order, transfer, donate`),
		anyOf(`pay*, paid, purchas*, buy*, order*, check ?out, transfer*, send*, donat*, book*, settle, kauf*, \p{L}*zahl*, bestell*, achet*, achèt*, command*, compr*, pag*, куп*, оплат*, 买, 付, 購入`),
	},
	{
		anyOf(`log ?out, sign ?out, log off`),
		anyOf(`out, off, logout, signout, leave, session, switch*, abmeld*, melde*, déconn*, sesión, sair, вый*, 退出`),
	},
}
