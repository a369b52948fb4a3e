// Gives a field a value, in whichever way that field takes one.

import { action, aim, begin, confirmed, inspect } from './act.js';
import { holdsWords } from './facts.js';
import { anywhere, enter, guardOf, refill, typeInto } from './keyboard.js';
import { glance, queryOf, rest, survey } from './look.js';
import { onElement, tap } from './pointer.js';
import { call, Refusal, run, say, unlessInterrupted } from './run.js';
import { GRACE, persist, settleTo, TO_ACT, TO_DOUBT } from './wait.js';

/**
 * @param {Subject} field
 * @param {string[]} texts
 * @param {{guard?: import('./keyboard.js').Guard, atEnd?: boolean, chooses?: boolean}} [how]
 */
async function setValue(field, texts, { guard = anywhere, atEnd, chooses } = {}) {
  const [was, sort, day] = [await inspect(field), field.sort, dayIn(texts[0])];
  await guard(field, was.type === 'password');
  if (sort === 'select') return selectNative(field, texts);
  if (sort === 'stamp') return stamp(field, (was.type === 'date' && day) || texts[0]);
  if (sort === 'slider') return slide(field, parseFloat(texts[0]));
  if ((was.readonly || (sort === 'list' && /\p{L}/u.test(texts[0]))) && day) return openCalendar(field).then(() => leafTo(field, day, was.typed));
  if (sort === 'list' || (chooses && (sort !== 'text' || texts.length === 1))) return selectScripted(field, texts);
  if (was.readonly || (sort !== 'text' && sort !== 'suggest')) throw new Refusal(`Read-only: ${say(field.target)} does not take typing`);
  // Few fields take a date with its month in words, so a calendar is used if one opens.
  if (day && !atEnd && /\p{L}/u.test(texts[0]) && (await openCalendar(field).then(() => moveTowards(field, day))).handle) return leafTo(field, day, was.typed);
  return typeInto(field, texts[0], was, { guard, atEnd });
}

/** @param {Subject} field */
const notChosen = (field) => new Refusal(`Not kept: ${say(field.target)} did not keep the choice`);

/** @type {(field: Subject, name: string) => Error} */
const noOption = (field, name) => new Error(`No such option: ${say(field.target)} offers no "${name}"`);

/** Waits for options that are still on their way. @type {(list: Subject, names: string[]) => Promise<void>} */
async function selectNative(list, names) {
  await aim(list);
  await begin(list.frame);
  /** @type {{missing?: string, chosen?: string[]}} */
  let choice = {};
  await persist(GRACE, async () => !(choice = await call(list.frame, 'choose', list.handle, names) ?? {}).missing);
  if (choice.missing) throw noOption(list, choice.missing);
  if (!await confirmed(list, ({ values }) => String(values) === String(choice.chosen))) await chosenElsewhere(list, names[0]);
}

/** @type {(list: Subject, names: string[]) => Promise<void>} */
async function selectScripted(list, names) {
  for (const [index, name] of names.entries()) {
    const option = await offerOption(list, name, index > 0);
    if (!option && list.sort === 'text') return; // a plain field that suggests nothing holds the value as typed
    if (!option) throw noOption(list, name);
    if (option.doubt) throw new Error(`There is no telling ${say(option.target)}: ${option.doubt}`);
    await tap(option);
  }
  // A menu button shows no value.
  if (list.sort === 'other' || await confirmed(list, ({ values }) => holdsWords(values.join(' '), names[names.length - 1]))) return;
  await chosenElsewhere(list, names[0]);
}

/** Accepts a list that shows the choice beside itself, as a chip or a new row, or only as a mark on the option. @type {(list: Subject, name: string) => Promise<void>} */
async function chosenElsewhere(list, name) {
  const signs = [queryOf('Appears', { kind: 'Label', name }), { ...queryOf('Is', { kind: 'Option', name }), values: ['selected'] }];
  if (!(await survey(signs[0], TO_ACT)).holds && !(await survey(signs[1], TO_ACT)).holds) throw notChosen(list);
}

