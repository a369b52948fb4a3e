// Tracks the work that a page has started, so that steps wait by watching.
// Work is in the foreground unless it descends from an interval or repeats
// by itself; that is how a page that polls for ever still settles.

import { listening } from './roles.js';
import { shadowRoots } from './scan.js';

/**
 * @typedef {object} Work
 * @property {'timer' | 'request'} kind
 * @property {string} key names work that repeats
 * @property {number} delay
 * @property {number} began
 * @property {boolean} atLoad
 * @property {boolean} background
 */

/** The page's own functions, from before it could replace them. */
export const native = {
  setTimeout: setTimeout.bind(window),
  clearTimeout: clearTimeout.bind(window),
  requestAnimationFrame: requestAnimationFrame.bind(window),
  queueMicrotask: queueMicrotask.bind(window),
  now: performance.now.bind(performance),
};

/** @type {Set<Work>} */
export const unfinished = new Set();

/** When things last happened. `cause` is the load, an action or the end of a request, and `debounced` a timer that input set. */
export const latest = { cause: 0, input: -Infinity, debounced: -Infinity, change: 0, scroll: -Infinity, acted: false };

/** Counts what has happened since the last action began. */
export const effects = { changes: 0, requests: 0 };

/** @type {Map<string, {rounds: number, ended: number, polls: boolean, background: boolean, hangs?: boolean}>} */
const repeats = new Map();

let inBackground = 0;

/** @type {Set<() => void>} */
export const changeListeners = new Set();

const observer = new MutationObserver((records) => {
  if (records.every((record) => record.target === document.documentElement && record.type === 'childList')) return;
  if (!inBackground) {
    latest.change = native.now();
    effects.changes++;
  }
  changeListeners.forEach((listener) => listener());
});

/** @param {Node} root */
const observe = (root) => observer.observe(root, { subtree: true, childList: true, attributes: true, characterData: true });

/** Notes that an action is about to be done. Requests that outlasted the last one are the page's own. */
export function beginAction() {
  Object.assign(latest, { cause: native.now(), input: native.now(), acted: true });
  Object.assign(effects, { changes: 0, requests: 0 });
  repeats.forEach((repeat) => { repeat.rounds = 0; });
  for (const work of unfinished) if (work.kind === 'request') work.background = true;
}

/**
 * @param {Work['kind']} kind
 * @param {string} key
 * @param {number} delay
 * @returns {Work}
 */
function begin(kind, key, delay) {
  const began = native.now();
  const repeat = repeats.get(key);
  if (repeat && repeat.ended) {
    repeat.rounds++;
    repeat.polls ||= repeat.rounds >= (kind === 'timer' && delay < 40 ? 30 : 3);
  }
  const prompted = began - (kind === 'timer' ? latest.input : Math.max(latest.cause, latest.debounced)) < 300 && (repeat?.rounds ?? 0) < 8;
  const renewed = kind === 'request' && !!repeat?.background && began - repeat.ended < (repeat.hangs ? 2000 : 100) && began - latest.input > 20;
  const work = { kind, key, delay, began, atLoad: !latest.acted, background: inBackground > 0 || renewed || (!!repeat?.polls && !prompted) };
  if (repeat) repeat.ended = 0;
  if (kind === 'request' && !work.background) effects.requests++;
  unfinished.add(work);
  return work;
}

/**
 * Ends work. What its callbacks and their promises go on to start inherits its standing.
 * @param {Work} work
 */
function end(work) {
  unfinished.delete(work);
  if (repeats.size > 2000) repeats.clear();
  // A long poll hangs until there is news, and may rest a little before it asks again.
  const hangs = repeats.get(work.key)?.hangs || (work.background && native.now() - work.began > 1000);
  repeats.set(work.key, { rounds: 0, polls: false, ...repeats.get(work.key), ended: native.now(), background: work.background, hangs });
  if (work.background) stayInBackground();
  else if (work.kind === 'request') latest.cause = native.now();
  else if (Math.abs(work.began - latest.input) < 300) latest.debounced = native.now();
}

/** Lasts through the promise callbacks of this task, and never into another task. */
function stayInBackground() {
  inBackground++;
  let hops = 12;
  const hop = () => (hops-- ? native.queueMicrotask(hop) : inBackground--);
  hop();
}

/**
 * Replaces a method by one that keeps its name and looks.
 * @param {any} owner
 * @param {string} name
 * @param {(call: (...args: any[]) => any, args: any[], self: any) => any} around
 */
function wrap(owner, name, around) {
  owner[name] = new Proxy(owner[name], { apply: (method, self, args) => around((...given) => Reflect.apply(method, self, given), args, self) });
}

