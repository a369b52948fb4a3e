// Gathers the words by which a person may describe a thing that does not bear them as its name.

import { dialogs, titlesOf } from './dialogs.js';
import { ariaName } from './names.js';
import { inContent } from './regions.js';
import { controls, hinted, hintsOf, inChrome, isHeading, isTab, spaceOut, withRole } from './roles.js';
import { closest, holds, memo, page, textOf } from './scan.js';
import { hasState } from './states.js';
import { mainHeadings } from './whereabouts.js';
import { bareName, singular, stemsOf, wordsOf } from './words.js';

/**
 * @param {string[]} clues
 * @param {string[]} stems
 */
export const bearsOut = (clues, stems) => stems.length > 0 && stems.every((stem) => clues.includes(stem));

/**
 * Whether words describe a thing rather than quote its label, which nearly always has a capital.
 * @param {string} wanted
 */
export const describes = (wanted) => /^\p{Ll}[\p{Ll} -]*$/u.test(wanted);

/**
 * What an element's makers call it.
 * @param {Item} item
 */
export const markupStems = (item) => memo(`markup ${item.first}`, () => stemsOf([...hintsOf(item), ariaName(item.el)].join(' ')));

/**
 * The stems in some attributes of an element.
 * @param {Element} el
 * @param {string[]} keys
 */
export const attributeStems = (el, keys) => keys.flatMap((key) => stemsOf(spaceOut(el.getAttribute(key) ?? '')));

/** The page's own part of its address, in lower case. */
const pathParts = () => `${location.pathname}/${location.hash.replace(/\?.*/, '')}`.toLowerCase().split(/[/#!]+/).filter(Boolean);

/** The element that holds the page's content. */
export const contentOf = () => withRole('main').find((item) => item.to > item.from) ?? page.of.get(document.body) ?? page.items[0];

/** What the page is about, by its address, title, top headings and chosen tabs, and by what it offers to add. */
export const topicStems = () => memo('topic', () => {
  const chosen = controls().filter((item) => item.shown && item.to - item.from < 40 && (isTab(item) || inChrome(item))).slice(0, 200).filter((item) => hasState(item, 'selected'));
  const created = controls().slice(0, 300).filter((item) => item.shown && /^(new|add|create) .{1,25}$/i.test(textOf(item)) && inContent(item)).map((item) => textOf(item).replace(/^\S+/, ''));
  return stemsOf([...pathParts(), ...created, document.title, ...mainHeadings().map(bareName), ...chosen.map(textOf)].join(' '));
});

/**
 * Whether the page is about one thing of this kind, as /orders/7 is about an order and /orders is not.
 * @param {string} noun
 */
export function isAboutOne(noun) {
  if (singular(noun) !== noun) return false;
  const parts = pathParts().map((part) => part.replace(/\.\w+$/, ''));
  const partOfOne = new RegExp(`^${noun} (header|details?|view|page)$`);
  const marked = [contentOf(), page.of.get(document.body)].some((item) => item && hintsOf(item).includes(noun))
    || page.items.slice(0, 400).some((item) => item.shown && hinted(item, partOfOne));
  return marked || parts.includes(noun) || parts.slice(0, -1).some((part, at) => singular(part) === noun && /\d/.test(parts[at + 1]))
    || [document.title, ...mainHeadings()].some((title) => wordsOf(title)[0] === noun && /^\S+($|:| #?\S*\d| details\b)/i.test(title));
}

/**
 * The heading that an element stands under.
 * @param {Item} item
 */
export const headingOver = (item) => memo('headings', () => page.items.filter((other) => other.shown && other.to > other.from && isHeading(other)))
  .findLast((heading) => heading.last < item.first && closest(heading.parent, (outer) => holds(outer, item), 3));

/**
 * What an element is part of: its heading and its dialog, or else the page.
 * @param {Item} item
 */
export function settingStems(item) {
  const [heading, dialog] = [headingOver(item), dialogs().find((outer) => holds(outer, item))];
  const titles = [...(heading ? [textOf(heading)] : []), ...(dialog ? titlesOf(dialog) : [])];
  return [...stemsOf(titles.map(bareName).join(' ')), ...(titles.every((title) => mainHeadings().includes(title)) ? topicStems() : [])];
}
