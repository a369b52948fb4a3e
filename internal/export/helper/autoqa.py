"""What Playwright has no locator or assertion for: things as a person names and sees them, and waiting until a page is at rest."""

import base64
import hmac
import json
import mimetypes
import os
import random
import re
import time
from contextlib import contextmanager, suppress
from datetime import date, timedelta
from functools import partial
from pathlib import Path
from types import SimpleNamespace
from urllib.parse import parse_qsl, urlsplit

import pytest
from playwright.sync_api import Error, Locator

GRACE = 3  # seconds that a quiet page gets to show what a step needs
FIRM = 10_000
ENGINE = "({ queryAll: (root, text) => globalThis.autoqa?.query(root, text) ?? [], query(root, text) { return this.queryAll(root, text)[0]; } })"

run = SimpleNamespace(registered=False)


class Tab:
    """A Page that always stands for the browser tab in front."""

    def __getattr__(self, name):
        return getattr(run.page, name)

    def __repr__(self):
        return "the page"


@pytest.fixture
def tab(playwright, browser, new_context, base_url, request):
    assert base_url, "Give the site under test as --base-url, or as base_url in pytest.ini"
    if not run.registered:
        playwright.selectors.register("qa", ENGINE)
    page = request.getfixturevalue("page")
    vars(run).update(
        registered=True, new_context=new_context, page=page, site=base_url, loading=set(), answers=[], chooser=None,
        lenient=False, error_page="", error_page_allowed=False, unanswered="",
        facts=dict(urlBefore="", linesBefore=[], glimpses=[], dialogs=[], downloads=[], errors=[], failures=[]),
    )
    _watch(page.context)
    return Tab()


def _watch(context):
    facts = run.facts

    def follow(page):
        run.page = page
        page.on("close", closed)
        page.on("filechooser", lambda chooser: setattr(run, "chooser", chooser))
        page.on("download", downloaded)

    def closed(page):
        if run.page is page and context.pages:
            run.page = context.pages[-1]

    def downloaded(file):
        with suppress(Error):
            if os.path.getsize(file.path()):
                facts["downloads"].append(file.suggested_filename)

    def failed(request):
        run.loading.discard(request)
        if "ABORTED" not in request.failure:
            facts["failures"].append(request.url)

    def answered(response):
        request = response.request
        if request.is_navigation_request() and request.method != "GET":
            run.error_page_allowed = True
        if response.status >= 400 and not response.url.endswith("/favicon.ico"):
            facts["failures"].append(response.url)
            if request.is_navigation_request() and all(inner != request.frame for inner in run.page.frames[1:]):
                run.error_page = f"{response.url.split('?')[0]} answered {response.status}"

    def logged(line):
        if line.type == "error" and not line.location["url"].endswith("/favicon.ico"):
            facts["errors"].append(line.text)

    def asked(box):
        facts["dialogs"].append(box.message)
        if not run.answers and box.type != "alert":
            run.unanswered = box.message or "a question"
        answer = run.answers.pop(0) if run.answers else False
        box.dismiss() if answer is False else box.accept(box.default_value if answer is True else answer)

    context.expose_function("autoqaSaw", lambda news: facts["glimpses"].extend(news))
    context.add_init_script(IN_PAGE)
    for page in context.pages:
        follow(page)
    context.on("page", follow)
    context.on("request", lambda request: request.resource_type in ("document", "script") and run.loading.add(request))
    context.on("requestfinished", lambda request: run.loading.discard(request))
    context.on("requestfailed", failed)
    context.on("response", answered)
    context.on("weberror", lambda error: facts["errors"].append(error.error.message))
    context.on("console", logged)
    context.on("dialog", asked)


# Locators


def _by(kind, scope, name=""):
    return scope.locator("qa=" + json.dumps([kind, name], ensure_ascii=False))


# FINDERS


