package english

import (
	"slices"

	"github.com/org/autoqa/internal/spec"
)

// checkRules are the statements that a step may make about the page. Any of
// them may follow an opener such as "verify that". Where several fit, the earlier is likelier.
var checkRules = slices.Concat(visualChecks, auditChecks, pageChecks, listChecks, presenceChecks, stateChecks, valueChecks)

var pageChecks = []rule{
	on("[the] <url> {be} [now] [exactly] {address}", spec.URLIs),
	on("[the] <url> {do} <equal> {address}", spec.URLIs),
	on("[the] <url> {do} contain|include|have|show|mention {plain} [in it]", spec.URLContains),
	on("[the] <url> {do} contain|include|have {given}", spec.URLContains),
	on("[the] <url> {do} end with|in {given}", spec.URLEndsWith),
	on("[the] <url> {do} stay|remain [the_same|unchanged]", spec.URLIs, spec.Earlier.Ref()),
	by("[the] <url> {do} change", always(spec.Not.New(spec.URLIs.New(spec.Earlier.Ref())))),
	on("[the] page|browser|tab|browser_tab|document|window ['s] title {be} {given}", spec.TitleIs),
	on("[the] page|browser|tab|browser_tab|document|window ['s] title {do} <equal> {given}", spec.TitleIs),
	on("[the] page|browser|tab|browser_tab|document|window ['s] title {do} contain|include|mention|have {given}", spec.TitleContains),
	by("[the] page title {be} {given}", heading),
	by("[<viewer>] {be} <landed> {page}", asRead),
	by("[<viewer>] {be} <landed> the list|table|listing|list_view", always(spec.Visible.New(spec.Region.Named("list").Guessed()))),
	by("[<viewer>] {be} <landed> {namedpage} for|of {things}", onThatPage, func(a args) []spec.Op { return map[bool][]spec.Op{true: a.ops[1:]}[a.sense == affirmed] }),
	by("[<viewer>] {do} <land> <det> [new] {noun} [,] <headed> {title}", heading),
	by("[<viewer>] {do} <land> <det> [new] {noun} [,] <headed> {free}", heading),
	by("[<viewer>] {be} <landed> <det> [new] {noun} [,] <headed> {title}", heading),
	by("[[the] header|page shows|says [that]] [<you>] {be} logged_in|signed_in as {given}", always(spec.LoggedIn.New()), loggedInAs),
	by("the header|page|top_bar {do} show you [as] logged_in|signed_in as {given}", always(spec.LoggedIn.New()), loggedInAs),
	by("the header|page|top_bar {do} show {given} as the logged_in|logged-in|signed_in|signed-in|current user", always(spec.LoggedIn.New()), loggedInAs),
	by("{namedpage} {do} <contain> {things}", onThatPage, func(a args) []spec.Op { return a.ops[1:] }),
	by("[<viewer>] {do} <land> {page}", asRead),
	by("it|this|that {do} take|bring|send|redirect|lead [you|me|us|the_user] [back] to {page}", asRead),
	by("this|that {do} open|open_up|reveal|bring_up|pop_up|give|<contain> [you|me] {things}", asRead),
	on("[<you>] {be} [successfully] logged_in|signed_in|authenticated", spec.LoggedIn),
	by("[the] <login> [attempt] {be} refused|rejected|denied|turned_down", always(spec.Not.New(spec.LoggedIn.New()))),
	by("[the] <login> [attempt] {do} fail", always(spec.Not.New(spec.LoggedIn.New()))),
	by("[<you>] {be} logged_out|signed_out", always(spec.Not.New(spec.LoggedIn.New()))),
	on("[the] <console> {be} clean|clear|empty|free_of_errors|error-free", spec.NoConsoleErrors),
	by("[the] <console> [{do} <contain>] no [js|javascript] errors", always(spec.NoConsoleErrors.New())),
	by("[there {be}] no <console>|js|javascript errors|error [{be} logged|thrown|<shown>|reported]", always(spec.NoConsoleErrors.New())),
	by("[there {be}] no <console>|js|javascript errors|error {do} <appear>|occur", always(spec.NoConsoleErrors.New())),
	by("[there {be}] no [js|javascript] errors [{be} logged|thrown|<shown>] [appear] in|on|to the <console>", always(spec.NoConsoleErrors.New())),
	by("no [network|api|http] request|requests|call|calls [{do}] fail|error|return_500|return_a_500|return_an_error|return_5xx", always(spec.NoFailedRequests.New())),
	by("[there {be}] no failed|failing [network|api] requests", always(spec.NoFailedRequests.New())),
	by("<det> {filetype} [file] {be} downloaded", downloaded),
	by("<det> {filetype} [file] {do} download|start_downloading", downloaded),
	on("[<det> file] [named|called] {plain} {be} downloaded", spec.Downloaded),
	on("[<det> file] [named|called] {plain} {do} download", spec.Downloaded),
	by("<you> {do} get|receive a|an {filetype} [file|export] [download]", func(a args) []spec.Op { return onlyIf(downloaded(a)[0], a.values[0] != "png") }),
	on("<det> download {do} start|begin", spec.Downloaded, ""),
	on("<det> [browser|native] <native> {do} say|read|ask|show|display|contain {quoted}", spec.DialogSays),
	on("<det> [browser|native] <native> [{do} <appear>] <called>|asking {quoted}", spec.DialogSays),
	on("<det> [browser|native] <native> {do} <appear>", spec.DialogSays, ""),
	on("<det> [browser|native] <native> {be} <shown>", spec.DialogSays, ""),
}

