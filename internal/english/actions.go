package english

import (
	"slices"

	"github.com/org/autoqa/internal/spec"
)

// actionRules are the clauses that do something. Where several fit, the earlier is likelier.
var actionRules = slices.Concat(sessionRules, browserRules, dialogRules, typingRules, choosingRules, pointerRules, goingRules, bareRules)

var sessionRules = []rule{
	by("<login> [[to|into] {site}] [again|properly|correctly|normally|for_real|successfully]", always(logIn(""))),
	by("<login> [[to|into] {site}] [again] as|with|using {account}", asRead),
	by("<login> at|on {address}", do(spec.Goto), always(logIn(""))),
	by("<login> as <det> {noun} [,] with|using <det> [<valid>] <account>|<credentials>", always(logIn(""))),
	by("try_again|retry with|using {account}", asRead),
	by("try logging_in|signing_in|to_log_in|to_sign_in with|using {credentials}", asRead),
	by("try again", always(Submit.New())).isBare(),
	by("try|submit_the_form_with|submit_with|submit {credentials}", asRead),
	by("<type>|use {credentials}", credentialPart(0, spec.AccountField), credentialPart(1, spec.PasswordField)),
	by("<logout> [of|from {site}]", always(LogOut.New())),
	by("<logout> from|via|using|through the [same|user|account|profile|avatar] menu|dropdown", always(LogOut.New())),
	by("<logout> and [then] back in [again]", always(LogOut.New()), always(logIn(""))),
	by("<type> [<det>] [<valid>] [<account> ['s]] <credentials>",
		always(spec.Fill.New(spec.AccountField.Named(""), spec.Email)), always(spec.Fill.New(spec.PasswordField.Named(""), spec.Password))),
	by("<type> [<det>] <invalid> <credentials>",
		always(spec.Fill.New(spec.AccountField.Named(""), spec.Email)), always(spec.Fill.New(spec.PasswordField.Named(""), spec.MadeUp.Ref("wrong password", "")))),
}

var browserRules = []rule{
	on("<reload> [[the|this] [current] <page>|browser|tab|window]", spec.Reload),
	on("give the_page|it a [hard] refresh|reload", spec.Reload),
	on("do a [hard|full|page] refresh|reload", spec.Reload),
	by("<reload> the {noun} <page>|list", always(spec.Reload.New())),
	on("go|navigate|head back [one|a page] [in|with|using [the] browser]", spec.Back),
	on("<click>|use [the] browser ['s] back [button|arrow]", spec.Back),
	on("<go> the previous <page>", spec.Back),
	on("go|navigate forward [one|a page]", spec.Forward),
	on("<click>|use [the] browser ['s] forward [button|arrow]", spec.Forward),
	on("<resize> [[the] <window> [size|width]] [to] {size}", spec.Viewport),
	on("<resize>|use|emulate|view|open [[the] <window>|it] [to|on|in|as|at] [a|an|the] {device} [screen|view|viewport|size|device|width|mode|layout|screen_size]", spec.Device),
	on("<open> [it|the_page|the_site|the_app|this_page in] a|an [new] private|incognito [browser] window|tab|session", spec.FreshSession),
	on("close the|this [new|current] [browser] tab|window", spec.CloseTab),
	on("<go> the new|newly_opened [browser] tab|window", spec.SwitchTab, -1),
	on("<go> the original|previous|old|main [browser] tab|window", spec.SwitchTab, 1),
	on("<wait> [for] [about|around] {duration} [for the {noun}]", spec.Pause),
	on("give it|the_page|things {duration} [to finish|load|settle|update|refresh [loading|animating]]", spec.Pause),
	on("<wait> for|until [the] <page>|<site>|it|everything [to|is|has] [fully|finish|finished] load|loaded|loading|settle|reload|refresh|ready", spec.Settle),
	on("let the <page> load|settle|finish_loading", spec.Settle),
	by("let|wait_for the spinner|loader|loading_spinner|loading_indicator [to] finish|stop|go_away|disappear|end", always(spec.Eventually.New(spec.Gone.New(spec.Region.Named("spinner"))))),
	by("<wait> for|until the {noun} [to|is|are|has|have] [finish|finished] load|loaded|loading|refresh|render", always(spec.Settle.New())),
	by("<wait> for {things}", func(a args) []spec.Op { return []spec.Op{spec.Eventually.New(a.ops[0])} }),
	by("scroll [all_the_way] [down] to [the] [very] bottom|end [of the <page>]", scroll("bottom")),
	by("scroll [all_the_way] [back] [up] to [the] [very] top|start [of the <page>]", scroll("top")),
	by("scroll [down] to [the] bottom|end of {holder}", scroll("bottom")),
	by("scroll [up] to [the] top of {holder}", scroll("top")),
	by("scroll [{holder}] [down] to the bottom|end", scroll("bottom")),
	by("scroll [{holder}] down [a_bit|the_page]", scroll("down")),
	by("scroll [{holder}] up [a_bit|the_page]", scroll("up")),
	by("scroll [down|up|back] to|until_you_see|until_you_reach {target}", scrollTo),
	by("scroll {target} into view", scrollTo),
	by("<remember> [the number|figure|value on|in] {subject} [as {plain}]", noteValue),
	by("<remember> the number|count of {rows}", noteValue),
}

