// Gives AutoQA's engine its hands, and the tests their words. The finding, judging and waiting are in autoqa.engine.js.

import { createHmac, randomInt } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as base } from '@playwright/test';
import type { Browser, BrowserContext, FileChooser, Frame, FrameLocator, Locator, Page, Request } from '@playwright/test';
import './autoqa.engine.js';

type Scope = Page | Locator | FrameLocator;
type Target = { kind: string; name: string; with?: string[] };

const engine = (globalThis as any).autoqaEngine;
const inPage = ([method, args]: [string, unknown[]]) => (globalThis as any).__autoqa?.[method](...args);
const onElement = (el: unknown, [method, args]: [string, unknown[]]) => (globalThis as any).__autoqa?.[method](el, ...args);

/** What the engine asks of Playwright. */
class Host {
  events: unknown[][] = [];
  answers: (string | boolean)[] = [];
  /** The locators that carry no target, by the attribute that marks their elements. */
  marked = new Map<string, Locator>();
  known: (Frame | Request)[] = [];
  chooser?: FileChooser;
  browser: Browser;
  page: Page;

  constructor(browser: Browser, page: Page) {
    [this.browser, this.page] = [browser, page];
  }

  async watch(context: BrowserContext) {
    const note = (...event: unknown[]) => void this.events.push(event);
    const follow = (page: Page) => {
      this.page = page;
      note('tab');
      page.on('close', () => { if (this.page === page) this.page = context.pages().at(-1) ?? page; });
      page.on('filechooser', (chooser) => { this.chooser = chooser; note('chooser'); });
      page.on('download', (file) => file.path().then((path) => statSync(path).size && note('download', file.suggestedFilename()), () => {}));
    };
    await context.exposeFunction('__autoqaNote', (text: string) => note('note', text));
    await context.addInitScript(engine.pageScript);
    context.pages().forEach(follow);
    context.on('page', follow);
    context.on('request', (request) => note('request', this.idOf(request), request.url(), request.resourceType(), request.method()));
    context.on('response', (response) => note('response', response.url(), response.status()));
    context.on('requestfinished', (request) => note('finished', this.idOf(request)));
    context.on('requestfailed', (request) => note('finished', this.idOf(request), request.url(), request.failure()?.errorText));
    context.on('weberror', (error) => note('error', error.error().message, ''));
    context.on('console', (line) => line.type() === 'error' && note('error', line.text(), line.location().url));
    context.on('dialog', (box) => {
      if (box.type() === 'beforeunload') return box.accept();
      note('dialog', box.type(), box.message(), this.answers.length > 0);
      const answer = this.answers.shift() ?? false;
      return answer === false ? box.dismiss() : box.accept(answer === true ? box.defaultValue() : answer);
    });
  }

  idOf = (thing: Frame | Request) => (thing === this.page.mainFrame() ? 0 : this.known.lastIndexOf(thing) + 1 || this.known.push(thing));
  frame = (id: number) => (id ? this.known[id - 1] as Frame : this.page.mainFrame());

  async state() {
    const frames = this.page.frames().filter((one) => one.url()).map((one) => ({ id: this.idOf(one), parent: this.idOf(one.parentFrame() ?? one), url: one.url() }));
    return { tabs: this.page.context().pages().length, frames, events: this.events.splice(0) };
  }

  async mark() {
    for (const [attribute, locator] of this.marked) await locator.evaluateAll(onElement, ['mark', [attribute]] as [string, unknown[]]);
  }

  async type(inserted: string, byKeys: string) {
    if (inserted) await this.page.keyboard.insertText(inserted);
    await this.page.keyboard.type(byKeys);
  }

  async upload(fixture: string, name: string, padding: number, frame: number, handle: number) {
    const content = readFileSync(join(dirname(test.info().file), 'fixtures', fixture));
    const file = { name, mimeType: '', buffer: Buffer.concat([content, Buffer.alloc(padding, ' ')]) };
    const input = handle ? await this.frame(frame).evaluateHandle(inPage, ['element', [handle]] as [string, unknown[]]) : this.chooser!.element();
    await input.asElement()!.setInputFiles(file);
  }

  async openWindow() {
    const context = await this.browser.newContext({ storageState: { cookies: [], origins: [] } });
    await this.watch(context);
    await context.newPage();
  }

  call = (frame: number, ...call: [string, unknown[]]) => this.frame(frame).evaluate(inPage, call);
  callOnFrame = async (frame: number, ...call: [string, unknown[]]) => (await this.frame(frame).frameElement()).evaluate(onElement, call);
  goto = (url: string) => this.page.goto(url, { waitUntil: 'commit' });
  traverse = (way: 'reload' | 'goBack' | 'goForward') => this.page[way]({ waitUntil: 'commit' });
  resize = (width: number, height: number) => this.page.setViewportSize({ width, height });
  click = (x: number, y: number, button: 'left' | 'right', clickCount: number) => this.page.mouse.click(x, y, { button, clickCount });
  move = (x: number, y: number, steps: number) => this.page.mouse.move(x, y, { steps });
  hold = (down: boolean) => (down ? this.page.mouse.down() : this.page.mouse.up());
  press = (key: string) => this.page.keyboard.press(key);
  switchTab = (index: number) => (this.page = this.page.context().pages().at(index)!).bringToFront();
  closeTab = () => this.page.close();
  forgetAnswers = async () => void this.answers.splice(0);
}

let host: Host;