var listChecks = []rule{
	by("only|just {members} {be} <shown>|<listed>|left|remaining [{where}]", only),
	by("only|just {members} {do} <appear> [{where}]", only),
	by("only|just {members} {be} {where}", only),
	by("{rows} {do} narrow|shrink [down] to {members}", only),
	by("{holder} {do} narrow|shrink|drop|grow|go [down|up|back] to {things}", ofKind(contains, spec.Items)),
	by("[<you>] {do} only|just see {members} [{where}]", only),
	by("[<you>] {do} see only|just {members} [{where}]", only),
	by("<you> {do} see {members} [,] <nomore>", only),
	by("all|every|each|both [of] [the] {rows} {do} <contain> {expected} in|under {subject}", everyCell),
	by("{target} {be} between {target} and {target}", before(1, 0), before(0, 2)),
	by("{target} {do} sit|appear|come between {target} and {target}", before(1, 0), before(0, 2)),
	by("{rows} {do} only|just <contain> {members}", only),
	by("{rows} {do} <contain> only|just {members}", only),
	by("{rows} {do} <contain> {members} [,] only|<nomore>", only),
	by("{holder} {do} <contain> only|just {members}", onlyIn),
	by("{holder} {do} <contain> {members} [,] only|<nomore>", onlyIn),
	by("the_results|the_rows|the_entries|results|rows|they|these|those {be} [just|only|exactly] {members} [,] [<nomore>]", only),
	by("[the] suggestions|options {be} [just|only|exactly] {members} [,] [<nomore>]", func(a args) []spec.Op { return only(a.with(spec.Option.Named(""))) }),
	by("{members} {be} <shown>|<listed>|left|remaining [{where}] [,] <nomore>", only),
	by("<you> {be} left_with|down_to only|just {members}", only),
	by("{rows} {be} down_to|narrowed_to|narrowed_down_to|filtered_to|filtered_down_to [only|just] {members}", only),
	by("{rows} {be} only|just {members}", only),
	by("{plural} {be} [just|only|exactly] {several}", only),
	by("the [table] columns {be} {members}", func(a args) []spec.Op { return only(a.with(spec.Column.Named(""))) }),
	by("they|<det> [{noun}] [should] <appear>|come|are|be [<shown>|<listed>] in the|this order [:] {ordering}", asRead),
	by("the order is|should_be [now] [:] {ordering}", asRead),
	by("{ranking}", asRead),
	by("{members} {be} the only|single|one_and_only|sole {noun} [left|<shown>|<listed>] [{where}]", only),
	by("both|they [of_them|rows] [both] {be} [by|in|on|with|<equalled>] {title}", onlyTwo, everyRow),
	by("both|they [of_them|rows] [both] {be} assigned to {title}", onlyTwo, func(a args) []spec.Op { return everyCellOfList(a.with(spec.Column.Named("assignee"))) }),
	by("both|they [of_them|rows] [both] {be} in|on|from the {title} {caption}", onlyTwo, everyCellOfList),
	by("both|they [of_them|rows] [both] {do} <contain> {title}", onlyTwo, everyRow),
	by("both|they [of_them|rows] [both] {do} <contain> {expected} in|under|as {subject}", onlyTwo, everyCellOfList),
	on("{rows} [should|must] all|each <contain>|match {given}", spec.Every),
	on("all|every|each [of] [the] [visible|listed|remaining] {rows} {do} <contain>|match {given}", spec.Every),
	by("all|every|each [of] [the] [visible|listed|remaining] {rows} {do} <contain> {things}", everyHas),
	by("none|no [of] [the] {rows} {do} <contain> {things}", noneHas),
	on("all|every|each [of] [the] [visible|listed|remaining] {rows} {be} [<equalled>] {expected}", spec.Every),
	by("{target} {be} <shown>|<listed> [exactly|only] {times} [{where}]", timesShown),
	by("{target} {do} appear|show|show_up [exactly|only] {times} [{where}]", timesShown),
	on("[the] number|count of {rows} {be} {number}", spec.Count),
	by("{target} {be} [<shown>|<listed>|sorted|placed] <before> {target}", before(0, 1)),
	by("{target} {do} come|appear|show|sort|sit <before> {target}", before(0, 1)),
	by("{target} {be} [<shown>|<listed>|sorted|placed] <after> {target}", before(1, 0)),
	by("{target} {do} come|appear|show|sort|sit <after> {target}", before(1, 0)),
	by("{target} {be} [<shown>|<listed>|ranked|sorted] first|on_top|at_the_top [{where}]", inRow(1)),
	by("{target} {be} [<shown>|<listed>] at_the_top_of|at_the_start_of {rows}", inRow(1)),
	by("{target} {be} [<shown>|<listed>] at_the_bottom_of|at_the_end_of {rows}", inRow(-1)),
	by("{target} {do} come|appear|move_to first|the_top [{where}]", inRow(1)),
	by("{target} {be} [<shown>|<listed>|ranked|sorted] last|at_the_bottom|at_the_end [{where}]", inRow(-1)),
	by("{target} {be} [<shown>|<listed>] first|on_top|at_the_top|the_first_row [,] followed_by|then|and_then {target}", nthIs(1), nthIs(2)),
	by("{target} {be} {holder}", inNthRow),
	by("{holder} {be} {title} , {title}", rowHolds(0), rowHolds(1)),
	by("{holder} {be} {plain} for|by|from {expected}", rowHolds(0), rowHolds(1)),
	by("{rows} {be} sorted|ordered by {subject} [,] <ascending>", sorted("ascending")),
	by("{rows} {be} sorted|ordered by {subject} [,] <descending>", sorted("descending")),
	by("{rows} {be} sorted|ordered by ascending|increasing {subject}", sorted("ascending")),
	by("{rows} {be} sorted|ordered by descending|decreasing {subject}", sorted("descending")),
	by("{rows} {be} sorted|ordered by {subject}", sorted("either")),
	by("{subject} {be} sorted|ordered <ascending>", sorted("ascending")),
	by("{subject} {be} sorted|ordered <descending>", sorted("descending")),
	by("{rows} {be} sorted|ordered <ascending>", sorted("ascending")),
	by("{rows} {be} sorted|ordered <descending>", sorted("descending")),
}