var dialogRules = []rule{
	by("<accept> [<det>] [browser|native] <native>", answer(spec.AcceptDialog, spec.ConfirmButton, "")),
	by("<accept> the deletion|delete|removal", answer(spec.AcceptDialog, spec.ConfirmButton, "delete")),
	by("<accept> the approval|action|change|changes|operation|cancellation|choice|selection", answer(spec.AcceptDialog, spec.ConfirmButton, "")),
	by("<refuse> [<det>] [browser|native] <native>|deletion|removal", answer(spec.DismissDialog, spec.CancelButton, "")),
	by("<accept> [it] in|on|at <det> [browser|native] <native>", answer(spec.AcceptDialog, spec.ConfirmButton, "")),
	by("<accept> [it] when_asked|when_prompted|when_it_asks", answer(spec.AcceptDialog, spec.ConfirmButton, "")),
	by("<accept> the deletion|removal in|on <det> <native>", answer(spec.AcceptDialog, spec.ConfirmButton, "delete")),
	by("<refuse> [it] in|on|at|out_of <det> [browser|native] <native>", answer(spec.DismissDialog, spec.CancelButton, "")),
	by("answer|say yes [to|in <det> <native>]", answer(spec.AcceptDialog, spec.ConfirmButton, "")),
	by("answer|say no [to|in <det> <native>]", answer(spec.DismissDialog, spec.CancelButton, "")),
	by("<accept>|answer_yes_to|say_yes_to the {words} <native>", answerAbout(spec.ConfirmButton)),
	by("<refuse>|answer_no_to|say_no_to the {words} <native>", answerAbout(spec.CancelButton)),
	on("answer [with] {control}", spec.Click),
	by("<close> [<det>] <native>", always(spec.DismissDialog.New())),
	by("<close>|skip {holder}", closeIt),
	on("type|enter|answer_the_prompt_with {given} [in|into the prompt]", spec.AnswerDialog).standsAlone(),
	on("confirm|accept [it] with|by_clicking|by_pressing|using {control}", spec.Click),
}

