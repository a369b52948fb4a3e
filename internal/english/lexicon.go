package english

import "strings"

// classes is the vocabulary. A pattern names a class as <class>, and any of
// its phrases matches there.
var classes = splitClasses(map[string]string{
	// Verbs that act.
	"click":       "smash, mash, poke, go for, go with, click on, click, tap on, tap, hit, press on, press, push, left-click, left click, single-click, click through to, click through on",
	"follow":      "follow, use, activate, single click",
	"unfold":      "expand, collapse",
	"move":        "expand, collapse, scroll",
	"assign":      "assign, reassign, try",
	"use":         "use",
	"pick":        "select, choose, pick, switch to, switch back to, switch over to, opt for, filter by, filter on",
	"open":        "pop open, open back up, re-open, browse, call up, fire up, drill in to, open up, open, reopen, view, bring up, pull up, launch, access, drill into, drill down into",
	"go":          "pop over to, pop back to, pop into, hop over to, hop back to, hop to, hop into, flip over to, flip back to, flip to, switch over to, swap to, swap over to, come back to, get back to, goto, nav to, jump over to, jump back to, jump into, move over to, move on to, move back to, go across to, go down to, go straight to, go directly to, head into, head straight to, head on over to, head down to, click over to, click back to, tab over to, swing by, swing over to, dive into, begin on, begin at, make your way to, navigate into, navigate over to, skip to, skip ahead to, page to, advance to, step back to, go up to, go to, go back to, go over to, go into, go on to, head to, head over to, head back to, navigate to, navigate back to, browse to, visit, revisit, return to, proceed to, continue to, move to, jump to, switch to, switch back to, get to, start on, start at, start from, load",
	"doubleclick": "double-click on, double-click, double click on, double click, doubleclick, double-tap, double tap",
	"rightclick":  "right-click on, right-click, right click on, right click, open the context menu of, open the context menu on, open the context menu for",
	"hover":       "hover over, hover on, hover, mouse over, mouseover, point at, move the mouse over, move the mouse to, move the pointer over",
	"type":        "punch in, pop in, plug in, stick in, stick, throw in, bang in, jot down, type out, re-type, reenter, start typing, begin typing, type in, type, enter in, enter, input, fill in, fill out, fill, write, put in, put, paste in, paste, key in, provide, insert, re-enter, retype, supply, specify",
	"fill":        "fill in, fill out, fill, populate, complete, replace, overwrite, update",
	"set":         "bump up, knock, swap, set, change, update, edit, put, switch, modify, adjust, reset, increase, decrease, reduce, raise, lower, bump, correct, fix, alter, amend, revert",
	"clear":       "wipe out, wipe, empty out, blank, delete everything in, delete everything from, remove everything from, clear out, clear, empty, erase, blank out",
	"tick":        "flip on, opt in to, opt into, re-enable, re-check, recheck, re-tick, retick, turn back on, switch back on, put a tick in, tick off, tick, check off, check, enable, turn on, switch on, toggle on, activate",
	"untick":      "flip off, opt out of, un-tick, turn back off, switch back off, untick, uncheck, un-check, deselect, unselect, disable, turn off, switch off, toggle off, deactivate",
	"drag":        "drag and drop, drag, drop, move",
	"upload":      "upload, attach",
	"close":       "close, dismiss, exit, close out of, x out of",
	"accept":      "accept, confirm, approve, ok, acknowledge, agree to",
	"refuse":      "cancel, decline, reject, deny",
	"reload":      "re-load, do a refresh of, do a reload of, reload, refresh, hard refresh, hard-refresh, hard reload",
	"login":       "log in, login, log on, sign in, signin, sign on, log-in, sign-in, log back in, sign back in, authenticate, log into, sign into",
	"logout":      "log out, logout, log off, sign out, signout, sign off, log-out, sign-out",
	"wait":        "wait, pause, sleep",
	"remember":    "note down, note, remember, take note of, make a note of, record, write down, memorize, memorise, capture",
	"resize":      "resize, set, change, switch, shrink, make",
	"press":       "press, hit, tap, push, use, type",
	// Verbs that are also the usual labels of buttons.
	"drastic": "archive, delete, remove, discard, reset, cancel, revoke, publish, unpublish, deploy, approve, reject, pay, send, stop",
	"button":  "execute, pause, resume, save, submit, discard, star, unstar, rename, unpublish, unarchive, pin, unpin, revoke, clone, confirm, cancel, continue, deploy, publish, post, send, apply, search, delete, remove, add, create, update, close, finish, next, proceed, checkout, check out, register, sign up, subscribe, pay, undo, redo, retry, reset, edit, archive, approve, reject, export, import, run, start, stop, skip, accept, decline, done, book, preview, duplicate, restore, share, print",
	// Of those, the ones that send the form in hand.
	"finishing": "save, discard, submit, send, post, publish, create, update, apply, confirm, deploy, search",
	// Verbs that only say what a control is used for.
	"deed":     "go back, head back, return, get back, leave, mark, expand, collapse, sort, filter, refresh, reload, log out, sign out, back out",
	"perentry": "edit, delete, remove, approve, reject, decline, accept, archive, unarchive, restore, duplicate, clone, copy, publish, unpublish, pin, unpin, star, unstar, mute, unmute, resolve, reopen, revoke, resend, retry, cancel, withdraw, pause, resume, suspend, activate, deactivate, pay, refund, like, follow, unfollow, join, enrol, enroll, start, stop, restart, favourite, favorite",
	"onward":   "ok, next, continue, done, go, filter, finish",
	"closing":  "book, register, subscribe, order, invite, sign up",
	"keyed":    "execute, submit, save, send, run, confirm, apply",
	// Verbs that start a purpose: "to open the menu".
	"purpose": "back, keep, turn, narrow, pause, resume, stop, execute, open, close, sort, reverse, save, submit, see, view, show, reveal, expand, collapse, go, get, start, add, create, edit, delete, remove, dismiss, apply, continue, proceed, finish, complete, trigger, bring, return, select, clear, reset, enable, disable, toggle, switch, change, log, sign, search, filter, load, display, hide, send, publish, update, cancel, exit, leave, begin, launch, access, navigate, download, discard, mark, place, move, run, undo, order, accept, make, rename, refresh, reload, copy, pin, watch, star, archive, restore, export, import, upload, deselect, untick, tick, preview, reorder, jump",

	// Checks.
	"opener":    "sanity-check, sanity check, check to see, check to make sure, look to see, verify, check, confirm, ensure, make sure, make certain, be sure, assert, validate, expect, notice, observe, note, see, double-check, double check, test, expected result, expected, result, expectation, outcome, look for, find, locate",
	"presence":  "verify, ensure, assert, expect to see, expect, notice, observe, see, look for, check for, find, locate, spot, expected, verify the presence of",
	"noticing":  "notice, observe, see, note",
	"that":      "that, if, whether, to see that, to see if, :",
	"report":    "announce, point out, remind, let you know, say, state, confirm, indicate, report, tell, explain, warn, complain, ask, mention, inform",
	"reporting": "stating, that, saying that, that says that, indicating, confirming, telling, explaining, warning, complaining, asking, asking for, asking to, mentioning, naming, about, which says, that mentions, that tells",
	"see":       "spot, end up with, wind up with, see, get, find, receive, notice",
	"shown":     "on show, on display, on screen, on the screen, readable, showing up, presented, retained, preserved, intact, shown, visible, displayed, present, there, rendered, offered, showing, back, seen, in view, provided, mentioned, written, printed, found, appearing, in there, here, in place",
	"listed":    "featured, listed, included, in the list, one of them",
	"appear":    "pop open, slide up, slide down, fade in, get added, stick around, survive, come into view, unfold, come through, appear, show up, show, pop up, open up, open, come up, come back, reappear, display, render, load, exist, remain, stay, persist, slide in, slide out, slide open, return, turn up, drop down, flash, flash up",
	"gone":      "nowhere, gone, hidden, absent, dismissed, missing, invisible",
	"disappear": "gone away, get removed, slide away, slide shut, disappear, go away, vanish, close, hide, fade out, fade away, drop out, drop off, clear away, clear",
	"contain":   "greet you with, welcome you with, quote, cite, reflect, echo, announce, present, spell out, call out, come with, sport, bear, advertise, show, display, contain, include, list, have, mention, say, read, state, offer, hold, feature, indicate, report, ask, carry, gain",
	"equal":     "jump to, work out to, come out at, add up to, amount to, sit at, stand at, start at, start out at, start as, start out as, end up at, end up as, hold at, tick up to, bump to, flip back to, switch back to, change back to, snap back to, fall back to, drop back to, read as, show as, show up as, display as, appear as, read, say, equal, become, change to, update to, switch to, turn to, turn into, go to, go back to, go up to, go down to, drop to, rise to, increase to, decrease to, reset to, revert to, return to, default to, point to, stay at, stay, remain at, remain, come to, match, have the value, have value, have a value of, auto-fill with, autofill with, flip to, go up to, climb to, fall to, gone up to, gone down to, gone back to, dropped to, settle at",
	"equalled":  "worth, valued at, priced at, flagged as, tagged as, tagged, showing, showing as, now at, left at, stuck at, kept at, capped at, reverted to, restored to, switched to, bumped to, reduced to, increased to, saved as, recorded as, described as, set to, equal to, marked as, marked, shown as, displayed as, listed as, labelled, labeled, back to, back at, updated to, changed to, reset to, filled with, prefilled with, pre-filled with, populated with, pre-populated with, prepopulated with, filled in with, filled in as, filled as, down to, up to, exactly, at, preselected as, preselected with, preset to, auto-filled with, renamed to, untouched at, unchanged at, filled in automatically with, filled automatically with, reported as, given as",
	"land":      "land on, land back on, land at, land in, end up on, end up at, end up in, arrive at, arrive on, return to, go to, go back to, redirect to, navigate to, reach, stay on, remain on, come back to, start on, start at, get through to, get to, get back to, end up back on, land back at, land back in",
	"landed":    "on, at, back on, back at, redirected to, redirected back to, taken to, taken back to, sent to, sent back to, brought to, brought back to, returned to, navigated to, directed to, forwarded to, left on, bounced to, bounced back to, kicked back to, dropped on, dropped back on, back in, moved to",
	"you":       "you, i, we, the user, user, they, he, she, the tester",
	"actor":     "user, he, she, tester, agent, admin, administrator, customer, shopper, visitor, manager, member, editor, author, reviewer, operator, employee, student, teacher, guest, buyer, owner",
	"viewer":    "you, i, we, the user, user, they, he, she, it, the browser, the app, the page",
	"url":       "url, address bar, address, path, location, route, page url, current url, browser url",
	"outcome":   "saved, created, added, updated, changed, deleted, removed, sent, submitted, published, uploaded, imported, inserted, edited, renamed, copied, executed, exported, restored",
	"rise":      "gone up, risen, grown, jump, climb, increase, go up, rise, grow, increment",
	"fall":      "gone down, fallen, decrease, go down, drop, fall, shrink, decrement",
	"more":      "more than, greater than, higher than, larger than, above, over",
	"less":      "less than, lower than, smaller than, fewer than, below, under",
	"same":      "unchanged, the same as before, the same, as before, as it was, not changed, back to what it was, what it was before, back to where it was",
	"before":    "before, above, ahead of",
	"after":     "after, below",
	"ascending": "ascending, in ascending order, alphabetically, a-z, a to z, from a to z, low to high, from low to high, lowest first, oldest first, from lowest to highest, smallest first, cheapest first, asc",
	"descending": "descending, in descending order, z-a, z to a, from z to a, high to low, from high to low, highest first, newest first, from highest to lowest, largest first, " +
		"in reverse alphabetical order, desc",
	"console": "console, browser console, js console, javascript console, dev console, developer console, devtools console",

	// The parts of a verb group.
	"modal":    "should, must, will, shall, would, can, does, do, did, ought to, needs to, has to, to",
	"copula":   "start out, starts out, is, are, was, were, be, am, been, has been, have been, have become, has become, become, becomes, get, gets, stay, stays, remain, remains, is being",
	"singular": "is, was, has",
	"adverb":   "now, still, also, both, all, then, again, immediately, already, automatically, indeed, actually, each, clearly, currently, instantly, initially, finally, eventually, always",
	"denial":   "not, no, neither, no longer, nothing about, no mention of, no sign of, no trace of",
	"not":      "not, never, no longer",

	// Small words.
	"thesame": "that, the same",
	"its":     "its, his, her, their",
	"det":     "the, a, an, this, that, his, her, its, your, my, our, their",
	"some":    "a, an, any, some, another",
	"the":     "the, your, my, our, their, this, its",
	"pronoun": "it, them, him, her, that, this, this one, that one, the same one, the same, the same button, the same field, the same link",
	"filler":  "do the same again :, same again :, now do the same :, okay, quickly, immediately, right away, straight away, meanwhile, for good measure, to finish, to wrap up, to clean up, as cleanup, clean up :, cleanup :, tidy up :, first of all, to start with, to begin with, back there, once again, once done, when done, once that is done, once it loads, once the page loads, when it loads, when the page loads, once in, after this, from here, crucially, importantly, sanity check :, of course, obviously, as before, as expected, by default, initially, at first, for now, important :, note :, now, next, finally, then, again, please, just, first, also, lastly, afterwards, after that, and, simply, given, when, once there, from there, go ahead and, as a last step, once again, without saving, without logging in, without signing in, this time, at this point, to start, to begin",
	"trailer": "a second time, right away, straight away, for good measure, while you are there, as before, again, once more, one more time, instead, too, as well, now, first, afterwards, once, anymore, any more, any longer, yet, this time, before saving, without saving",
	// These may end a check, but after an action they may be the end of a label: "Start here".
	"remark":      "like before, as it should, as it was, from the start, to start with, out of the box, on load, on first load, on arrival, at this point, straight after, as a result, accordingly, as usual, for a moment, briefly, after that, by now, at first, by default, initially, right away, straight away, immediately, as expected, after a moment, after a few seconds, within a few seconds, at all, to begin with, for now, in total, altogether, in all, overall, here, in it",
	"subordinate": "before, after, while, until, when, once, if, because",
	"followed":    "followed by",
	"joiner":      "and, then, but, while, whereas, ;, ., !, -, >",
	"in":          "in, on, inside, inside of, within, from, at, of, into, among",
	"under":       "under, below, beneath, underneath",
	"beside":      "next to, beside, in front of, for, by, near, alongside, belonging to, associated with, corresponding to",
	"into":        "into, in, in to, for, as, inside, on, to, under",
	"called":      "called, named, labelled, labeled, titled, entitled, saying, reading, that says, that reads, which says, with the text, with text, with the label, with the title, with the name, marked, :",
	"with":        "with, containing, showing, that contains, that has, that shows, which has, for, of, from, having, mentioning, about",
	"reloaded":    "after a reload, after a refresh, after a page reload, after a page refresh, after reloading, after refreshing, after reloading the page, after refreshing the page, after reload, after refresh, on reload, on refresh",
	"just":        "over, up, down, way, anywhere, somewhere, right, just, directly, immediately",
	"styled":      "inline, small, little, flash, form, field",
	"about":       "about, mentioning, containing, that mentions",
	"asking":      "confirmation, confirm, modal, confirming",
	"opened":      "that opens, that appears, that pops up, that shows up, that comes up, which opens, which appears, that opened, that appeared",
	"widget":      "button, btn, link, tab, icon, checkbox, toggle, switch, radio, dropdown, drop-down, menu, option, field, box, input, header",
	"control":     "button, btn, link, icon, checkbox, toggle, switch, arrow",
	"again":       "again, once more, one more time, a second time",
	"prose":       "note, comment, reply, review, answer, post",
	"nomore":      "and nobody else, nobody else, and no one else, no one else, and nothing else, nothing else, nothing more, and nothing more, and no others, no others, and that is it, and that is all",
	"listing":     "products, list, table, grid, records, results, rows, items, entries",
	"editor":      "editor, textarea, text area",
	"entries":     "rows, results, items, entries, records, cards",
	"part":        "button, btn, link, tab, icon, checkbox, toggle, dropdown, drop-down, field, box, input, header, heading, column, row, section, panel, dialog, modal, sidebar, table, list, tabs, fields, columns, buttons, sections, links",
	"emphatic":    "not, no, never, only, should",
	"twice":       "twice",
	"meaning":     "that is, i.e., ie, meaning",
	"chooser":     "filter, filters, switcher, toggle, switch, selector, control, tabs, buttons, chips, segmented control, button group, toggle group",
	"headed":      "headed, titled, with the heading, with the title, with a heading of, whose heading is",
	"example":     "e.g., eg, for example, such as, like, for instance, say",
	"optional": "if needed, if necessary, if required, if present, if shown, if visible, if any, if available, if prompted, if asked, if possible, if applicable, " +
		"if it appears, if it shows, if it shows up, if it is shown, if it is visible, if it is there, if it is present, if it is displayed, if it pops up, if it opens, if it comes up, if it exists, " +
		"if one appears, if there is one, if you see it, if you see one, if you are not already, if not already, if not logged in, if you are not logged in, when prompted, optional, optionally",
	"attempt": "try to, attempt to, try and, try",
	// Words that no unquoted name holds, unless the page proves otherwise.
	"grammar": "the, a, an, is, are, was, were, be, been, should, must, will, shall, that, which, it, its, them, they, you, your, we, i, if, when, then, but, not, no, or, nor, there, " +
		"verify, ensure, sure, so, because, until, unless, while, any, some, every, each, whatever, something, anything, nothing, everything, else, properly, correctly, somewhere, " +
		"yourself, myself, me, us, him, her, this, these, those, does, do, has, have, again, instead, both, only, neither, without, except, still, too, twice, very, right, wrong, same, other, 's, ;, (, ), >, :, .",
	"preposition": "in, on, at, under, below, above, from, for, with, by, of, into, inside, within, near, beside, as, and, after, before, using, via, to, \\,, -",
	"looks":       "big, large, small, little, round, square, tiny, wide, long, main, primary, blue, red, green, yellow, orange, purple, grey, gray, black, white, pink",
	"size":        "big, large, small, little, wide, empty, only",
	"colour":      "red, green, blue, yellow, orange, purple, pink, grey, gray, black, white",
	"page":        "page, screen, view",
	"site":        "app, application, site, website, web app, editor, url, system, portal, admin, staging, staging site, store, shop, preview, admin site, admin panel, ui",
	"home":        "home, homepage, home page, start page, landing page, front page, main page, index page, root, home screen",
	"place":       "dashboard, homepage, inbox, checkout, profile, overview, feed",
	"aside":       "menu, nav, navigation, panel, pane, column, sidebar, bar, rail, side",
	"window":      "browser, window, viewport, screen, browser window, page, view",
	"native":      "dialog, alert, prompt, confirmation, popup, pop-up, warning, confirm, modal, confirmation dialog, confirm dialog, browser dialog, native dialog, alert dialog, confirmation prompt, browser alert, browser prompt, dialog box, confirmation popup, confirmation modal, confirmation box, alert box",
	"message":     "message, toast, notification, alert, banner, notice, snackbar, flash message, toast message, toast notification, alert message, text, note, hint, confirmation, flash, callout, tooltip, box, message box",
	"fresh":       "unique, random, new, unused, fresh, different, test, made-up, dummy, sample, valid, arbitrary, short, other",
	"valid":       "valid, correct, right, registered, existing, test, known, usual, real, current",
	"invalid":     "invalid, wrong, incorrect, bad, malformed, bogus, fake",
	"account":     "test account, test user, account, user, usual account, default account, default user, staging account, staging user, qa account, qa user",
	"visitor":     "guest, visitor, anonymous, logged-out, signed-out, result, check, test",
	"credentials": "credentials, login details, login credentials, log-in details, account details, creds, email and password, username and password",
	"directly":    "directly",
	"loggedin":    "once logged in, once signed in, once you are logged in, when logged in, while logged in, as a logged-in user, as a signed-in user",
	"signedout":   "while signed out, while logged out, when signed out, when logged out, as a guest, as a visitor, as an anonymous user, anonymously, without logging in, without signing in, without being logged in",
	"password":    "password",
	"username":    "email address, e-mail address, email, e-mail, username, user name, login, user id, account name",
	"code":        "one-time code, one time code, verification code, authentication code, authenticator code, 2fa code, mfa code, totp code, otp code, totp, otp, one-time password, two-factor code",
	"entered":     "you entered, you typed, you added, you created, you just added, you just created, you just entered, you just typed, you chose, you used, you gave, you picked, i entered, i typed, i created, i added, we created, we added, we entered, entered above, entered earlier, from before, from earlier, just created, just added",
	"tally":       "count, counter, badge, number",
	"money":       "price, cost, total, amount, balance, fee",
	"linked":      "description, summary, title, subject, tag, tags, keyword, email, email address",
	"entry":       "item, entry, link, option, one, page, step, section, view, row, table, folder, menu item, nav item",
	"evident":     "note, comment, status, state, type, version, date",
	"chosen":      "selected, active, current, highlighted, open, chosen",
	"strip":       "bar, line, text, strip, caption, label, note",
	"datum":       "number, name, value, hash, id",
	"standing":    "access, permission, role, status, priority, licence, license",
	"trait":       "access, permission, role, status, priority, licence, license, tag, label, badge, chip, pill, team, group, category, plan, type, version, filter, setting, name, value, theme, key, token, stage",
	"charge":      "discount, tax, deposit, refund, shipping, tip, saving, savings, surcharge, commission",
	"uncounted":   "data, content, information, spam, junk, garbage, markup, html, json, whitespace, formatting, padding, flicker, overlap, overflow, lag, crash, duplicate, glitch, noise, feedback, progress, history, activity",
	"gotool":      "test, run, build, mod, generate, vet, install",
	"tool":        "make, npm, npx, yarn, pnpm, git, docker, docker-compose, go, python, python3, pip, bundle, rails, rake, composer, cargo, mvn, gradle, php, node, bash, sh, kubectl, wp, pytest",
	// Nouns that only say what sort of thing a name belongs to: "the Read sensor node".
	"sort": "booking, reservation, deal, loan, request, shipment, payment, expense, subscription, invitation, invite, key, employee, student, assignment, campaign, workspace, cluster, instance, experiment, model, session, talk, proposal, room, stage, question, story, track, sprint, plugin, integration, webhook, coupon, shift, appointment, meeting, trip, vendor, warehouse, budget, goal, draft, study, bookmark, transaction, bill, revision, endpoint, device, recipe, course, lesson, supplier, playlist, album, video, rule, queue, node, result, item, entry, tile, chip, tag, badge, label, pill, group, package, product, file, folder, project, user, command, plan, category, filter, license, licence, " +
		"version, task, todo, post, article, record, document, block, widget, suggestion, status, role, template, theme, board, channel, thumbnail, action, setting, element, control, " +
		"order, book, account, member, team, event, ticket, issue, invoice, report, customer, contact, notebook, cell, snippet, collection, step, value, word, words, name, one, app, type, mode, repository, repo, job, dashboard, database, marker, ribbon, permission, access, branch, milestone, topic, token, directory",
})