var presenceChecks = []rule{
	by("<you> {do} see {given} in {typedfield}", fieldContains),
	by("{given} {be} [<shown>] in {typedfield}", fieldContains),
	by("{given} {do} <appear> in {typedfield}", fieldContains),
	by("{things} {be} <listed> [{where}]", listed),
	by("one of them|those|these {be} {things}", amongThe("list")),
	by("{things} {be} one_of {holder}", movedTo),
	by("error|warning|toast|message|alert : {verbatim}", func(a args) []spec.Op { return []spec.Op{spec.Visible.New(spec.Message.Named("").With(a.values[0]))} }),
	by("{things} {be} suggested [{where}]", amongThe("suggestions")),
	by("{things} {be} <shown> [{where}]", asRead),
	by("{things} {be} left|remaining [{where}]", listed),
	by("{things} {be} open|opened|loaded|up [{where}]", ofKind(asRead, spec.Dialog, spec.Region, spec.Section, spec.Message, "")),
	by("{stateful} {be} open|opened", onTab),
	by("{things} {be} closed|shut [{where}]", ofKind(gone, spec.Dialog, spec.Region, spec.Message, "")),
	by("{things} {be} available [{where}]", ofKind(available, spec.Button, spec.Link, spec.Tab, spec.Option, spec.MenuItem, spec.Field, spec.Dropdown, spec.Checkbox)),
	by("{things} {be} deleted|removed|filtered_out [{where}]", unlisted),
	by("{things} {do} open on|at|to {stateful}", asRead, onTab),
	by("{things} {do} <appear> [{where}]", asRead),
	by("{things} {do} match", ofKind(asRead, spec.Items)),
	by("{things} {be} returned", ofKind(asRead, spec.Items)),
	by("it|saving|submitting|the_save|the_form|the_request {do} fail with [the message|error] {title}", refusedWith),
	by("it|saving|submitting|the_save|the_form|the_request {be} refused|rejected with [the message|error] {title}", refusedWith),
	by("{holder} {do} lose {things}", lost),
	by("{things} {be} {where}", listed),
	by("{names} {do} <appear> as {role} [{where}]", asRole),
	by("{names} {be} <shown>|<listed> as {role} [{where}]", asRole),
	by("{things} {be} <gone> [{where}]", gone),
	by("{things} {do} <disappear> [{where}]", gone),
	by("{things} has|have [now] gone [{where}]", gone),
	by("{things} {do} move|go|jump [up|down|over|back] to|into|under {holder}", movedTo),
	by("{target} {be} replaced by|with {target}", replaced(0), replaced(1)),
	by("[<you> {be}] asked|prompted {quoted}", func(a args) []spec.Op {
		return []spec.Op{spec.DialogSays.New(a.values[0]), spec.Visible.New(spec.Text.Named(a.values[0]))}
	}),
	by("<you> {be} asked|prompted [whether|if|to] {sentence}", saying),
	by("<you> {be} back_to|back_at|down_to|up_to|left_with {things}", asRead),
	by("{things} {be} moved|added to|into {holder}", movedTo),
	by("{things} {be} nested|filed|grouped under {holder}", movedTo),
	by("<you> {do} <see> {things}", asRead),
	by("<you> {do} <see> {things} <shown>|<listed> [{where}]", listed),
	by("[<you>] {do} count {things}", ofKind(asRead, spec.Items)),
	by("{do} see {things}", asRead),
	by("[<you>] {be} shown|presented_with|greeted_with|greeted_by|able_to_see {things}", asRead),
	by("<you> {be} offered|given {things}", asRead),
	by("there {be} {things} [<shown>|<listed>|left [{where}]]", asRead),
	by("it {do} <contain>|name|names {things}", func(a args) []spec.Op {
		return []spec.Op{narrow(a.ops[0], func(t spec.Target) spec.Target { return t.In(Around.Named("")) })}
	}),
	by("the_page|the_screen|page|the_app {do} <contain> {things}", asRead),
	by("the top of the <page> {do} <contain> {things}", at("top")),
	by("the bottom of the <page> {do} <contain> {things}", at("bottom")),
	by("{things} {do} say|read|show|display|state|contain|mention|change_to|become [:] {title}", messageReads),
	by("{things} {do} <appear> [,] saying|reading|that_says|with_the_text [:] {title}", messageReads),
	by("it|the_page|the_form|the_app|the_field|the_dialog {do} complain|warn|tell_you|warn_you|tell_me|report [that|with] [:] {quoted}", func(a args) []spec.Op {
		return []spec.Op{spec.Visible.New(spec.Message.Named("").With(a.values[0]))}
	}),
	by("{teller} {do} <report> [you|me|us|the_user] [that|if|whether|to|about|for] {sentence}", saying),
	by("{teller} {do} <appear> [,] <reporting>|saying [you|me] [that|if|whether|to] {sentence}", saying),
	by("{teller} {be} <shown> [,] <reporting>|saying [you|me] [that|if|whether|to] {sentence}", saying),
	by("<det> {colour} <message>|bar {do} <report> [you|me] [that] {sentence}", inColour(spec.Says, 1), inColour(spec.HasColour, 0)),
	by("[<you>] {be} told|informed|warned [that] {sentence}", saying),
	by("{holders} {be} marked|labelled|labeled|tagged|flagged [as|with] {names}", marked),
	by("{holders} {be} marked|labelled|labeled|tagged|flagged|shown as <det> {words}", guessing(marked)),
	by("{things} {be} titled|headed|called|named {given}", titled),
	by("{holder} {be} titled|headed {title}", headed),
	by("{things} {do} drop_off|fall_off|leave|drop_out_of {holder}", func(a args) []spec.Op {
		return onlyIf(spec.Gone.New(asEntry(a.ops[0].Target()).In(a.targets[0])), a.ops[0].Word == spec.Visible)
	}),
	by("[the] search|query|filter {do} return|give|find {things}", amongThe("results")),
	by("{things} {be} [<shown>] [in] {colour} [text]", coloured),
	by("{things} {do} <appear>|turn [in] {colour} [text]", coloured),
}