/** Opens a list, and types into it if it has to. @type {(list: Subject, name: string, mayBeOpen: boolean) => Promise<Subject | null>} */
async function offerOption(list, name, mayBeOpen) {
  const target = { kind: 'Option', name };
  if (!(mayBeOpen && await glance(target, TO_ACT)) && !(await inspect(list)).expanded) await tap(list);
  let option = await glance(target, TO_ACT);
  if (option) return option;
  const filter = await glance({ kind: 'Focused', name: '' }, TO_ACT);
  if (filter?.sort === 'text' || filter?.sort === 'suggest') await enter(filter, name, {});
  await persist(GRACE, async () => (option = await glance(target, TO_ACT) ?? await glance(target, TO_DOUBT)) ?? list.sort === 'text');
  return option;
}

const MONTH = '(?:jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*';

/** A date as 2031-05-14, from that form or one with the month in words, or else "". @param {string} text */
function dayIn(text) {
  const time = new RegExp(String.raw`^(\d{4}([-/])\d\d\2\d\d|(\d\d? ${MONTH}|${MONTH} \d\d?,?) \d{4})$`, 'i').test(text) ? Date.parse(`${text.replaceAll('-', '/')} UTC`) : NaN;
  return Number.isNaN(time) ? '' : new Date(time).toISOString().slice(0, 10);
}

/** Sets one of the browser's own widgets. @type {(field: Subject, text: string) => Promise<void>} */
async function stamp(field, text) {
  await aim(field);
  await begin(field.frame);
  await call(field.frame, 'stamp', field.handle, text);
  if (!await confirmed(field, ({ typed }) => typed.toLowerCase() === text.toLowerCase())) throw notChosen(field);
}

/** Clicks a field, unless the last action has just opened a calendar at it. @param {Subject} field */
const openCalendar = async (field) => await call(field.frame, 'hasCalendarOpen', field.handle) || tap(field);

/** What to click next in an open calendar: the day, or an arrow. @type {(field: Subject, day: string) => Promise<{handle?: number, isDay?: boolean}>} */
async function moveTowards(field, day) {
  await settleTo(TO_ACT);
  return await call(field.frame, 'calendarMove', day) ?? {};
}

/** @type {(field: Subject, day: string, was: string) => Promise<void>} */
async function leafTo(field, day, was) {
  for (let months = 0; months < 120; months++) {
    const { handle, isDay } = await moveTowards(field, day);
    if (!handle) break;
    await tap({ found: true, frame: field.frame, handle, target: { kind: 'Control', name: day } });
    if (isDay && await confirmed(field, ({ typed }) => typed !== was || dayIn(typed) === day)) return;
    if (isDay) break;
  }
  throw notChosen(field);
}

/** @param {Subject} field */
async function focusOn(field) {
  await aim(field);
  await begin(field.frame);
  await call(field.frame, 'focusField', field.handle, true);
}

/** Moves a scripted slider with the arrow keys. @type {(slider: Subject, wanted: number) => Promise<void>} */
async function slide(slider, wanted) {
  await focusOn(slider);
  const gap = async () => Math.sign(wanted - parseFloat((await inspect(slider)).typed));
  const way = await gap();
  for (let presses = 0; way && presses < 500 && await gap() === way; presses++) await run.host.press(way > 0 ? 'ArrowRight' : 'ArrowLeft');
  if (await gap() !== 0) throw notChosen(slider);
}

/** @param {boolean} isPassword */
const fillGuarded = (isPassword) => onElement((field, /** @type {string} */ secret, /** @type {string[]} */ ...origins) => setValue(field, [secret], { guard: guardOf(origins, isPassword) })
  .catch((error) => { throw new error.constructor(error.message.replaceAll(secret.slice(0, -1) || secret, '***')); }));

export const FIELD_VERBS = {
  fill: onElement((field, text) => setValue(field, [text])),
  append: onElement((field, text) => setValue(field, [text], { atEnd: true })),
  select: onElement((field, ...names) => setValue(field, names, { chooses: true })),
  fillSecret: fillGuarded(false), fillPassword: fillGuarded(true), focus: onElement(focusOn),
  press: action(async (/** @type {string} */ key) => {
    await rest(run.early.length ? TO_DOUBT : TO_ACT);
    await refill();
    await begin(run.frames.some(({ id }) => id === run.acted.frame) ? run.acted.frame : 0);
    await run.host.press(key).catch(unlessInterrupted);
  }),
};
