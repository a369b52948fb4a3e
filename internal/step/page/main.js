// What Go may call in a page. This file runs last.
import { beginAction, effects, latest, nextPaint, watchActivity } from './activity.js';
import { answerAll, frameStanding, namesOnPage } from './answer.js';
import { calendarMove, hasCalendarOpen } from './calendar.js';
import { aim, choose, focusField, inspect, leaveField, placeOf, scrollItem, stamp } from './hands.js';
import { gainedText, keepAsEarlier } from './history.js';
import { phrases } from './phrases.js';
import { decorate, printedTexts, showsMasked, undecorate } from './picture.js';
import { freeze, pose, unpose } from './pose.js';
import { itemOf } from './purposes.js';
import { seeable } from './reach.js';
import { revealer } from './reveal.js';
import { occurrences, page, scan } from './scan.js';
import { settle, stillWorking } from './settle.js';
import { scrollToEnds } from './sweep.js';
import { frameInView, referTo, storedState, viewLines } from './view.js';
import { watchFor } from './watch.js';


const api = {
  answerAll, frameStanding, namesOnPage, phrases, revealer, scrollToEnds, stillWorking, nextPaint, gainedText,
  calendarMove, hasCalendarOpen, aim, choose, focusField, inspect, leaveField, placeOf, scrollItem, stamp,
  freeze, pose, unpose, frameInView, referTo,
  standing: () => ({ title: document.title, stored: storedState() }),
  printedTexts, showsMasked, decorate, undecorate,
  /**
   * @param {Patience} patience
   * @param {Record<string, Query> | null} awaited
   */
  settle(patience, awaited) {
    watchFor(awaited);
    return settle(patience);
  },
  /** @param {Record<string, Query> | null} awaited */
  begin(awaited) {
    if (!page) scan();
    keepAsEarlier();
    beginAction();
    watchFor(awaited);
  },
  /** @param {string[]} mask */
  view(mask) {
    scan();
    return viewLines(mask);
  },
  /** @param {string} wanted */
  showsText(wanted) {
    scan();
    return occurrences(wanted).some(({ item }) => seeable(item));
  },
  hadEffect: () => effects.changes + effects.requests > 0,
  actionTook: () => Math.max(latest.change, latest.cause) - latest.input,
  element: (/** @type {number} */ handle) => itemOf(handle)?.el,
};

watchActivity();
Object.defineProperty(globalThis, '__autoqa', { value: api });