var stateChecks = []rule{
	by("{stateful} {be} [shown_as|displayed_as|marked_as] {state} [{where}]", isIn),
	by("{stateful} {be} the [currently] <chosen> {words} [{where}]", isChosen),
	by("{stateful} {be} the {words} that is <chosen> [{where}]", isChosen),
	by("[<viewer>] {be} <landed> {stateful}", onTab),
	by("{field} {be} on {title}", func(a args) []spec.Op {
		return map[bool][]spec.Op{true: equals(a)}[KindsOf(a.targets[0])[0] == spec.Dropdown]
	}),
	by("{holder} {do} have|show {stateful} {state}", func(a args) []spec.Op {
		return isIn(args{targets: []spec.Target{within(a.targets[1], a.targets[0]).Guessed()}, values: a.values})
	}),
	by("{field} {do} have {given} selected|chosen", do(spec.HasValue)),
	by("none_of_the|no {words} [{where}] {be} ticked|checked|selected", everyBox("unchecked")),
	by("all|all_the|all_of_the|every {words} [{where}] {be} ticked|checked|selected [{where}]", everyBox("checked")),
	by("both [the] switches|toggles|checkboxes|boxes {be} {state} [{where}]", always(spec.Count.New(unproven(spec.Checkbox.Named("")), 2)), eachBox),
	by("all [the] switches|toggles|checkboxes|boxes {be} {state} [{where}]", eachBox),
	by("{stateful} {be} {state} while|when|since|as the form|fields is|are [still] empty|blank", isIn, always(spec.Is.New(spec.Field.Named("").In(spec.Region.Named("form")), "empty"))),
	by("{stateful} {be} filled_in|filled_out|populated|prefilled|pre-filled", func(a args) []spec.Op {
		return []spec.Op{spec.Not.New(spec.Is.New(withKind(a.targets[0], "Field"), "empty"))}
	}),
	by("{stateful} {do} have [the] focus", do(spec.Is, "focused")),
	by("[the] focus|cursor {be} on|in {stateful}", do(spec.Is, "focused")),
	by("[the] focus|cursor {do} move|go|return to {stateful}", do(spec.Is, "focused")),
	by("<you> can not edit|change|type_in|type_into {field}", do(spec.Is, "readonly")),
	by("{stateful} can not be clicked|pressed|used", do(spec.Is, "disabled")),
	by("{field} can not be edited|changed", do(spec.Is, "readonly")),
	by("{box} can not be changed|toggled|ticked|unticked|checked|unchecked|turned_off|turned_on|switched_off|switched_on", do(spec.Is, "disabled")),
	by("<you> can not click|press {stateful}", do(spec.Is, "disabled")),
	on("{stateful} {do} link|point|lead|go to {address}", spec.LinksTo),
	by("{names} {be} selected|chosen in|for|as|under {field}", equals),
	by("both|all [the] fields|boxes|inputs {be} empty|blank|cleared", func(a args) []spec.Op {
		return onlyIf(spec.Is.New(spec.Field.Named("").Guessed().In(spec.Region.Named("form")), "empty"), a.sense == affirmed)
	}),

	by("{field} {do} offer|list|include|have|contain [the option|options] {names} [as [an] option|options]", offers),
}