/** The fixture `tab` is a Page that always stands for the browser tab in front. */
export const test = base.extend<{ tab: Page }, { selector: void }>({
  selector: [async ({ playwright }, use) => use(await playwright.selectors.register('qa', engine.selector)), { scope: 'worker', auto: true }],
  tab: async ({ browser, page, baseURL }, use) => {
    if (!baseURL) throw new Error('Set use.baseURL in playwright.config.ts to the site under test');
    engine.start(host = new Host(browser, page), baseURL);
    await host.watch(page.context());
    await use(new Proxy(page, { get: (_, key) => { const member = Reflect.get(host.page, key); return typeof member === 'function' ? member.bind(host.page) : member; } }));
    if (host.page.context() !== page.context()) await host.page.context().close();
  },
});

// Locators

const targets = new WeakMap<Scope, Target>();

function locate(target: Target) {
  const locator = host.page.locator(`qa=${JSON.stringify(target)}`);
  targets.set(locator, target);
  return locator;
}

/** A locator of Playwright's own becomes a target by a mark on its elements. */
function targetOf(locator: Locator): Target {
  if (targets.has(locator)) return targets.get(locator)!;
  const attribute = [...host.marked].find(([, other]) => String(other) === String(locator))?.[0] ?? `data-qa-${host.marked.size}`;
  host.marked.set(attribute, locator);
  return { kind: 'CSS', name: `[${attribute}]` };
}

const finder = (kind: string) => (scope: Scope, name = '') => {
  if ('goto' in scope) return locate({ kind, name });
  return targets.has(scope) ? narrowed(locate({ kind, name }), { in: targets.get(scope) }) : scope.locator(`qa=${JSON.stringify({ kind, name })}`);
};
const narrowed = (locator: Locator, more: object) => locate({ ...targetOf(locator), ...more });

/*FINDERS*/
export const showing = (locator: Locator, ...texts: string[]) => narrowed(locator, { with: texts });
export const below = (locator: Locator, other: Locator) => narrowed(locator, { below: targetOf(other) });
export const above = (locator: Locator, other: Locator) => narrowed(locator, { above: targetOf(other) });
export const atSide = (locator: Locator, side: string) => narrowed(locator, { at: side });
/** Counts from 1 in visual order, and -1 is the last. */
export const nth = (locator: Locator, number: number) => narrowed(locator, { nth: number });

/** For getByRole: a name in any case, with or without a count, a mark or an icon beside it. "Delete" is not "Delete all". */
export function named(name: string) {
  const marks = '[\\s!*+:.<>«»\\u2000-\\u2bff\\ud800-\\uffff]*';
  return new RegExp(`^${marks}${name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/['‘’]/g, '.')}(\\s*[(\\[].*[)\\]])?${marks}$`, 'i');
}

// Actions and checks

const plain = (arg: Page | Locator | string | number | boolean) => (typeof arg !== 'object' ? arg : 'goto' in arg ? null : targetOf(arg));

const verb = <Result = void>(name: string) => (...args: Parameters<typeof plain>[0][]): Promise<Result> => {
  if (test.info().timeout) test.info().setTimeout(test.info().timeout + 5000);
  return test.step(name, () => engine.perform(name, args.map(plain)), { box: true });
};

/*VERBS*/

/** Answers the dialog that the next action opens: true accepts it, false dismisses it, and a text goes into a prompt. */
export const answerNextDialog = (answer: string | boolean) => void host.answers.push(answer);

/** Lets the app refuse the actions: a disabled control, or a page that answers 4xx. */
export async function attempt(actions: () => Promise<void>) {
  await engine.perform('tolerate', [true]);
  await actions().finally(() => engine.perform('tolerate', [false]));
}

// Values

export function env(name: string) {
  if (!process.env[name]) throw new Error(`Set the environment variable ${name}`);
  return process.env[name];
}

/** Puts a random letter for each ? and a digit for each #. */
export const madeUp = (pattern: string) => pattern.replace(/[?#]/g, (mark) => (mark === '#' ? String(randomInt(10)) : 'bcdfghjkmnpqrstvwxz'[randomInt(19)]));
export const daysAhead = (days: number) => new Date(Date.now() + days * 86_400_000).toISOString().slice(0, 10);

const usedCodes = new Set<string>();

/** A one-time code that this worker has not used, from a Base32 key or an otpauth:// address. */
export async function oneTimeCode(secret: string): Promise<string> {
  const options = new URLSearchParams(secret.includes('?') ? secret.split('?')[1] : { secret });
  const bits = [...options.get('secret')!.toUpperCase().replace(/[\s=-]/g, '')].map((letter) => 'ABCDEFGHIJKLMNOPQRSTUVWXYZ234567'.indexOf(letter).toString(2).padStart(5, '0')).join('');
  const [period, digits] = [Number(options.get('period') ?? 30) * 1000, Number(options.get('digits') ?? 6)];
  const counter = Buffer.from(Math.floor(Date.now() / period).toString(16).padStart(16, '0'), 'hex');
  const sum = createHmac(options.get('algorithm') ?? 'sha1', Buffer.from(bits.match(/.{8}/g)!.map((byte) => parseInt(byte, 2)))).update(counter).digest();
  const code = String((sum.readUInt32BE(sum.at(-1)! & 15) & 0x7fffffff) % 10 ** digits).padStart(digits, '0');
  if (usedCodes.size < usedCodes.add(code).size) return code;
  if (test.info().timeout) test.info().setTimeout(test.info().timeout + period);
  await host.page.waitForTimeout(period - Date.now() % period);
  return oneTimeCode(secret);
}

/** Skips the test up to and including a day. */
export const quarantine = (reason: string, lastDay: string) => test.fixme(daysAhead(0) <= lastDay, reason);