var typingRules = []rule{
	by("<fill> [all] [the] required|mandatory fields [with valid data|values]", always(FillRequired.New())),
	by("<type> this|the_following [text] <into> {field} [:] {quoted}", fill),
	by("<type> {entry}", asRead),
	by("<type>|use {value} <into> both [the] password fields|boxes|inputs", always(spec.Count.New(unproven(spec.PasswordField.Named("")), 2)), fillPassword(1), fillPassword(2)),
	by("<type>|use {value} <into> both [the] new password fields|boxes|inputs", fillPassword(-2), fillPassword(-1)),
	by("<type> {entry} {where}", inForm),
	by("replace|overwrite the query|sql|script with {given}", func(a args) []spec.Op { return sendText(a)[:1] }),
	by("<type>|<fill>|set {pairs}", asRead),
	by("<type>|add|use|reuse|give {value} <into> {fields}", fill),
	by("<fill>|<type> {fields} with|as {value}", fill),
	by("<fill>|<set> the_text|the_value|the_contents|whatever_is|what_is|everything in|of {fields} with|to {value}", fill),
	by("set {value} as {field}", fill),
	by("try {given} instead", func(a args) []spec.Op { return []spec.Op{spec.Fill.New(FilledField.Named(""), a.values[0])} }),
	by("pop|drop|throw|stick {value} in|into {field}", fill),
	by("replace|change|overwrite {given} with|to {given}", overwrite(spec.HasValue, 0), overwrite(spec.Fill, 1)),
	by("replace|overwrite it|the_text|the_whole_text|the_value|the_number|the_name|the_whole_name with {given}", func(a args) []spec.Op { return typeHere(a)[:1] }),
	by("replace {given} in {field} with {value}", changeFrom(0), changeFrom(1)),
	by("replace {given} with {value} in {field}", changeFrom(0), changeFrom(1)),
	by("<set> {field} from {given} to {value}", changeFrom(0), changeFrom(1)),
	by("{field} : <set> [it] [back] to {value}", fill),
	by("<set> {fields} [back] to|= {value}", fill),
	by("<fill>|<type>|set [in] [the] [following] [form|fields|details|values] [with] [:] {field} :|= {value}", fill),
	by("<type> [the form with] {field} {plain}", fill),
	by("<type>|add|use|set [the|a|an] {caption} [of] {title}", fill),
	by("give it|them|him|<det> [{noun}] the|a|an {caption} [of] {value}", fill),
	by("assign|reassign it|the_issue|the_task|the_ticket|the_card to {options}", assign),
	by("<type>|use {free} in|into|as|for {field}", fill),
	on("append|add {value} to [the end of] {field}", spec.Append),
	by("set|change|update|edit|modify|alter|adjust|replace|overwrite {field}", fillAny).standsAlone(),
	by("fill_in|fill_out|fill|populate|complete {field}", fillAny),
	by("<clear>|leave both [the] fields [blank|empty]", always(spec.Count.New(spec.Field.Named(""), 2)), clearNth(1), clearNth(2)),
	on("<clear> the search", spec.Fill, spec.SearchField.Named(""), ""),
	on("<clear> [the text|value|contents in|of|from] {fields}", spec.Fill, ""),
	on("delete|remove [all] the text|value|contents in|of|from {fields}", spec.Fill, ""),
	by("leave|keep {fields} blank|empty|unset|unselected", func(a args) []spec.Op { return leftEmpty(a.targets[0]) }),
	by("<fill>|<set> {field} with|to {free}", fillFreely),
	by("name|call|title it|<det> [new] [{noun}] {value}", fillName),
	by("name|call|title it {free}", fillName),
	by("rename it|<det> [{noun}] to|as {value}", fillName),
	by("give it|<det> [{noun}] {entry}", asRead),
	by("send|post [the|a message|comment] [saying] {quoted}", sendText, always(Submit.New())),
	by("run|execute the query|expression|statement {given}", sendText, always(Submit.New())),
	by("filter [the <listing>] by_typing|for {given}", fillSearch),
	by("search|filter the {noun} for {given}", fillSearch, always(Search.New())),
	by("search {stock} for {given}", func(a args) []spec.Op {
		ofThatList := spec.SearchField.Named("").Guessed().In(spec.Section.Named(a.values[0]).Guessed())
		return []spec.Op{spec.Fill.New(spec.Field.Named("search "+a.values[0]).Guessed(), a.values[1]), spec.Fill.New(ofThatList, a.values[1])}
	}, always(Search.New())),
	by("search|look_up for {given}", fillSearch, always(Search.New())),
	by("search|look_up {query}", fillSearch, always(Search.New())),
	by("search|filter [for] {given} in|using|with|from {field}", fill, always(Search.New())),
	by("search|look_up [for] {given} {where}", fillSearch, always(Search.New())),
	by("search {field} for {given}", func(a args) []spec.Op {
		return fill(args{targets: []spec.Target{a.targets[0].Guessed()}, values: a.values})
	}, always(Search.New())),
	by("start_typing|type|type_in|put_in|key_in|punch_in|enter|input|write|paste {given}", typeHere).standsAlone(),
	by("<type> {value} in|into {holder}", fillOnlyField),
	on("tab out|away [of the field]", spec.Press, "Tab"),
	on("<press> [the] {key} key", spec.Press),
	by("<press> {key} [on the keyboard]", press),
	by("<press> {key} in|on|inside {field}", func(a args) []spec.Op { return do(spec.Focus)(args{targets: a.targets}) }, func(a args) []spec.Op { return press(args{values: a.values}) }),
	on("focus [on] {field}", spec.Focus),
	by("<upload>|drop|choose|select|add {file} [{where}]", upload),
	by("<upload> {file} [that is] larger_than|bigger_than|over|of_more_than {number} mb [{where}]", ofSize),
	by("<upload>|drop|choose|select {file} to|into|onto|on|as|in|for|using|via|with {field}", uploadToField),
	by("<upload>|drop {file} to|into|onto|on|as|in|for|using|via|with {holder}", uploadTo),
}

