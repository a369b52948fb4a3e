// Types into fields.

import { aim, begin, confirmed, hasMoved, inspectAnew } from './act.js';
import { call, Refusal, run, say } from './run.js';

/** @typedef {(field: Subject, isPassword: boolean) => Promise<void>} Guard throws if the text may not go there */

/** @type {Guard} */
export const anywhere = async () => {};

/** Lets a secret go only to the site and the listed origins. @type {(origins: string[], isPassword: boolean) => Guard} */
export const guardOf = (origins, isPassword) => async (field, hides) => {
  const { origin } = await call(field.frame, 'whereabouts') ?? {};
  if (![new URL(run.site).origin, ...origins].includes(origin)) throw new Error(`Secrets are typed only on the site under test, and this is ${origin}`);
  if (isPassword && !hides) throw new Error(`The password is typed only into password fields, and ${say(field.target)} is none`);
};

/**
 * Replaces a field's text or adds to it, ending with a real key so that key handlers run.
 * @param {Subject} field
 * @param {string} text
 * @param {{guard?: Function, atEnd?: boolean, byKeys?: boolean}} how
 */
export async function enter(field, text, { guard = anywhere, atEnd = false, byKeys = false }) {
  const { focused, early, hidden, drawn } = await call(field.frame, 'focusField', field.handle, atEnd) ?? {};
  if (!focused) throw new Refusal(`No focus: ${say(field.target)} does not take it`);
  await guard(field, hidden);
  if (early && !atEnd) run.early.push({ field, text, guard });
  run.settled = 0;
  if (drawn) await run.host.press(atEnd ? 'ControlOrMeta+End' : 'ControlOrMeta+a');
  const inserted = byKeys && !/[\n\t]/.test(text) ? '' : text.replace(/[ -~]$/, '');
  await (text ? run.host.type(inserted, text.slice(inserted.length)) : run.host.press('Backspace'));
}

/**
 * @param {Subject} field
 * @param {string} text
 * @param {any} was the field's state
 * @param {{guard: Guard, atEnd?: boolean}} how
 */
export async function typeInto(field, text, was, how) {
  await aim(field);
  await begin(field.frame);
  // A code goes into a row of boxes, one character each.
  const wanted = was.most === 1 ? [...text][0] ?? '' : `${how.atEnd ? was.values[0] : ''}${text}`;
  // Masks and editors that ignore inserted text still take keys.
  for (const byKeys of how.atEnd ? [false] : [was.most === 1, true]) {
    await enter(field, text, { ...how, byKeys });
    if (await confirmed(field, (now) => holdsTyped(now, wanted))) return;
  }
  throw new Refusal(`Not kept: ${say(field.target)} did not keep what was typed`);
}

/** @param {string} text */
const essence = (text) => text.replace(/[^\p{L}\p{Nd}]/gu, '').toLowerCase();

/**
 * Allows for masks, capitals and grouped digits. But 1.5 is not 15, nor is 1250 the 12.50 that a mask for cents makes of it.
 * @param {{typed: string, type: string, values: string[]}} field
 * @param {string} text
 */
function holdsTyped({ typed, type, values }, text) {
  if (!text) return !essence(typed) && (!!type || !essence(values[0] ?? ''));
  const isMasked = (/** @type {string} */ value) => !!essence(text) && essence(value) === essence(text)
    && (value.length >= text.trim().length || !/[.,-]/.test(text)) && (/[.,]/.test(text) || !/^\D{0,3}[\d,]*\d[.,]\d\d$/.test(value));
  return [typed, ...values].some((value) => value === text || value === `${text}.00` || isMasked(value));
}

/** Types again into the fields that the page's script emptied when it arrived. */
export async function refill() {
  for (const { field, text, guard } of [...run.early]) {
    const now = hasMoved() ? { gone: true } : await inspectAnew(field);
    if (!now.gone && !now.typed && text) await enter(field, text, { guard });
  }
  run.early = [];
}
