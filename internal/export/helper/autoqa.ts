// What Playwright has no locator or assertion for: things as a person names and sees them, and waiting until a page is at rest.

import { createHmac, randomInt } from 'node:crypto';
import { readFileSync, statSync } from 'node:fs';
import { dirname, join } from 'node:path';
import { test as base } from '@playwright/test';
import type { Browser, BrowserContext, FileChooser, FrameLocator, Locator, Page, Request } from '@playwright/test';

type Scope = Page | Locator | FrameLocator;
type Value = string | number | Locator;

/** How long a quiet page gets to show what a step needs, in milliseconds. */
const GRACE = 3000;
const ENGINE = '({ queryAll: (root, text) => globalThis.autoqa?.query(root, text) ?? [], query(root, text) { return this.queryAll(root, text)[0]; } })';

const newRun = (browser: Browser, page: Page, site: string) => ({
  browser, page, site, loading: new Set<Request>(), answers: [] as (string | boolean)[], chooser: null as FileChooser | null,
  lenient: false, errorPage: '', errorPageAllowed: false, unanswered: '',
  facts: { urlBefore: '', linesBefore: [] as string[], glimpses: [] as { text: string }[], dialogs: [] as string[], downloads: [] as string[], errors: [] as string[], failures: [] as string[] },
});
let run: ReturnType<typeof newRun>;

/** The fixture `tab` is a Page that always stands for the browser tab in front. */
export const test = base.extend<{ tab: Page }, { engine: void }>({
  engine: [async ({ playwright }, use) => use(await playwright.selectors.register('qa', ENGINE)), { scope: 'worker', auto: true }],
  tab: async ({ browser, page, baseURL }, use) => {
    if (!baseURL) throw new Error('Set use.baseURL in playwright.config.ts to the site under test');
    run = newRun(browser, page, baseURL);
    await watch(page.context());
    await use(new Proxy(page, { get: (_, key) => { const member = Reflect.get(run.page, key); return typeof member === 'function' ? member.bind(run.page) : member; } }));
    if (run.page.context() !== page.context()) await run.page.context().close();
  },
});

async function watch(context: BrowserContext) {
  const { facts } = run;
  await context.exposeFunction('autoqaSaw', (news: { text: string }[]) => void facts.glimpses.push(...news));
  await context.addInitScript(inPage);
  const follow = (page: Page) => {
    run.page = page;
    page.on('close', () => { if (run.page === page) run.page = context.pages().at(-1) ?? page; });
    page.on('filechooser', (chooser) => { run.chooser = chooser; });
    page.on('download', (file) => file.path().then((path) => statSync(path).size && facts.downloads.push(file.suggestedFilename()), () => {}));
  };
  context.pages().forEach(follow);
  context.on('page', follow);
  context.on('request', (request) => /document|script/.test(request.resourceType()) && run.loading.add(request));
  context.on('requestfinished', (request) => run.loading.delete(request));
  context.on('requestfailed', (request) => {
    run.loading.delete(request);
    if (!request.failure()?.errorText.includes('ABORTED')) facts.failures.push(request.url());
  });
  context.on('response', (response) => {
    const request = response.request();
    if (request.isNavigationRequest() && request.method() !== 'GET') run.errorPageAllowed = true;
    if (response.status() < 400 || response.url().endsWith('/favicon.ico')) return;
    facts.failures.push(response.url());
    if (request.isNavigationRequest() && run.page.frames().slice(1).every((inner) => inner !== request.frame())) run.errorPage = `${response.url().split('?')[0]} answered ${response.status()}`;
  });
  context.on('weberror', (error) => facts.errors.push(error.error().message));
  context.on('console', (line) => line.type() === 'error' && !line.location().url.endsWith('/favicon.ico') && facts.errors.push(line.text()));
  context.on('dialog', (box) => {
    facts.dialogs.push(box.message());
    if (!run.answers.length && box.type() !== 'alert') run.unanswered = box.message() || 'a question';
    const answer = run.answers.shift() ?? false;
    return answer === false ? box.dismiss() : box.accept(answer === true ? box.defaultValue() : answer);
  });
}

