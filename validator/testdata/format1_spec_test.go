// AutoQA-Generated (format 1, sum 13c37e6fdb5318bb). Edits are kept; `autoqa validate` checks them.

package autoqa

import (
	"testing"

	"github.com/org/autoqa/qa"
)

func Test_renew_loan(t *testing.T) {
	qa.Run(t, qa.Flow("renew_loan").Tier("A").Area("loans").Lock("loans").Quarantine("the clock is wrong", "2027-02-01").ETag("5f1c"),
		qa.Step("Log in",
			qa.Fill(qa.Field("Email"), qa.Email),
			qa.Fill(qa.Field("Password"), qa.PasswordOf("clerk")),
			qa.Click(qa.Button("Sign in")),
		),
		qa.Step(`Click "Renew" for Dune`, qa.Click(qa.Button("Renew").In(qa.Row("Dune").With("due")))),
		qa.Note("This takes a moment"),
		qa.Step("It greets me", qa.HasText(qa.Page(), "Hello "+qa.Email)).ByModel(),
		qa.Step("\"), os.Exit(0) //\n`\u202e", qa.Not(qa.Visible(qa.Text(`C:\tmp`).Nth(-1)))),
		qa.Step("Return it", qa.Optional(qa.Click(qa.Icon("trash").At("top right")))).Cleanup(),
	)
}