// verbs get their inflected forms, so that "I clicked" and "the total updates" are read.
const verbs = "click tap hit press push follow use select choose pick switch filter open view go head navigate browse visit return proceed continue move load hover type enter " +
	"input fill write put paste provide set change update edit clear tick untick check uncheck enable disable turn toggle drag drop upload attach close dismiss accept confirm " +
	"cancel reload refresh log sign wait search scroll expand collapse submit save download sort verify ensure expect notice observe see get find receive appear show pop come " +
	"reappear display render exist remain stay persist slide disappear vanish hide fade contain include list have mention say read state offer hold feature indicate report " +
	"equal become increase decrease reset revert default point match land end arrive redirect reach rise grow fall shrink increment decrement start begin link lead take bring " +
	"greet quote cite reflect echo announce remind jump hop wipe survive stick stand swap " +
	"belong cost carry gain narrow flash lose tell explain warn complain inform flip sit replace ask fail occur leave try attempt finish complete keep give double-click right-click delete add create publish send apply remove deploy"

var irregular = map[string]string{
	"chose": "choose", "went": "go", "gone": "", "goes": "go", "wrote": "write", "saw": "see", "got": "get", "has": "have", "had": "have",
	"came": "come", "said": "say", "became": "become", "tried": "try", "tries": "try", "verified": "verify", "verifies": "verify", "applies": "apply", "took": "take", "kept": "keep", "told": "tell", "carries": "carry",
}