// Locators

const by = (kind: string) => (scope: Scope, name = '') => scope.locator(`qa=${JSON.stringify([kind, name])}`);
/*FINDERS*/

/** A name in any case, with or without a count, a mark or an icon beside it. "Delete" is not "Delete all". */
export function named(name: string) {
  const words = name.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&').replace(/['‘’]/g, '.').replace(/[-–—]/g, '[-–—]');
  const marks = '[\\s!*+:.<>«»\\u2000-\\u2bff\\ud800-\\uffff]*';
  return new RegExp(`^${marks}${words}(\\s*[(\\[].*[)\\]])?${marks}$`, 'i');
}

// Waiting

const ask = (locator: Locator, name: string, arg?: unknown): Promise<any> =>
  locator.evaluateAll((els, [name, arg]) => (globalThis as any).autoqa?.call(els, name, arg), [name, arg]);
const pause = () => new Promise((resolve) => setTimeout(resolve, 25));
const whole = () => run.page.locator('body');

/** Tries until there is a result or the time is up. A page that moves on in the meantime is asked again. */
async function until<T>(attempt: () => Promise<T>, time = GRACE) {
  for (const end = Date.now() + time; ; await pause()) {
    const result = await attempt().catch((error) => { if (!/context was destroyed|navigat|detached|closed/i.test(error.message)) throw error; });
    if (result || Date.now() > end) return result;
  }
}

/** Waits for the requests, animations and timers of up to `patience` milliseconds that the load or the last action started. */
export async function settle(patience = 2000) {
  let quiet = 0;
  await until(async () => {
    const busy = await Promise.all(run.page.frames().map((inner) => inner.url() && inner.evaluate((ms) => (globalThis as any).autoqa?.call([], 'busy', ms), patience)));
    quiet = run.loading.size || busy.some(Boolean) ? 0 : quiet + 1;
    return quiet > 1;
  }, 15_000) || run.loading.clear();
  if (run.unanswered) throw new Error(`The browser asked ${JSON.stringify(run.unanswered)}, and no step answers it`);
}

/** The locator in the page and in each of its frames. */
async function everywhere(locator: Locator, scope?: FrameLocator): Promise<Locator[]> {
  const frames = run.page.frames().length > 1 ? await (scope ?? run.page).locator('iframe:visible').all() : [];
  return [scope?.locator(locator) ?? locator, ...(await Promise.all(frames.map((inner) => everywhere(locator, inner.contentFrame())))).flat()];
}

async function candidates(locator: Locator): Promise<Locator[]> {
  for (const place of await everywhere(locator)) {
    const indexes: number[] = await ask(place, 'pick') ?? [];
    if (indexes.length) return indexes.map((index) => place.nth(index));
  }
  return [];
}

/** The one element that a person would take. What they can reach beats what is covered, and a tie is an error. */
async function one(locator: Locator) {
  let [fits, tries] = [[] as Locator[], 0];
  await until(async () => {
    if (tries++) await settle();
    if (tries > 2) await ask(whole(), 'scroll', 'down');
    return (fits = await candidates(locator)).length;
  });
  if (fits.length !== 1) throw new Error(`${fits.length} elements fit ${locator}`);
  return fits[0];
}

// Actions

async function act(action: () => Promise<unknown>) {
  const info = test.info();
  if (info.timeout) info.setTimeout(info.timeout + 5000);
  const [linesBefore] = await Promise.all(run.page.frames().map((inner) => inner.url() && ask(inner.locator('body'), 'begin')));
  Object.assign(run.facts, { urlBefore: run.page.url(), linesBefore: linesBefore || [], glimpses: [], dialogs: [], downloads: [] });
  Object.assign(run, { errorPage: '', chooser: null });
  await action();
  await settle(500);
  if (run.errorPage && !run.errorPageAllowed) refuse(run.errorPage);
  run.errorPageAllowed = false;
}

