// What a helper may call. This file runs last.

import { CHECK_VERBS } from './checks.js';
import { FIELD_VERBS } from './fields.js';
import { PAGE_VERBS } from './pages.js';
import { POINTER_VERBS } from './pointer.js';
import { start } from './run.js';

/** @type {Record<string, (...args: any[]) => unknown>} */
const VERBS = { ...PAGE_VERBS, ...POINTER_VERBS, ...FIELD_VERBS, ...CHECK_VERBS };

/** @type {(verb: string, args: unknown[]) => Promise<unknown>} */
const perform = async (verb, args) => VERBS[verb](...args);

/**
 * Serves a helper that is in another process. Each of its calls returns the
 * next message: what the engine asks of the host, or how the verb ended.
 */
function relay() {
  /** @type {(message: object) => void} */
  let send;
  /** @type {{resolve: Function, reject: Function}} */
  let asked;
  /** The host's state comes with each reply, which saves asking for it. @type {Awaited<ReturnType<Host['state']>>[]} */
  const states = [];
  const next = (/** @type {() => unknown} */ go) => new Promise((resolve) => { send = resolve; go(); });
  const askFor = (/** @type {string | symbol} */ ask) => (/** @type {unknown[]} */ ...args) => new Promise((resolve, reject) => { asked = { resolve, reject }; send({ ask, args }); });
  const state = async () => {
    if (!states.length) await askFor('listen')();
    return { ...states[states.length - 1], events: states.splice(0).flatMap(({ events }) => events) };
  };
  const host = new Proxy(/** @type {Host} */ ({}), { get: (_, ask) => (ask === 'state' ? state : askFor(ask)) });
  return {
    /** @param {string} site */
    start(site) {
      states.length = 0;
      start(host, site);
    },
    perform: (/** @type {string} */ verb, /** @type {unknown[]} */ args) => next(() => perform(verb, args).then((value) => send({ value }), (error) => send({ error: error.message }))),
    /** @type {(value: unknown, error: string, now: typeof states[0]) => Promise<unknown>} */
    reply(value, error, now) {
      states.push(now);
      return next(() => (error ? asked.reject(new Error(error)) : asked.resolve(value)));
    },
  };
}

Object.assign(/** @type {any} */ (globalThis).autoqaEngine, {
  start, perform, relay: relay(),
  selector: '({ queryAll: (root, text) => globalThis.__autoqa?.elementsOf(root, JSON.parse(text)) ?? [], query(root, text) { return this.queryAll(root, text)[0]; } })',
});