var lemmas = inflect(strings.Fields(verbs))

func inflect(verbs []string) map[string]string {
	forms := map[string]string{}
	for _, verb := range verbs {
		stem, doubled := strings.TrimSuffix(verb, "e"), verb+verb[len(verb)-1:]
		for _, form := range []string{verb + "s", verb + "es", stem + "ed", stem + "ing", doubled + "ed", doubled + "ing"} {
			forms[form] = verb
		}
	}
	for form, verb := range irregular {
		forms[form] = verb
	}
	return forms
}

func splitClasses(lists map[string]string) map[string][][]string {
	split := map[string][][]string{}
	for name, list := range lists {
		for phrase := range strings.SplitSeq(list, ", ") {
			split[name] = append(split[name], strings.Fields(strings.TrimPrefix(phrase, `\`)))
		}
	}
	return split
}

// is reports whether the token by itself is a phrase of the class.
func is(t *token, class string) bool { return span{t}.is(class) }

// is reports whether the whole span is a phrase of the class.
func (s span) is(class string) bool {
	for _, phrase := range classes[class] {
		if len(phrase) == len(s) && s.startsWith(phrase, false) {
			return true
		}
	}
	return false
}

func (s span) startsWith(phrase []string, inflected bool) bool {
	if len(phrase) > len(s) {
		return false
	}
	for i, word := range phrase {
		if s[i].word != word && (!inflected || s[i].lemma != word) {
			return false
		}
	}
	return true
}

// after returns the span without its longest opening phrase of the class, and whether it had one.
func (s span) after(class string) (span, bool) {
	longest := 0
	for _, phrase := range classes[class] {
		if s.startsWith(phrase, false) {
			longest = max(longest, len(phrase))
		}
	}
	return s[longest:], longest > 0
}

// before returns the span without its longest closing phrase of the class, and whether it had one.
func (s span) before(class string) (span, bool) {
	longest := 0
	for _, phrase := range classes[class] {
		if len(phrase) <= len(s) && s[len(s)-len(phrase):].startsWith(phrase, false) {
			longest = max(longest, len(phrase))
		}
	}
	return s[:len(s)-longest], longest > 0
}

// respell gives a mistyped verb its lemma: two letters swapped, or one dropped or doubled.
func respell(t *token) {
	if t.quoted || t.lemma != "" || len(t.word) < 4 || is(t, "purpose") {
		return
	}
	for verb := range strings.FieldsSeq("click verify enter select navigate check choose confirm ensure press type open scroll upload") {
		for i := 1; i < len(verb); i++ {
			dropped, doubled := verb[:i]+verb[i+1:], verb[:i+1]+verb[i:]
			swapped := i > 1 && t.word == verb[:i-1]+verb[i:i+1]+verb[i-1:i]+verb[i+1:]
			if t.word == dropped || t.word == doubled || swapped {
				t.word = verb
				return
			}
		}
	}
}