function refuse(why: string) {
  if (!run.lenient) throw new Error(why);
}

/** Does an action on an element once it is enabled. */
async function actOn(locator: Locator, action: (element: Locator, state: any) => Promise<unknown>) {
  const element = await one(locator);
  const state = await until(async () => { const now = await ask(element, 'inspect'); return !now?.disabled && now; });
  await (state ? act(() => action(element, state)) : refuse(`${locator} is disabled`));
}

/** An action that led to another page has been taken. */
async function confirm(took: () => Promise<unknown>, otherwise: string) {
  await settle(500);
  if (!await until(async () => await took() || await ask(whole(), 'moved'), 1000)) refuse(otherwise);
}

const face = by('face');
const firm = { timeout: 10_000 };

export const visit = (url: string) => act(() => run.page.goto(url));
export const reload = () => act(() => run.page.reload());
export const goBack = () => act(() => run.page.goBack());
export const goForward = () => act(() => run.page.goForward());
export const resize = (width: number, height: number) => act(() => run.page.setViewportSize({ width, height }));
export const press = (key: string) => act(() => run.page.keyboard.press(key));
export const wait = (milliseconds: number) => run.page.waitForTimeout(milliseconds);
export const click = (locator: Locator) => actOn(locator, (element) => face(element).click(firm));
export const doubleClick = (locator: Locator) => actOn(locator, (element) => face(element).dblclick(firm));
export const rightClick = (locator: Locator) => actOn(locator, (element) => face(element).click({ ...firm, button: 'right' }));
export const focus = (locator: Locator) => actOn(locator, (element) => element.focus());
export const hover = (locator: Locator) => one(locator).then((element) => act(() => element.hover(firm)));
export const scrollTo = (locator: Locator) => one(locator).then((element) => act(() => element.scrollIntoViewIfNeeded()));
export const scroll = (locator: Locator, way: string) => one(locator).then((element) => act(() => ask(element, 'scroll', way)));

async function type(element: Locator, state: any, words: string) {
  if (state.readonly) return refuse(`${element} is read-only`);
  if (state.type === 'select') return choose(element, state, [words]);
  const typed = /^(date|time|month|week|color|range|number)/.test(state.type) ? 0 : state.oneCharacter ? words.length : Number(/[ -~]$/.test(words));
  await element.fill(words.slice(0, words.length - typed), firm);
  await run.page.keyboard.type(words.slice(words.length - typed)); // so that key handlers run
  await confirm(() => ask(element, 'kept', state.oneCharacter ? words[0] : words), `${element} did not keep what was typed`);
}

async function choose(element: Locator, state: any, names: string[]) {
  if (state.type === 'select') {
    const indexes = await until(async () => { const found: number[] = await ask(element, 'options', names); return !found.includes(-1) && found; });
    if (!indexes) throw new Error(`${element} does not offer ${names}`);
    await element.selectOption(indexes.map((index) => ({ index })), firm);
  }
  for (const name of state.type === 'select' ? [] : names) {
    if (!(await ask(element, 'inspect')).expanded) await element.click(firm);
    await settle(500);
    const [offer, filter] = [by('option')(run.page, name), run.page.locator(':focus:read-write')];
    if (!(await candidates(offer)).length && await filter.count()) await filter.fill(name);
    await (await one(offer)).click(firm);
  }
  await confirm(() => ask(element, 'chose', names.at(-1)), `${element} did not keep the choice`);
}

export const fill = (locator: Locator, words: string) => actOn(locator, (element, state) => type(element, state, words));
export const append = (locator: Locator, words: string) => actOn(locator, (element, state) => type(element, state, state.value + words));
export const select = (locator: Locator, ...names: string[]) => actOn(locator, (element, state) => choose(element, state, names));