var choosingRules = []rule{
	by("<pick> {control}", pickOpen),
	by("<pick> {options} from|in|as|for|under|on {field}", selectIn),
	by("<pick> {field} :|= {options}", selectIn),
	by("<pick> [the] {caption} {title}", selectIn),
	by("<pick> the {title} {caption}", func(a args) []spec.Op {
		last := tokenize("the " + string(a.values[0])).last()
		return map[bool][]spec.Op{true: selectIn(a)}[last.capital() || last.identifier() || !mayBeNoun(last)]
	}),
	by("<tick> {options} from|in {field}", func(a args) []spec.Op {
		return onlyIf(spec.Select.New(a.targets[0], a.values), KindsOf(a.targets[0])[0] == spec.Dropdown)
	}),
	by("filter [the] {field} to|by {options}", guessing(selectIn)),
	by("<pick>|<click> {day} [in|from|on the calendar|picker|date_picker|datepicker]", func(a args) []spec.Op {
		return []spec.Op{spec.Fill.New(OpenField.Named(""), a.values[0])}
	}),
	by("<pick>|<click> the {dayofmonth} [in|from|on the calendar|picker|date_picker|datepicker]", func(a args) []spec.Op {
		return []spec.Op{spec.Click.New(spec.Kind("Control|Label").Named(a.values[0]).Guessed().In(calendar))}
	}),
	by("use {field} to <pick>|<go> {options}", selectIn),
	by("group [[the] {noun}] by {options}", func(a args) []spec.Op { return selectIn(a.with(spec.Field.Named("group").Guessed())) }),
	by("<pick>|<tick> {leading}", func(a args) []spec.Op { return []spec.Op{spec.Tick.New(spec.Checkbox.Named("").In(a.targets[0]))} }),
	by("keep|leave {stateful} {state}", isIn),
	by("keep|leave {field} as|at|on|set_to {expected}", equals),
	by("<pick>|<tick> [the] rows|entries|checkboxes|boxes for|of|next_to {names}", func(a args) []spec.Op {
		return []spec.Op{spec.Tick.New(spec.Checkbox.Named("").In(spec.Row.Named(a.values[0])))}
	}),
	by("<tick> {boxes}", tick(spec.Tick)),
	by("<pick>|<tick> {boxes} with|using|via <its> checkbox|box", tick(spec.Tick)),
	by("tick|check {boxes} off", tick(spec.Tick)),
	by("<untick> {boxes}", tick(spec.Untick)),
	by("turn|switch|toggle|flip|set {boxes} [back] [to] on|enabled|checked", tick(spec.Tick)),
	by("turn|switch|toggle|flip|set {boxes} [back] [to] off|disabled|unchecked", tick(spec.Untick)),
	by("mark {box} as done|complete|completed", tick(spec.Tick)),
	by("accept|allow [all|the] cookies", always(clickAny("Accept cookies", "Accept all cookies", "Accept all", "Accept", "Allow all", "Allow cookies")...)),
	by("reject|decline [all|the] cookies", always(clickAny("Reject cookies", "Reject all cookies", "Reject all", "Reject", "Decline", "Decline all")...)),
	by("accept|agree_to {box}", do(spec.Tick)),
	on("toggle|flip {boxes}", spec.Toggle),
	on("toggle {control}", spec.Click),
	by("sort|order [[the] {noun}] by {control} [by_clicking|using|with|via [on] <det> [column] header|heading|column]", sortBy),
	by("sort|order [[the] {noun}] by {control} [,] <ascending>", sortByColumn, sortedAs("ascending")),
	on("slide|drag|move {field} to {plain}", spec.Fill),
	by("<pick>|<click> {control} in|on|from <det> [{words}] <chooser>", func(a args) []spec.Op {
		return onlyIf(spec.Click.New(BareChoice.Named(a.targets[0].Name).Guessed()), a.targets[0].Name != "" && a.targets[0].Scope == nil)
	}),
	by("<pick> {control}", pick),
	by("filter <det> {noun} by {control}", pick),
	by("switch|flip|set|change it|the_toggle|the_switch|the_view|the_filter [back|over] to {control}", guessing(pick)),
	by("switch the {words} to {title}", switchTo),
	by("narrow it|<det> [{noun}] [down] to {control}", pick),
	by("filter the <listing> by {given}", fillSearch, always(Search.New())),
}