def named(name):
    """A name in any case, with or without a count, a mark or an icon beside it. "Delete" is not "Delete all"."""
    words = re.sub("[-–—]", "[-–—]", re.sub("['‘’]", ".", re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", name)))
    marks = r"[\s!*+:.<>«»\u2000-\u2bff\ud800-\uffff]*"
    return re.compile(rf"^{marks}{words}(\s*[(\[].*[)\]])?{marks}$", re.IGNORECASE)


# Waiting


def _ask(locator, name, arg=None):
    return locator.evaluate_all("(els, [name, arg]) => globalThis.autoqa?.call(els, name, arg)", [name, arg])


def _whole():
    return run.page.locator("body")


def _until(attempt, seconds=GRACE):
    """Tries until there is a result or the time is up. A page that moves on in the meantime is asked again."""
    end = time.monotonic() + seconds
    while True:
        try:
            if result := attempt():
                return result
            run.page.wait_for_timeout(25)
        except Error as error:
            if not re.search("context was destroyed|navigat|detached|closed", error.message, re.IGNORECASE):
                raise
        if time.monotonic() > end:
            return None


def settle(patience=2000):
    """Waits for the requests, animations and timers of up to `patience` milliseconds that the load or the last action started."""
    quiet = 0

    def rests():
        nonlocal quiet
        busy = any(inner.url and inner.evaluate("ms => globalThis.autoqa?.call([], 'busy', ms)", patience) for inner in run.page.frames)
        quiet = 0 if busy or run.loading else quiet + 1
        return quiet > 1

    if not _until(rests, 15):
        run.loading.clear()
    if run.unanswered:
        pytest.fail(f"The browser asked {run.unanswered!r}, and no step answers it")


def _everywhere(locator, scope=None):
    """The locator in the page and in each of its frames."""
    frames = (scope or run.page).locator("iframe:visible").all() if len(run.page.frames) > 1 else []
    return [scope.locator(locator) if scope else locator] + [place for inner in frames for place in _everywhere(locator, inner.content_frame)]


def _candidates(locator):
    for place in _everywhere(locator):
        if indexes := _ask(place, "pick"):
            return [place.nth(index) for index in indexes]
    return []


def _one(locator):
    """The one element that a person would take. What they can reach beats what is covered, and a tie is an error."""
    tries = 0

    def look():
        nonlocal tries
        if (tries := tries + 1) > 1:
            settle()
        if tries > 2:
            _ask(_whole(), "scroll", "down")
        return _candidates(locator)

    fits = _until(look) or []
    if len(fits) != 1:
        pytest.fail(f"{len(fits)} elements fit {locator}")
    return fits[0]


# Actions


def _act(action):
    lines = [inner.url and _ask(inner.locator("body"), "begin") for inner in run.page.frames][0]
    run.facts.update(urlBefore=run.page.url, linesBefore=lines or [], glimpses=[], dialogs=[], downloads=[])
    run.error_page, run.chooser = "", None
    action()
    settle(500)
    if run.error_page and not run.error_page_allowed:
        _refuse(run.error_page)
    run.error_page_allowed = False


def _refuse(why):
    if not run.lenient:
        pytest.fail(why)


def _act_on(locator, action):
    """Does an action on an element once it is enabled."""
    element = _one(locator)
    state = _until(lambda: (now := _ask(element, "inspect")) and not now["disabled"] and now)
    _act(lambda: action(element, state)) if state else _refuse(f"{locator} is disabled")


def _confirm(took, otherwise):
    """An action that led to another page has been taken."""
    settle(500)
    if not _until(lambda: took() or _ask(_whole(), "moved"), 1):
        _refuse(otherwise)


def visit(url):
    _act(lambda: run.page.goto(url))


def reload():
    _act(run.page.reload)


def go_back():
    _act(run.page.go_back)


def go_forward():
    _act(run.page.go_forward)


def resize(width, height):
    _act(lambda: run.page.set_viewport_size({"width": width, "height": height}))


def press(key):
    _act(lambda: run.page.keyboard.press(key))


def wait(milliseconds):
    run.page.wait_for_timeout(milliseconds)


def click(locator, **options):
    _act_on(locator, lambda element, _: _by("face", element).click(timeout=FIRM, **options))


double_click = partial(click, click_count=2)
right_click = partial(click, button="right")


def focus(locator):
    _act_on(locator, lambda element, _: element.focus())


def hover(locator):
    _act(partial(_one(locator).hover, timeout=FIRM))


def scroll_to(locator):
    _act(_one(locator).scroll_into_view_if_needed)


def scroll(locator, way):
    _act(partial(_ask, _one(locator), "scroll", way))


def _type(element, state, words):
    if state["readonly"]:
        return _refuse(f"{element} is read-only")
    if state["type"] == "select":
        return _choose(element, state, [words])
    by_keys = re.search(r"[ -~]\Z", words) and not re.match("date|time|month|week|color|range|number", state["type"])
    filled = 0 if state["oneCharacter"] else len(words) - bool(by_keys)
    element.fill(words[:filled], timeout=FIRM)
    run.page.keyboard.type(words[filled:])  # so that key handlers run
    _confirm(lambda: _ask(element, "kept", words[:1] if state["oneCharacter"] else words), f"{element} did not keep what was typed")


def _choose(element, state, names):
    if state["type"] == "select":
        indexes = _until(lambda: -1 not in (found := _ask(element, "options", list(names))) and found)
        element.select_option(index=indexes or pytest.fail(f"{element} does not offer {names}"), timeout=FIRM)
    for name in [] if state["type"] == "select" else names:
        if not _ask(element, "inspect")["expanded"]:
            element.click(timeout=FIRM)
        settle(500)
        offer, search = _by("option", run.page, name), run.page.locator(":focus:read-write")
        if not _candidates(offer) and search.count():
            search.fill(name)
        _one(offer).click(timeout=FIRM)
    _confirm(lambda: _ask(element, "chose", names[-1]), f"{element} did not keep the choice")


def fill(locator, words):
    _act_on(locator, lambda element, state: _type(element, state, words))


def append(locator, words):
    _act_on(locator, lambda element, state: _type(element, state, state["value"] + words))


def select(locator, *names):
    _act_on(locator, lambda element, state: _choose(element, state, names))


def fill_secret(locator, secret, *origins, is_password=False):
    def guarded(element, state):
        if state["origin"] not in ("{0.scheme}://{0.netloc}".format(urlsplit(run.site)), *origins):
            pytest.fail(f"Secrets are typed only on the site under test, and this is {state['origin']}")
        if is_password and state["type"] != "password":
            pytest.fail(f"{locator} is no password field")
        _type(element, state, secret)

    try:
        return _act_on(locator, guarded)
    except (Error, pytest.fail.Exception) as error:
        why = str(error).replace(secret[:-1] or secret, "***")
    pytest.fail(why, pytrace=False)  # a traceback would show the secret as an argument


fill_password = partial(fill_secret, is_password=True)


def toggle(locator, wanted=None):
    def flip(element, state):
        if state["checked"] != wanted:
            _by("face", element).click(timeout=FIRM)
            _confirm(lambda: (_ask(element, "inspect") or {}).get("checked") != state["checked"], f"{locator} did not change")

    _act_on(locator, flip)


def expand(locator, wanted=True):
    _act_on(locator, lambda element, state: state["expanded"] == wanted or element.click(timeout=FIRM))


check = partial(toggle, wanted=True)
uncheck = partial(toggle, wanted=False)
collapse = partial(expand, wanted=False)


def drag(locator, destination, share=0.5):
    """Drops at a share of the destination's height."""

    def move(element, _):
        goal, mouse = _one(destination), run.page.mouse
        element.hover(timeout=FIRM)
        place, box = _ask(element, "inspect")["place"], element.bounding_box()
        mouse.down()
        mouse.move(box["x"] + box["width"] / 2 + 8, box["y"] + box["height"] / 2 + 8, steps=3)
        goal.scroll_into_view_if_needed()
        box = goal.bounding_box()
        mouse.move(box["x"] + box["width"] / 2, box["y"] + box["height"] * share, steps=12)
        mouse.up()
        _confirm(lambda: (_ask(element, "inspect") or {}).get("place") != place, f"{locator} did not move")

    _act_on(locator, move)


def upload(locator, fixture, name=None):
    """Gives a file from the fixtures folder to a file input, or to the chooser that a control opens."""
    path = Path(__file__).parent / "fixtures" / fixture
    file = {"name": name or path.name, "mimeType": mimetypes.guess_type(path)[0] or "application/octet-stream", "buffer": path.read_bytes()}
    if not run.chooser:
        element = _one(locator)
        if _ask(element, "inspect")["type"] == "file":
            return _act(lambda: element.set_input_files(file))
        click(element)
    chooser = _until(lambda: run.chooser)
    _act(lambda: chooser.set_files(file)) if chooser else _refuse(f"{locator} did not ask for a file")


def _tabs(least):
    pages = run.page.context.pages
    return pages if len(pages) >= least else pytest.fail("No other browser tab is open")


def switch_tab(number):
    """Counts from 1, and -1 is the newest."""
    run.page = _tabs(1 if number == 1 else max(2, number))[number - 1 if number > 0 else number]
    _act(run.page.bring_to_front)


def close_tab():
    _tabs(2)
    _act(run.page.close)


def open_private_window():
    url, context = run.page.url, run.new_context(storage_state={"cookies": [], "origins": []})
    _watch(context)
    _act(lambda: context.new_page().goto(url))


def answer_next_dialog(answer):
    """Answers the dialog that the next action opens: True accepts it, False dismisses it, and a text goes into a prompt."""
    run.answers.append(answer)


def was_asked():
    """Whether the dialog came, for which an answer was ready."""
    asked = _until(lambda: not run.answers)
    run.answers.clear()
    del run.facts["dialogs"][:1]
    settle(500)
    return bool(asked)


def expect_answered():
    if not was_asked():
        pytest.fail("The browser showed no dialog")


def allow_error_page():
    """Lets the next action open a page that answers 4xx or 5xx."""
    run.error_page_allowed = True


@contextmanager
def attempt():
    """Lets the app refuse the actions: a disabled control, or a page that answers 4xx."""
    run.lenient = True
    try:
        yield
    finally:
        run.lenient = False


# Checks


def _judge(subject, claim, values):
    plain = [value.element_handles() if isinstance(value, Locator) else value for value in values]
    places = _everywhere(subject) if isinstance(subject, Locator) else _everywhere(_whole()) if "has shown" in claim else [_whole()]
    answers = [_ask(place, "judge", {"claim": claim, "values": plain, "facts": run.facts}) for place in places]
    return next((answer for answer in answers if answer and answer["found"]), answers[0])


def holds(subject, claim, *values):
    """Judges a claim once, on the page at rest. CLAIMS, below, has them all; "not: " before one turns it round."""
    settle()
    return (_until(lambda: _judge(subject, claim, values)) or {}).get("holds", False)


def expect_that(subject, claim, *values, seconds=GRACE):
    __tracebackhide__ = True
    answer, tries = {"holds": False, "seen": "no page"}, 0

    def look():
        nonlocal answer, tries
        if (tries := tries + 1) > 1:
            settle()
        if tries == 2 and "focused" not in values:
            run.page.evaluate("document.activeElement?.blur()")
        if tries > 2 and claim in ("is visible", "has shown"):
            _ask(_whole(), "scroll", "down")
        answer = _judge(subject, claim, values) or answer
        return answer["holds"]

    is_news = claim == "has shown" and any(values[0] in glimpse["text"] for glimpse in run.facts["glimpses"])
    settle(500 if is_news else 2000)
    if not _until(look, seconds):
        pytest.fail(f"Expected: {subject} {claim} {', '.join(map(str, values))}\nSeen: {answer['seen']}")
    if claim == "has shown":
        run.facts["linesBefore"].append(values[0])  # so that it may go again


expect_eventually = partial(expect_that, seconds=30)
expect_visible = partial(expect_that, claim="is visible")
expect_hidden = partial(expect_that, claim="not: is visible")


def expect_text(page, words):
    """Whole words that a person can see, or could since the last action."""
    expect_that(page, "has shown", words)


def expect_no_text(page, words):
    expect_that(page, "not: has shown", words)


def is_there(locator):
    settle()
    return bool(_candidates(locator))


# Values


def peek(locator, counted=False):
    """What an element shows, or how many there are, or None if there is no telling."""
    settle(500)
    texts = [_ask(place, "read", counted) for place in _everywhere(locator)]
    return next((some for some in texts if some is not None), None)


def read(locator, counted=False):
    result = _until(lambda: (value := peek(locator, counted)) is not None and [value])
    return result[0] if result else pytest.fail(f"No one value to read in {locator}")


def env(name):
    return os.environ.get(name) or pytest.fail(f"Set the environment variable {name}")


def made_up(pattern):
    """Puts a random letter for each ? and a digit for each #."""
    return re.sub("[?#]", lambda mark: random.SystemRandom().choice("0123456789" if mark[0] == "#" else "bcdfghjkmnpqrstvwxz"), pattern)


def days_ahead(days):
    return str(date.today() + timedelta(days))


_used_codes = set()


def one_time_code(secret):
    """A one-time code that this process has not used, from a Base32 key or an otpauth:// address."""
    __tracebackhide__ = True
    options = dict(parse_qsl(urlsplit(secret).query)) or {"secret": secret}
    key = re.sub(r"[\s=-]", "", options["secret"].upper())
    period, digits = int(options.get("period", 30)), int(options.get("digits", 6))
    counter = int(time.time() // period).to_bytes(8, "big")
    digest = hmac.digest(base64.b32decode(key + "=" * (-len(key) % 8)), counter, options.get("algorithm", "sha1").lower())
    code = str((int.from_bytes(digest[digest[-1] & 15:][:4], "big") & 0x7FFFFFFF) % 10**digits).zfill(digits)
    if code in _used_codes:
        wait((period - time.time() % period) * 1000)
        return one_time_code(secret)
    _used_codes.add(code)
    return code


def quarantine(reason, last_day):
    """Skips the test up to and including a day."""
    if days_ahead(0) <= last_day:
        pytest.skip(reason)


# This runs in every page.
IN_PAGE = r'''(() => {
# PAGE
})()'''