const guarded = (isPassword: boolean) => (locator: Locator, secret: string, ...origins: string[]) => actOn(locator, (element, state) => {
  if (![new URL(run.site).origin, ...origins].includes(state.origin)) throw new Error(`Secrets are typed only on the site under test, and this is ${state.origin}`);
  if (isPassword && state.type !== 'password') throw new Error(`${locator} is no password field`);
  return type(element, state, secret).catch((error) => { throw new Error(error.message.replaceAll(secret.slice(0, -1) || secret, '***')); });
});
export const fillSecret = guarded(false);
export const fillPassword = guarded(true);

const setChecked = (wanted?: boolean) => (locator: Locator) => actOn(locator, async (element, { checked }) => {
  if (checked === wanted) return;
  await face(element).click(firm);
  await confirm(async () => (await ask(element, 'inspect'))?.checked !== checked, `${locator} did not change`);
});
export const check = setChecked(true);
export const uncheck = setChecked(false);
export const toggle = setChecked();
export const expand = (locator: Locator) => actOn(locator, async (element, { expanded }) => expanded === true || element.click(firm));
export const collapse = (locator: Locator) => actOn(locator, async (element, { expanded }) => expanded === false || element.click(firm));

/** Drops at a share of the destination's height. */
export const drag = (locator: Locator, destination: Locator, share = 0.5) => actOn(locator, async (element) => {
  const [goal, { mouse }] = [await one(destination), run.page];
  await element.hover(firm);
  const [{ place }, from] = [await ask(element, 'inspect'), (await element.boundingBox())!];
  await mouse.down();
  await mouse.move(from.x + from.width / 2 + 8, from.y + from.height / 2 + 8, { steps: 3 });
  await goal.scrollIntoViewIfNeeded();
  const to = (await goal.boundingBox())!;
  await mouse.move(to.x + to.width / 2, to.y + to.height * share, { steps: 12 });
  await mouse.up();
  await confirm(async () => (await ask(element, 'inspect'))?.place !== place, `${locator} did not move`);
});

/** Gives a file from the fixtures folder to a file input, or to the chooser that a control opens. */
export async function upload(locator: Locator, fixture: string, name = fixture.split('/').at(-1)!) {
  const file = { name, mimeType: '', buffer: readFileSync(join(dirname(test.info().file), 'fixtures', fixture)) };
  if (!run.chooser) {
    const element = await one(locator);
    if ((await ask(element, 'inspect')).type === 'file') return act(() => element.setInputFiles(file));
    await click(element);
  }
  const chooser = await until(async () => run.chooser);
  await (chooser ? act(() => chooser.setFiles(file)) : refuse(`${locator} did not ask for a file`));
}

/** Counts from 1, and -1 is the newest. */
export const switchTab = (number: number) => act(async () => {
  const pages = run.page.context().pages();
  if (number !== 1 && pages.length < Math.max(2, number)) throw new Error('No other browser tab is open');
  await (run.page = pages.at(number > 0 ? number - 1 : number)!).bringToFront();
});

export const closeTab = () => act(async () => {
  if (run.page.context().pages().length < 2) throw new Error('No other browser tab is open');
  await run.page.close();
});

export const openPrivateWindow = () => act(async () => {
  const [url, context] = [run.page.url(), await run.browser.newContext({ storageState: { cookies: [], origins: [] } })];
  await watch(context);
  await (await context.newPage()).goto(url);
});

/** Answers the dialog that the next action opens: true accepts it, false dismisses it, and a text goes into a prompt. */
export const answerNextDialog = (answer: string | boolean) => void run.answers.push(answer);

/** Whether the dialog came, for which an answer was ready. */
export async function wasAsked() {
  await until(async () => !run.answers.length);
  await settle(500);
  run.facts.dialogs.shift();
  return !run.answers.splice(0).length;
}

