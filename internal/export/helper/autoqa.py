"""Gives AutoQA's engine its hands, and the tests their words. The finding, judging and waiting are in autoqa.engine.js."""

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

__tracebackhide__ = True  # a traceback would show secrets as arguments

HERE = Path(__file__).parent
IN_PAGE = "([method, args]) => globalThis.__autoqa?.[method](...args)"
ON_ELEMENT = "(el, [method, args]) => globalThis.__autoqa?.[method](el, ...args)"

run = SimpleNamespace(engine=None, host=None)


class Host:
    """What the engine asks of Playwright."""

    def __init__(self, page, new_context):
        self.page, self.new_context = page, new_context
        self.events, self.answers, self.chooser = [], [], None
        self.ids, self.marked = {}, {}
        self.watch(page.context)

    def watch(self, context):
        context.expose_function("__autoqaNote", lambda text: self.note("note", text))
        context.add_init_script(run.engine.evaluate("autoqaEngine.pageScript"))
        for page in context.pages:
            self.follow(page)
        context.on("page", lambda page: self.follow(page))
        context.on("request", lambda request: self.note("request", self.id_of(request), request.url, request.resource_type, request.method))
        context.on("response", lambda response: self.note("response", response.url, response.status))
        context.on("requestfinished", lambda request: self.note("finished", self.id_of(request)))
        context.on("requestfailed", lambda request: self.note("finished", self.id_of(request), request.url, request.failure))
        context.on("weberror", lambda error: self.note("error", error.error.message, ""))
        context.on("console", lambda line: line.type == "error" and self.note("error", line.text, line.location["url"]))
        context.on("dialog", lambda box: self.answer(box))

    def note(self, *event):
        self.events.append(list(event))

    def follow(self, page):
        def closed(_):
            if self.page is page and page.context.pages:
                self.page = page.context.pages[-1]

        def asked_for_file(chooser):
            self.chooser = chooser
            self.note("chooser")

        def downloaded(file):
            with suppress(Error):
                if os.path.getsize(file.path()):
                    self.note("download", file.suggested_filename)

        self.page = page
        self.note("tab")
        page.on("close", closed)
        page.on("filechooser", asked_for_file)
        page.on("download", downloaded)

    def answer(self, box):
        if box.type == "beforeunload":
            return box.accept()
        self.note("dialog", box.type, box.message, bool(self.answers))
        answer = self.answers.pop(0) if self.answers else False
        box.dismiss() if answer is False else box.accept(box.default_value if answer is True else answer)

    def id_of(self, thing):
        return 0 if thing is self.page.main_frame else self.ids.setdefault(thing, len(self.ids) + 1)

    def frame(self, number):
        return list(self.ids)[number - 1] if number else self.page.main_frame

    def state(self):
        frames = [{"id": self.id_of(one), "parent": self.id_of(one.parent_frame or one), "url": one.url} for one in self.page.frames if one.url]
        events, self.events = self.events, []
        return {"tabs": len(self.page.context.pages), "frames": frames, "events": events}

    def listen(self):
        self.page.wait_for_timeout(0)  # events come in only during a call

    def call(self, frame, *call):
        return self.frame(frame).evaluate(IN_PAGE, list(call))

    def call_on_frame(self, frame, *call):
        return self.frame(frame).frame_element().evaluate(ON_ELEMENT, list(call))

    def mark(self):
        for attribute, locator in self.marked.values():
            locator.evaluate_all(ON_ELEMENT, ["mark", [attribute]])

    def goto(self, url):
        self.page.goto(url, wait_until="commit")

    def traverse(self, way):
        getattr(self.page, _snake(way))(wait_until="commit")

    def resize(self, width, height):
        self.page.set_viewport_size({"width": width, "height": height})

    def click(self, x, y, button, count):
        self.page.mouse.click(x, y, button=button, click_count=count)

    def move(self, x, y, steps):
        self.page.mouse.move(x, y, steps=steps)

    def hold(self, down):
        self.page.mouse.down() if down else self.page.mouse.up()

    def press(self, key):
        self.page.keyboard.press(key)

    def type(self, inserted, by_keys):
        if inserted:
            self.page.keyboard.insert_text(inserted)
        self.page.keyboard.type(by_keys)

    def upload(self, fixture, name, padding, frame, handle):
        content = (HERE / "fixtures" / fixture).read_bytes() + b" " * padding
        file = {"name": name, "mimeType": mimetypes.guess_type(name)[0] or "application/octet-stream", "buffer": content}
        field = self.frame(frame).evaluate_handle(IN_PAGE, ["element", [handle]]) if handle else self.chooser.element
        field.as_element().set_input_files(file)

    def switch_tab(self, index):
        self.page = self.page.context.pages[index]
        self.page.bring_to_front()

    def close_tab(self):
        self.page.close()

    def open_window(self):
        context = self.new_context(storage_state={"cookies": [], "origins": []})
        self.watch(context)
        context.new_page()

    def forget_answers(self):
        self.answers.clear()