var pointerRules = []rule{
	by("[<go>|<click>|<open>|<pick>|expand] {path}", asRead),
	by("<click>|<open>|<pick>|<go> {control} from|in|via|under {menu}", inShownMenu),
	by("use {menu} to <click>|<open>|<pick>|<go> {control}",
		func(a args) []spec.Op { return []spec.Op{spec.Expand.New(a.targets[0])} }, func(a args) []spec.Op { return []spec.Op{spec.Click.New(a.targets[1])} }),
	by("<click>|<open>|<pick>|<go> {control} from|in|via|under {menu}",
		func(a args) []spec.Op { return []spec.Op{spec.Expand.New(a.targets[1])} }, func(a args) []spec.Op { return []spec.Op{spec.Click.New(a.targets[0])} }),
	by("use {holder} to <click>|<open>|<pick>|<go> {control}", func(a args) []spec.Op {
		return onlyIf(spec.Click.New(a.targets[1].In(a.targets[0])), a.targets[0].Kind == spec.Region)
	}),
	by("<click> it|the_header|the_column_header|the_heading|the_button|the_link|the_icon|the_arrow <again>", always(spec.Click.New(Clicked.Named("")))),
	on("<doubleclick> {control}", spec.DoubleClick),
	on("<open> {control} with|by|via a_double-click|a_double_click|double-clicking|double_clicking|double-click [on] [it]", spec.DoubleClick),
	on("<rightclick> {control}", spec.RightClick),
	on("<hover> {control}", spec.Hover),
	on("<click>|<follow>|click_into|click_in|click_inside {control}", spec.Click),
	on("expand|unfold {control}", spec.Expand),
	on("collapse|fold {control}", spec.Collapse),
	by("<drag> {control} above|before {control}", drag(spec.DragAbove)),
	by("<drag> {control} below|after|under {control}", drag(spec.DragBelow)),
	by("<drag> {control} [from {holder}] [back|across|down|up] to|onto|into|on|over|over_to|and_drop_it_on|and_drop_it_in|and_drop_it_into|and_drop_it_onto {holder}", drag(spec.Drag)),
	by("download|export {control}", download, always(spec.Downloaded.New(""))),
	by("download|export [it|<det> [{noun}]] as|to|in [a] {filetype} [file|format]", downloadAs, func(a args) []spec.Op { return []spec.Op{spec.Downloaded.New("." + a.values[0])} }),
	by("submit the {title} form", func(a args) []spec.Op {
		return []spec.Op{spec.Click.New(spec.SubmitButton.Named("").Guessed().In(spec.Section.Named(a.values[0]).Guessed()))}
	}),
	by("submit [it]", always(Submit.New())).isBare(),
	by("submit|send <det> [{noun}] [<login>] form", always(Submit.New())),
}

