// Finds one of a group of radio buttons, checkboxes or toggles by what the group is for.
import { bearsOut } from './clues.js';
import { ariaName, named, namesOf, neat } from './names.js';
import { firstOf } from './purposes.js';
import { lookOf } from './reach.js';
import { hinted, isBox, isClickable, isTab, roleOf, standsForBox } from './roles.js';
import { closest, holds, itemsIn, occurrences, page, spotOf, textOf, textSpot } from './scan.js';
import { RANK, rankOption, stemsOf } from './words.js';

/** @param {Item} item */
const isChoice = (item) => isBox(item) || isTab(item) || !!standsForBox(item.el);

/**
 * What captions the group that a choice is in: its label, its legend, or the line just before it. The page's own heading is none.
 * @param {Item} choice
 */
function captionOfGroup(choice) {
  const group = closest(choice.parent, (outer) => itemsIn(outer).filter((inner) => roleOf(inner) === roleOf(choice) && isChoice(inner)).length > 1, 6) ?? choice.parent;
  const labelled = closest(group, ({ el }) => el.matches('fieldset, [role=radiogroup], [role=group]') && (ariaName(el) || el.querySelector(':scope > legend')), 2);
  if (labelled || !group) return labelled ? ariaName(labelled.el) || neat(labelled.el.querySelector('legend')?.textContent) : '';
  const first = itemsIn(group).find(isChoice) ?? choice;
  const start = Math.min(first.from, lookOf(first).from);
  const before = start > 0 ? textSpot(start - 1, start).item : undefined;
  const isCaption = before && !closest(before, (outer) => isClickable(outer) || outer.el.localName === 'h1', 3) && closest(group, (outer) => holds(outer, before), 2) && textOf(before).length < 40 && !closest(before, (outer) => hinted(outer, /\bstep(per)?\b/), 5);
  return isCaption ? textOf(before) : '';
}

/**
 * The choices of a name in groups that have no caption, so that a step may call them what it likes.
 * @param {string} wanted
 */
export const findBareChoices = (wanted) => firstOf(named(page.items.filter((item) => !item.absent && isChoice(item)), wanted).map(({ item }) => item).filter((item) => !captionOfGroup(item)));

/**
 * The boxes that a name gives with a noun for what they choose: "Express delivery" for Express under Delivery.
 * Where the group has no caption, the page must have the noun before it.
 * @param {Item[]} boxes
 * @param {string} wanted
 */
export function withNounOfGroup(boxes, wanted) {
  const [, name, noun] = /^(.+?) (\p{Ll}{4,}(?: \p{Ll}{3,})?)$/u.exec(wanted) ?? [];
  const isGroups = (/** @type {Item} */ box) => (captionOfGroup(box) ? bearsOut(stemsOf(captionOfGroup(box)), stemsOf(noun)) : occurrences(noun).some(({ to }) => to <= box.from));
  return boxes.filter((box) => noun && namesOf(box).some(({ text }) => rankOption(name, text) < RANK.none) && isGroups(box)).map((box) => spotOf(box, RANK.someWords, wanted));
}