var valueChecks = []rule{
	by("{rows} {be} empty", isEmpty),
	by("{holder} {do} read|show|say {trail}", textIn),
	by("{subjects} {be} <same>", unchanged),
	by("{subjects} {do} stay|remain <same>", unchanged),
	by("{subjects} {do} change from {plain}", func(a args) []spec.Op {
		return onlyIf(spec.Not.New(spec.HasValue.New(a.targets[0], a.values[0])), a.sense != affirmed)
	}),
	by("{subjects} {do} change|update|differ|refresh|recalculate", changed),
	by("{subjects} {be} updated|changed|different|recalculated", changed),
	by("{subjects} {do} <rise> by {plain}", changedBy("")),
	by("{subjects} {do} <fall> by {plain}", changedBy("-")),
	by("{subjects} {do} <rise> by {number}", changedBy("")),
	by("{subjects} {do} <fall> by {number}", changedBy("-")),
	by("{subjects} {do} <rise>", comparedToNoted(spec.MoreThan)),
	by("{subjects} {do} <fall>", comparedToNoted(spec.LessThan)),
	by("{subjects} {be} <more> before", comparedToNoted(spec.MoreThan)),
	by("{subjects} {be} <less> before", comparedToNoted(spec.LessThan)),
	by("{subjects} {be} <more> {expected}", compared(spec.MoreThan)),
	by("{subjects} {be} <less> {expected}", compared(spec.LessThan)),
	by("{subject} {do} start|begin with {edge}", do(spec.StartsWith)),
	by("{subject} {do} end with|in {edge}", do(spec.EndsWith)),
	by("{subject} {do} change|go|switch|flip|move|update|drop|rise from {expected} to {expected}", was, becomes),
	by("{field} {do} say [:] {expected}", fieldSays),
	by("{holders} {do} say [:] {things}", contains),
	by("{holder} {be} back_to|back_at|down_to|up_to {things}", ofKind(contains, spec.Items)),
	by("{holder} {be} [<equalled>] {title}", inStatus),
	by("{subjects} {be} [<equalled>|the_same_as] {expected}", equals),
	by("{subject} still|now {title}", equals),
	by("{subject} =|: {expected}", func(a args) []spec.Op {
		return do(spec.HasValue)(args{targets: []spec.Target{withKind(a.targets[0], "ValueOf").Guessed()}, values: a.values})
	}),
	by("{subjects} {do} <equal> [:] {expected}", equals),
	by("{holder} {do} have [a|an|the] {subject} [of|set_to] {expected}", attribute),
	by("{holder} {do} show|list|display [a|an|the] {caption} [of|as] {title}", attribute),
	by("{holder} {do} <contain>|give {expected} in|under|as|for {subject}", attribute),
	by("{holders} {be} assigned to {expected}", related("assignee", "assigned to", "owner")),
	by("{holders} {be} sent|addressed to {expected}", related("to", "recipient")),
	by("{holder} {be} sent from|by {expected}", related("from", "sender")),
	by("{holder} {be} from {title}", related("from", "sender")),
	by("{holders} {be} created|written|authored|posted|opened|reported by {expected}", related("author", "posted by", "written by", "created by", "reported by", "reporter")),
	by("{holders} {be} owned by {expected}", related("owner", "owned by")),
	by("{holders} {do} belong to {expected}", related("owner", "belongs to")),
	by("{holder} {do} cost|sell_for|go_for {expected}", related("price", "cost")),
	by("{holder} {be} due [on] {title}", related("due")),
	by("{holders} {be} {relation} {title}", relatedAsSaid),
	by("{holders} {do} belong to the {title} {caption}", attribute),
	by("{holder} {be} on|in|at {caption} {plain}", attribute),
	by("{holders} {be} in|on|at|under|with|from the {title} {caption}", attribute),
	by("{holder} {be} {title} in {caption}", func(a args) []spec.Op {
		return map[bool][]spec.Op{true: attribute(a)}[amount.MatchString(string(a.values[0]))]
	}),
	by("{holders} {be} with|by|for|from {title}", inItsRow),
	by("{subjects} should_total|must_total|totals|adds_up_to|should_add_up_to {expected}", equals),
	by("the <strip> {where} {do} <contain> [:] {things}", asRead),
	by("{holders} names|welcomes|greets|should_name|should_welcome|should_greet [you|me] [with|as] {things}", contains),
	by("{names} {be} <shown>|<listed> as <det> {caption}", func(a args) []spec.Op {
		return []spec.Op{spec.HasText.New(withKind(a.targets[0], "Field|ValueOf|Section"), a.values[0])}
	}),
	by("{title} {be} the {caption} {where}", func(a args) []spec.Op { return []spec.Op{spec.HasValue.New(captioned(a.targets[0]), a.values[0])} }),
	by("{subjects} {be} [<equalled>] {expected} {where}", equals),
	by("{subjects} {do} <equal>|show|display {expected} {where}", equals),
	by("{field} {do} <contain>|keep [the value] {expected} [in it]", fieldContains),
	by("{field} {do} contain|include|have {names}", fieldContains),
	by("{holders} {do} <contain> [:] {things}", contains),
	by("{claim} {be} [successfully] {outcome} [successfully]", outcome),
	by("{holder} {do} <report> [you|me] [that] {statement}", func(a args) []spec.Op {
		return do(spec.Says)(args{targets: []spec.Target{a.targets[0].Guessed()}, values: a.values})
	}),
	by("{subject} {be} [<equalled>] {free}", equalsIfSo),
	by("{subject} {do} <equal>|show {free}", equalsIfSo),
}

