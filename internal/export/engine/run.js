// The state of the test in hand, kept up to date from what its helper reports.

/** @type {(host: Host, site: string) => ReturnType<typeof newRun>} */
export const start = (host, site) => (run = newRun(host, site));

/** @type {ReturnType<typeof newRun>} */
export let run;

/**
 * @param {Host} host
 * @param {string} site
 */
function newRun(host, site) {
  return {
    host, site, tabs: 1, frames: /** @type {HostFrame[]} */ ([]),
    page: { id: 0, url: 'about:blank', origin: '', state: 'complete', status: 0 },
    /** How long to wait for each page, script and style sheet that is on its way. @type {Map<number, {until: number, type: string}>} */
    loading: new Map(),
    /** Counts the pages and tabs that have come. */
    arrivals: 0,
    coming: { what: '', until: 0 },
    errors: /** @type {string[]} */ ([]), failures: /** @type {string[]} */ ([]),
    /** The patience with which the page was last waited for, or 0 after an action. */
    settled: 0,
    acted: newAction({ id: 0, url: '' }, 0),
    /** The checks that watchFor has announced, and those whose subject has been seen, by their keys. */
    watched: /** @type {Map<string, Query>} */ (new Map()), seen: /** @type {Set<string>} */ (new Set()),
    /** The fields that were filled while the page's script was still on its way. */
    early: /** @type {{field: Subject, text: string, guard: Function}[]} */ ([]),
    checked: false, lenient: false, errorPageAllowed: false,
  };
}

/**
 * What is known of one action, from its beginning to that of the next.
 * @param {{id: number, url: string}} page
 * @param {number} frame
 */
export function newAction({ id, url }, frame) {
  return {
    at: Date.now(), page: id, url, frame, posted: false, chooser: false, downloads: /** @type {string[]} */ ([]),
    dialogs: /** @type {{type: string, message: string, answered: boolean, taken?: boolean}[]} */ ([]),
    textBefore: '', newLines: /** @type {string[]} */ ([]),
    awaited: /** @type {Record<string, Query>} */ ({}), passing: /** @type {Map<string, Answer>} */ (new Map()),
  };
}

/** How long images and other sites' files may hold a step up. */
export const SLOWEST_EXTRA = 3000;

/** @param {string} url */
const isFavicon = (url) => url.endsWith('/favicon.ico');

/** @type {Record<string, (...args: any[]) => unknown>} */
const EVENTS = {
  request(id, url, type, method) {
    if (['document', 'script', 'stylesheet'].includes(type)) run.loading.set(id, { until: Date.now() + (isOwn({ url }) ? SETTINGS.timeout : SLOWEST_EXTRA), type });
    if (type === 'document' && run.coming.what === 'page') run.coming.until = 0;
    run.acted.posted ||= type === 'document' && method !== 'GET';
  },
  response: (url, status) => status >= 400 && !isFavicon(url) && run.failures.push(`${publicURL(url)}: ${status}`),
  finished(id, url, failure) {
    if (run.loading.get(id)?.type === 'document') run.arrivals++;
    run.loading.delete(id);
    if (failure && !failure.includes('ABORTED') && !isFavicon(url)) run.failures.push(`${publicURL(url)}: ${failure}`);
  },
  error: (text, url) => isFavicon(url) || run.errors.push(text),
  dialog: (type, message, answered) => run.acted.dialogs.push({ type, message, answered }),
  download: (name) => run.acted.downloads.push(name),
  chooser: () => (run.acted.chooser = true),
  tab() {
    run.coming.until = 0;
    run.arrivals++;
  },
  note(text) {
    const { coming, lines, key, answer } = JSON.parse(text);
    if (coming) run.coming = { what: coming, until: Date.now() + (coming === 'tab' ? 3000 : 300) };
    if (lines) run.acted.newLines.push(lines);
    if (key) run.acted.passing.set(key, answer);
  },
};

export async function refresh() {
  const { tabs, frames, events } = await run.host.state();
  Object.assign(run, { tabs, frames });
  for (const [name, ...args] of events) EVENTS[name](...args);
}

/** Gives nothing for what failed only because the page moved on. @param {Error} error */
export function unlessInterrupted(error) {
  if (!/context was destroyed|because of a navigation|detached|(page|frame).* closed/i.test(error.message)) throw error;
}

/** Calls the page script. It gives null in a document that has none, such as a new tab's. @type {(frame: number, method: string, ...args: unknown[]) => Promise<any>} */
export const call = (frame, method, ...args) => run.host.call(frame, method, args).then((value) => value ?? null, unlessInterrupted);

/** @param {string} url */
export const publicURL = (url) => url.replace(/\?.*/, '');

/** Whether a frame or a request is the site's own. @param {{url: string}} part */
export const isOwn = ({ url }) => url.startsWith('about:') || url.startsWith(`${new URL(run.site).origin}/`);

/** The app would not have an action, which `attempt` allows. */
export class Refusal extends Error {}

/** @type {(target: Target) => string} */
export const say = ({ kind, name, in: scope }) => `the ${name && `"${name}" `}${SETTINGS.nouns[kind]}${scope ? ` in ${say(scope)}` : ''}`;