var goingRules = []rule{
	by("<go> page {number} [of [the] <listing>] [{where}]", toPage),
	by("<go> the next month [there]", always(spec.Click.New(spec.Icon.Named("next").Guessed().In(calendar)))),
	by("<go> the previous month [there]", always(spec.Click.New(spec.Icon.Named("previous").Guessed().In(calendar)))),
	by("<open>|<click> the calendar|date_picker|datepicker for|on|in|of|next_to|beside {field}", openCalendar),
	by("<open> {field} calendar|date_picker|datepicker", openCalendar),
	by("<go> the last page", always(clickAny("Last", "Last page", "Go to last page")...)),
	by("<go> the next page [of [the] <listing>] [{where}]", turnPage("Next")),
	by("<go> the previous page of [the] <listing>", turnPage("Previous")),
	by("go|navigate [back] home", always(spec.Goto.New(""))),
	by("<open>|<go> <det> [<site> 's] {noun} at {address}", do(spec.Goto)),
	by("<open>|<go> {place}", func(a args) []spec.Op {
		return slices.DeleteFunc(slices.Clone(a.ops), func(op spec.Op) bool { return op.Word != spec.Goto })
	}),
	by("<open>|<go> the {words} from|via|with|using|through the|its icon [{where}]", func(a args) []spec.Op { return []spec.Op{spec.Click.New(spec.Icon.Named(a.values[0]).Guessed())} }),
	by("put|throw|pop|drop|toss|stick [a|an|one] {entryrow} in|into <det> cart|basket|bag", func(a args) []spec.Op {
		return slices.Concat(addTo(a.with(spec.Value("cart"))), addTo(a.with(spec.Value("basket"))), addTo(a.with(spec.Value("bag"))))
	}),
	by("<open>|<go> {control}", open),
	by("<open>|<go> the details|page|record|profile of|for {control}", guessing(open)),
	by("<open> [the details|page|record of|for] {entryrow}", inEntry(clickAny("View", "Open", "Details", "View details", "Read more"))),
	by("<click>|<open> {control}", clickEntry),
	by("<click>|<open>|<go>|<pick>|expand {mention}", do(spec.Click)),
	by("<open>|<go> {place}", asRead),
}

var bareRules = []rule{
	by("confirm [it] on the next|following|confirmation <page>", answer(spec.AcceptDialog, spec.ConfirmButton, "")),
	by("confirm|accept|ok [it]", answer(spec.AcceptDialog, spec.ConfirmButton, "")).isBare(),
	on("cancel out [of <det> {noun}]", spec.Click, spec.Control.Named("Cancel")),
	on("cancel the edit|editing|form|changes|drawer|panel|wizard", spec.Click, spec.Control.Named("Cancel")).isBare(),
	by("cancel|dismiss [it]", always(spec.DismissDialog.New())).isBare(),
	on("{label}", spec.Click).isBare().standsAlone(),
	by("{deed}", asRead).isBare().standsAlone(),
	by("{entrydeed}", asRead).standsAlone(),
	by("{beginning}", asRead).standsAlone(),
	by("add [a|an|one] {entryrow} to|into [<det>] {words} [from <its> card|row|tile]", addTo).isBare().standsAlone(),
	by("save [<det>] it|form|changes|settings|edits", always(spec.Click.New(spec.Control.Named("Save")), spec.Click.New(spec.Control.Named("Save changes").Guessed()))).isBare(),
}