// openedRules need an opener before them, and followerRules a check before them.
var (
	openedRules   = []rule{by("<presence> [:] {things}", asRead).isBare(), by("check|search {holder} for {things}", contains).isBare()}
	followerRules = []rule{
		by("with {expected} as|for {subject}", func(a args) []spec.Op {
			if a.targets[0].Name == "" {
				return onlyIf(heading(a)[0], a.targets[0].Kind == spec.Heading)
			}
			op := spec.HasValue.New(captioned(a.targets[0]), a.values[0])
			return []spec.Op{inHere(op), narrow(op, func(t spec.Target) spec.Target { return t.In(Around.Named("").Guessed()) })}
		}),
		on("with {given} in the <url>", spec.URLContains),
		by("with {expected} [still|already] in {field}", equals),
		by("with {expected} in|under {holder}", inCell),
		by("marked|labelled|labeled|tagged [as] {names}", func(a args) []spec.Op { return marked(a.with(Here.Named(""))) }),
		by("with [a|an|the] {subject} of|set_to {expected}", func(a args) []spec.Op {
			if a.targets[0].Scope != nil {
				return nil
			}
			return []spec.Op{inHere(spec.HasValue.New(captioned(a.targets[0]), a.values[0]))}
		}),
		by("[with] [a|an|the] {caption} {title}", func(a args) []spec.Op {
			return []spec.Op{inHere(spec.HasValue.New(captioned(a.targets[0]), a.values[0]))}
		}),
		by("no {things}", func(a args) []spec.Op {
			return onlyIf(spec.Gone.New(asEntry(a.ops[0].Target())), a.ops[0].Word == spec.Visible && a.ops[0].Target().Kind == spec.Text)
		}),
		by("naming|mentioning|listing|showing|containing {things}", alongWith),
		by("including|incl.|incl|namely|among_them|one_of_them|one_of_them_being|one_of_which_is {things}", listed),
		by("titled|headed {title}", heading),
		by("titled|headed {free}", heading),
		by("at|for|by|from|worth|costing|totalling|totaling|priced_at|valued_at {title}", func(a args) []spec.Op {
			return do(map[bool]spec.Word{true: spec.HasValue, false: spec.HasText}[amount.MatchString(string(a.values[0]))])(a.with(ThisRow.Named("")))
		}),
		by("without {things}", gone),
		by("both|all|each [of_them] [still|now] {title}", everyRow),
		by("starting|beginning with {target}", inRow(1)),
		by("ending with {target}", inRow(-1)),
		by("{target} [the] first", inRow(1)),
		by("{target} [the] last", inRow(-1)),
		by("with {holders} marked|tagged|labelled|labeled [as] {names}", marked),
		by("with {stateful} [already|still] {state}", isIn),
		by("with {things} [underneath|below|under_it|below_it|beside_it|next_to_it|in_it|on_it|<listed>|<shown>]", alongWith),
	}
	// parallelRules need a value in some place before them: "… is 30 in the Kayak row and 12 in the Raft row".
	parallelRules = []rule{
		by("{title} in|under|as|for {subject}", func(a args) []spec.Op {
			return attribute(args{targets: []spec.Target{ItsRow.Named(""), a.targets[0]}, values: a.values})
		}),
		by("{title} {where}", func(a args) []spec.Op { return do(spec.HasValue)(a.with(ItsValue.Named(""))) }),
	}
)
