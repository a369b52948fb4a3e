package dashboard

import (
	"path/filepath"
	"strings"
	"testing"

	"github.com/org/autoqa/internal/history"
	"github.com/org/autoqa/internal/result"
	"github.com/org/autoqa/internal/webpage/webpagetest"
)

func open(t *testing.T, records []history.Record) webpagetest.Page {
	t.Helper()
	dir := t.TempDir()
	must(t, Write(dir, records))
	return webpagetest.Open(t, filepath.Join(dir, IndexFile))
}

func TestAFullHistoryInTheBrowser(t *testing.T) {
	page := open(t, busyHistory(history.Kept, 400))
	page.Shows(".tiles div:nth-child(-n+2) dd", "fail", "373 of 400")
	page.Shows(".board .medium article p:first-child", "A button has no name", "The page scrolls sideways on a phone")
	page.Shows("#spend td:nth-child(-n+2)", "small-model", "300")
	page.IsSound()
}

func TestAPlotIsReadByPointerAndKeyboard(t *testing.T) {
	page := open(t, daily("", map[string]string{"a": "pfp", "b": "ppp"}))
	const reading = "figure:first-child output"
	page.Shows(reading, "6 Jan 2027, 06:00: 100%, 2 of 2")
	page.Click("figure svg")
	page.Shows(reading, "5 Jan 2027, 06:00: 50%, 1 of 2")
	page.Press("ArrowLeft", "ArrowLeft")
	page.Shows(reading, "4 Jan 2027, 06:00: 100%, 2 of 2")
}

func TestSpecsAreSearchedAndSorted(t *testing.T) {
	page := open(t, daily("", map[string]string{"pay": "pp", "pay_by_card": "fp", "log_in": "ff"}))
	const specs = "#specs td:first-child"
	page.Click("#specs summary")
	page.Click("#specs th:nth-child(4) button")
	page.Shows(specs, "A/shop/log_in", "A/shop/pay_by_card", "A/shop/pay")
	page.Press("Enter")
	page.Shows(specs, "A/shop/pay", "A/shop/pay_by_card", "A/shop/log_in")
	page.Click("#specs input")
	page.Type("CARD pass")
	page.Shows(specs, "A/shop/pay_by_card")
}

func TestTextStaysText(t *testing.T) {
	text := `"></script><img src=x onerror=alert(1)>` + strings.Repeat("w", 200)
	records := daily(text, map[string]string{text: "r"})
	records[0].Summary, records[0].URL, records[0].Model = text, "javascript:alert(1)", &result.Usage{Name: text, Calls: 1}
	records[0].Findings = []history.Finding{{Severity: result.Low, Message: text, URL: text}}
	page := open(t, records)
	page.Shows("article p:first-child", text)
	page.Shows(`img, a[href^="javascript"]`)
	page.IsSound()
}