export async function expectAnswered() {
  if (!await wasAsked()) throw new Error('The browser showed no dialog');
}

/** Lets the next action open a page that answers 4xx or 5xx. */
export const allowErrorPage = () => void (run.errorPageAllowed = true);

/** Lets the app refuse the actions: a disabled control, or a page that answers 4xx. */
export async function attempt(actions: () => Promise<void>) {
  run.lenient = true;
  await actions().finally(() => { run.lenient = false; });
}

// Checks

async function judge(subject: Page | Locator, claim: string, values: Value[]) {
  const plain = await Promise.all(values.map((value) => (typeof value === 'object' ? value.elementHandles() : value)));
  const places = !('goto' in subject) ? await everywhere(subject) : claim.includes('has shown') ? await everywhere(whole()) : [whole()];
  const answers = await Promise.all(places.map((place) => ask(place, 'judge', { claim, values: plain, facts: run.facts })));
  return answers.find((answer) => answer?.found) ?? answers[0];
}

/** Judges a claim once, on the page at rest. CLAIMS, below, has them all; "not: " before one turns it round. */
export async function holds(subject: Page | Locator, claim: string, ...values: Value[]): Promise<boolean> {
  await settle();
  return !!(await until(() => judge(subject, claim, values)))?.holds;
}

const expectWithin = (time: number) => async (subject: Page | Locator, claim: string, ...values: Value[]) => {
  let [answer, tries] = [{ holds: false, seen: 'no page' }, 0];
  const isNews = claim === 'has shown' && run.facts.glimpses.some((glimpse) => glimpse.text.includes(String(values[0])));
  await settle(isNews ? 500 : 2000);
  await until(async () => {
    if (tries++) await settle();
    if (tries === 2 && !values.includes('focused')) await run.page.evaluate(() => (document.activeElement as HTMLElement | null)?.blur());
    if (tries > 2 && /^(is visible|has shown)$/.test(claim)) await ask(whole(), 'scroll', 'down');
    return (answer = await judge(subject, claim, values) ?? answer).holds;
  }, time);
  if (!answer.holds) throw new Error(`Expected: ${'goto' in subject ? 'the page' : subject} ${claim} ${values.join(', ')}\nSeen: ${answer.seen}`);
  if (claim === 'has shown') run.facts.linesBefore.push(String(values[0])); // so that it may go again
};

export const expectThat = expectWithin(GRACE);
export const expectEventually = expectWithin(30_000);
export const expectVisible = (locator: Locator) => expectThat(locator, 'is visible');
export const expectHidden = (locator: Locator) => expectThat(locator, 'not: is visible');
/** Whole words that a person can see, or could since the last action. */
export const expectText = (page: Page, words: string) => expectThat(page, 'has shown', words);
export const expectNoText = (page: Page, words: string) => expectThat(page, 'not: has shown', words);

export async function isThere(locator: Locator) {
  await settle();
  return (await candidates(locator)).length > 0;
}

// Values

/** What an element shows, or how many there are, or null if there is no telling. */
export async function peek(locator: Locator, counted = false): Promise<string | null> {
  await settle(500);
  const texts = await Promise.all((await everywhere(locator)).map((place) => ask(place, 'read', counted)));
  return texts.find((some) => some !== null) ?? null;
}

export async function read(locator: Locator, counted = false) {
  const result = await until(async () => { const value = await peek(locator, counted); return value !== null && { value }; });
  if (!result) throw new Error(`No one value to read in ${locator}`);
  return result.value;
}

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
  await wait(period - Date.now() % period);
  return oneTimeCode(secret);
}

/** Skips the test up to and including a day. */
export const quarantine = (reason: string, lastDay: string) => test.fixme(daysAhead(0) <= lastDay, reason);

// This runs in every page.
function inPage() {
/*PAGE*/
}
