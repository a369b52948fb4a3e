// Notices what comes and goes between an action and its checks.

import { changeListeners, native } from './activity.js';
import { ELEMENT_CHECKS } from './checks.js';
import { scan } from './scan.js';
import { tidied } from './words.js';

/** The checks to look out for, by the key under which Go knows them. @type {Map<string, Query>} */
let awaited = new Map();
let timer = 0;
let changed = 0;
let interval = 40;

/** @param {Record<string, Query> | null} queries */
export function watchFor(queries) {
  awaited = new Map(Object.entries(tidied(queries ?? {})));
  changeListeners.add(onChange);
}

function onChange() {
  changed = native.now();
  if (awaited.size) timer ||= native.setTimeout(lookOut, interval);
}

function lookOut() {
  timer = 0;
  if (!awaited.size) return;
  const began = native.now();
  scan();
  for (const [key, query] of awaited) {
    const answer = ELEMENT_CHECKS[query.word](query);
    if (!answer.holds) continue;
    awaited.delete(key);
    window.__autoqaNote(JSON.stringify({ key, answer: { ...answer, handle: 0 } }));
  }
  // Looking must leave the page most of its time, and go on while a toast fades in.
  interval = Math.max(40, 4 * (native.now() - began));
  if (awaited.size && native.now() - changed < 400) timer = native.setTimeout(lookOut, interval);
}