def _snake(name):
    return re.sub("[A-Z]", r"_\g<0>", name).lower()


class Tab:
    """A Page that always stands for the browser tab in front."""

    def __getattr__(self, name):
        return getattr(run.host.page, name)


@pytest.fixture
def tab(playwright, browser, new_context, base_url, request):
    assert base_url, "Give the site under test as --base-url, or as base_url in pytest.ini"
    if not run.engine:
        run.engine = browser.new_page()  # the engine is JavaScript, so it lives in a blank page of its own
        run.engine.add_script_tag(path=HERE / "autoqa.engine.js")
        playwright.selectors.register("qa", run.engine.evaluate("autoqaEngine.selector"))
    run.host = Host(request.getfixturevalue("page"), new_context)
    run.engine.evaluate("site => autoqaEngine.relay.start(site)", base_url)
    return Tab()


# Locators


def _locate(target):
    locator = run.host.page.locator("qa=" + json.dumps(target))
    locator.target = target
    return locator


def _target_of(locator):
    """A locator of Playwright's own becomes a target by a mark on its elements."""
    if hasattr(locator, "target"):
        return locator.target
    attribute, _ = run.host.marked.setdefault(str(locator).partition(" selector=")[2], (f"data-qa-{len(run.host.marked)}", locator))
    return {"kind": "CSS", "name": f"[{attribute}]"}


def _find(kind, scope, name=""):
    target = {"kind": kind, "name": name}
    if hasattr(scope, "goto"):
        return _locate(target)
    return _locate({**target, "in": scope.target}) if hasattr(scope, "target") else scope.locator("qa=" + json.dumps(target))


# FINDERS


def showing(locator, *texts):
    return _locate({**_target_of(locator), "with": list(texts)})


def below(locator, other):
    return _locate({**_target_of(locator), "below": _target_of(other)})


def above(locator, other):
    return _locate({**_target_of(locator), "above": _target_of(other)})


def at_side(locator, side):
    return _locate({**_target_of(locator), "at": side})


def nth(locator, number):
    """Counts from 1 in visual order, and -1 is the last."""
    return _locate({**_target_of(locator), "nth": number})


def named(name):
    """For get_by_role: a name in any case, with or without a count, a mark or an icon beside it. "Delete" is not "Delete all"."""
    words = re.sub("['‘’]", ".", re.sub(r"[\\^$.*+?()[\]{}|/]", r"\\\g<0>", name))
    marks = r"[\s!*+:.<>«»\u2000-\u2bff\ud800-\uffff]*"
    return re.compile(rf"^{marks}{words}(\s*[(\[].*[)\]])?{marks}$", re.IGNORECASE)


# Actions and checks


def _perform(verb, *args):
    """Has the engine carry out a verb, and does what it asks until then."""
    plain = [_target_of(arg) if isinstance(arg, Locator) else None if hasattr(arg, "goto") else arg for arg in args]
    message = run.engine.evaluate("call => autoqaEngine.relay.perform(...call)", [verb, plain])
    while "ask" in message:
        try:
            reply = [getattr(run.host, _snake(message["ask"]))(*message["args"]), None]
        except Error as error:
            reply = [None, error.message]
        message = run.engine.evaluate("reply => autoqaEngine.relay.reply(...reply)", [*reply, run.host.state()])
    return pytest.fail(message["error"]) if "error" in message else message.get("value")


# VERBS


def answer_next_dialog(answer):
    """Answers the dialog that the next action opens: True accepts it, False dismisses it, and a text goes into a prompt."""
    run.host.answers.append(answer)


@contextmanager
def attempt():
    """Lets the app refuse the actions: a disabled control, or a page that answers 4xx."""
    _perform("tolerate", True)
    try:
        yield
    finally:
        _perform("tolerate", False)


# Values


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
    options = dict(parse_qsl(urlsplit(secret).query)) or {"secret": secret}
    key = re.sub(r"[\s=-]", "", options["secret"].upper())
    period, digits = int(options.get("period", 30)), int(options.get("digits", 6))
    counter = int(time.time() // period).to_bytes(8, "big")
    digest = hmac.digest(base64.b32decode(key + "=" * (-len(key) % 8)), counter, options.get("algorithm", "sha1").lower())
    code = str((int.from_bytes(digest[digest[-1] & 15:][:4], "big") & 0x7FFFFFFF) % 10**digits).zfill(digits)
    if code in _used_codes:
        run.host.page.wait_for_timeout((period - time.time() % period) * 1000)
        return one_time_code(secret)
    _used_codes.add(code)
    return code


def quarantine(reason, last_day):
    """Skips the test up to and including a day."""
    if days_ahead(0) <= last_day:
        pytest.skip(reason)
