// Clicks, ticks, drags and uploads.

import { action, aim, begin, confirmed, hadEffect, inspect, sightOf } from './act.js';
import { refill } from './keyboard.js';
import { find } from './look.js';
import { call, Refusal, refresh, run, say, unlessInterrupted } from './run.js';
import { GRACE, persist, settleTo, sleep, TO_CHECK } from './wait.js';

/**
 * Aims at an element and clicks it, once and never again.
 * @param {Subject} subject
 */
export async function tap(subject, button = 'left', count = 1) {
  let sight = await aim(subject);
  if (run.early.length) sight = await refill().then(() => aim(subject));
  await begin(subject.frame);
  await run.host.click(sight.x, sight.y, button, count).catch(unlessInterrupted);
  return sight;
}

/** @type {(subject: Subject, button?: string, count?: number) => Promise<void>} */
async function clickOn(subject, button, count) {
  const { inert } = await tap(subject, button, count);
  if (inert && !await hadEffect(subject)) throw new Error(`Nothing happened: ${say(subject.target)} is only text`);
}

/** Makes an action on the element that a target means. @type {(perform: (subject: Subject, ...args: any[]) => Promise<unknown>) => (target: Target, ...args: any[]) => Promise<void>} */
export const onElement = (perform) => action(async (/** @type {Target} */ target, /** @type {any[]} */ ...args) => perform(await find(target), ...args));

/** A box that is already so is left alone. @param {boolean} [wanted] */
const setBox = (wanted) => onElement(async (box) => {
  if (box.sort !== 'box') throw new Error(`Not a checkbox or a switch: ${say(box.target)}`);
  const { checked } = await inspect(box);
  if (checked === wanted) return;
  await tap(box);
  if (!await confirmed(box, (now) => now.checked !== checked)) throw new Refusal(`Not changed: ${say(box.target)} did not change when it was clicked`);
});

/** @param {boolean} wanted */
const setOpen = (wanted) => onElement(async (subject) => {
  const { expanded } = await inspect(subject);
  if (expanded === wanted) return;
  if (expanded == null && !wanted) throw new Error(`There is no telling whether ${say(subject.target)} is open`);
  if (expanded == null) return clickOn(subject);
  await tap({ ...subject, part: 'toggle' });
  if (!await hadEffect(subject)) throw new Refusal(`Nothing happened when ${say(subject.target)} was clicked`);
});

/**
 * The destination is looked at late, because many pages rearrange themselves when a drag begins.
 * @param {Point} from
 * @param {Subject} destination
 * @param {number} [share] of its height, at which to let go
 */
async function carry(from, destination, share) {
  const { host } = run;
  await host.move(from.x, from.y, 1);
  await host.hold(true);
  await host.move(from.x + 10, from.y + 10, 3);
  const { box, ...sight } = await sightOf(destination, 'bay');
  const to = share || sight.refusal ? { x: box.x + box.width / 2, y: box.y + box.height * (share ?? 0.5) } : sight;
  await host.move(to.x, to.y, 10);
  for (const wobble of [1, 0, 1, 0]) await host.move(to.x + wobble, to.y, 1).then(() => sleep(40));
  await host.hold(false);
}

/** @param {number} [share] */
const dragTo = (share) => onElement(async (subject, /** @type {Target} */ target) => {
  const [destination, from] = [await find(target), await aim({ ...subject, part: 'grip' })];
  const placeOf = () => call(subject.frame, 'placeOf', subject.handle);
  const before = await placeOf();
  await begin(subject.frame);
  await carry(from, destination, share);
  await settleTo(TO_CHECK);
  // What is dragged from a palette stays where it is, and a copy appears.
  if (before === await placeOf() && !await call(subject.frame, 'gainedText')) throw new Refusal(`Not moved: ${say(subject.target)} is where it was`);
});

const scroll = onElement(async ({ frame, handle }, way = '') => {
  await begin(frame);
  await call(frame, 'scrollItem', handle, way);
  await call(frame, 'nextPaint');
});

/** Gives a file, padded by so many bytes, to a file input, or to the chooser that a control opens. */
const upload = onElement(async (subject, /** @type {string} */ fixture, name = fixture.split('/').at(-1), padding = 0) => {
  const isInput = subject.sort === 'file' && !run.acted.chooser;
  if (!run.acted.chooser) await (isInput ? begin(subject.frame) : tap(subject));
  if (!isInput && !await persist(GRACE, () => refresh().then(() => run.acted.chooser))) throw new Refusal(`No chooser: ${say(subject.target)} did not ask for a file`);
  await run.host.upload(fixture, name, padding, subject.frame, isInput ? subject.handle ?? 0 : 0);
  run.acted.chooser = false;
  run.settled = 0;
});

export const POINTER_VERBS = {
  click: onElement((subject) => clickOn(subject)),
  doubleClick: onElement((subject) => clickOn(subject, 'left', 2)),
  rightClick: onElement((subject) => clickOn(subject, 'right')),
  hover: onElement(async (subject) => {
    const { x, y } = await aim(subject, true);
    await begin(subject.frame);
    await run.host.move(x, y, 1);
  }),
  check: setBox(true), uncheck: setBox(false), toggle: setBox(), expand: setOpen(true), collapse: setOpen(false),
  drag: dragTo(), dragAbove: dragTo(0.15), dragBelow: dragTo(0.85), scroll, scrollTo: scroll, upload,
};