function watchTimers() {
  /** @type {Map<string, Work>} */
  const timers = new Map();
  const forget = (/** @type {string} */ id) => unfinished.delete(/** @type {Work} */ (timers.get(id))) && timers.delete(id);
  for (const [set, clear, family] of [['setTimeout', 'clearTimeout', 'timer'], ['requestAnimationFrame', 'cancelAnimationFrame', 'frame'], ['requestIdleCallback', 'cancelIdleCallback', 'idle']]) {
    wrap(window, set, (call, [callback, ...rest]) => {
      if (typeof callback !== 'function') return call(callback, ...rest);
      const delay = family === 'timer' ? Number(rest[0]) || 0 : 16;
      const work = begin('timer', `${delay} ${String(callback).slice(0, 80)}`, delay);
      const id = call((/** @type {unknown[]} */ ...args) => {
        timers.delete(family + id);
        end(work);
        return callback.apply(window, args);
      }, ...rest);
      timers.set(family + id, work);
      return id;
    });
    wrap(window, clear, (call, [id]) => (forget(family + id), call(id)));
  }
  wrap(window, 'setInterval', (call, [callback, delay, ...rest]) => {
    if (typeof callback !== 'function') return call(callback, delay, ...rest);
    // An interval that an action started is a progress bar or an animation, for its first second.
    const work = latest.acted && delay <= 500 ? begin('timer', 'interval', Number(delay) || 0) : null;
    const id = call((/** @type {unknown[]} */ ...args) => {
      if (work && native.now() - work.began > 1200) unfinished.delete(work);
      if (!work || work.background || !unfinished.has(work)) stayInBackground();
      return callback.apply(window, args);
    }, delay, ...rest);
    if (work) timers.set(`timer${id}`, work);
    return id;
  });
  wrap(window, 'clearInterval', (call, [id]) => (forget(`timer${id}`), call(id)));
}

/**
 * @param {unknown} url
 * @param {unknown} body
 */
const requestKey = (url, body) => `${String(url).replace(/\?.*/, '')} ${typeof body === 'string' ? body.length : ''}`;

/**
 * @template T
 * @param {Work} work
 * @param {Promise<T>} promise
 */
const endsWith = (work, promise) => promise.finally(() => end(work));

function watchRequests() {
  /** @type {WeakMap<object, Work>} */
  const origins = new WeakMap();
  wrap(window, 'fetch', (call, [resource, options]) => {
    const work = begin('request', requestKey(resource?.url ?? resource, options?.body), 0);
    return endsWith(work, call(resource, options).then((/** @type {Response} */ response) => (origins.set(response, work), response)));
  });
  for (const reader of ['json', 'text', 'blob', 'arrayBuffer']) {
    wrap(Response.prototype, reader, (call, _, response) => {
      const work = origins.get(response);
      if (!work) return call();
      unfinished.add(work);
      return endsWith(work, call());
    });
  }
  /** @type {WeakMap<object, unknown>} */
  const urls = new WeakMap();
  wrap(XMLHttpRequest.prototype, 'open', (call, args, request) => (urls.set(request, args[1]), call(...args)));
  wrap(XMLHttpRequest.prototype, 'send', (call, args, request) => {
    const work = begin('request', requestKey(urls.get(request), args[0]), 0);
    request.addEventListener('loadend', () => end(work), { once: true });
    try {
      return call(...args);
    } finally {
      if (request.readyState !== request.OPENED) unfinished.delete(work);
    }
  });
  // A socket's answer cannot be told from its other traffic, so a message gets a short while.
  wrap(WebSocket.prototype, 'send', (call, args) => {
    if (!inBackground) effects.requests++;
    const work = begin('timer', 'socket', 600);
    native.setTimeout(() => unfinished.delete(work), 400);
    return call(...args);
  });
}

function watchElements() {
  const pointer = new Set(['click', 'dblclick', 'mousedown', 'mouseup', 'pointerdown', 'pointerup']);
  for (const type of ['pointerdown', 'pointerup', 'keydown', 'input']) addEventListener(type, () => { latest.input = native.now(); }, true);
  addEventListener('scroll', () => { latest.scroll = native.now(); }, true);
  wrap(EventTarget.prototype, 'addEventListener', (call, args, target) => {
    if (pointer.has(args[0]) && target) listening.add(target);
    return call(...args);
  });
  wrap(Element.prototype, 'attachShadow', (call, args, host) => {
    const root = call(...args);
    shadowRoots.set(host, root);
    observe(root);
    return root;
  });
  observe(document);
}

/** Starts tracking. It runs before any script of the page. */
export function watchActivity() {
  watchTimers();
  watchRequests();
  watchElements();
}

/** In a frame whose sandbox forbids scripts no callback ever runs, ours included, so there is nothing to wait for or with. */
export const scriptless = matchMedia('(scripting: none)').matches;

/** @param {number} delay */
export const pause = (delay) => (scriptless ? Promise.resolve() : new Promise((resolve) => { native.setTimeout(resolve, delay); }));

/** Waits until the page has no task left to run, or for a moment if it always has. */
export const nextIdle = () => scriptless || Promise.race([/** @type {any} */ (window).scheduler.postTask(() => {}, { priority: 'background' }), pause(100)]);

/** Waits for the next frame and for what it sets off. */
export async function nextPaint() {
  await Promise.race([new Promise(native.requestAnimationFrame), pause(100)]);
  await nextIdle();
}
