// Works out what a person would call a control or a field.
import { sheetOf } from './editors.js';
import { boxOf } from './reach.js';
import { fields, isBox, isClickable, isControl, isDropdown, isField, isHeading, leadsAway, opensMenu, originalOf, roleOf } from './roles.js';
import { closest, holds, itemsIn, linedText, linesOf, memo, page, spotOf, textOf, textSpot } from './scan.js';
import { columnName } from './tables.js';
import { bareName, hasWords, RANK, rankName, tidy } from './words.js';


const TOOLTIPS = ['title', 'data-tooltip', 'data-original-title', 'data-bs-title', 'data-tip'];

/** @param {string | null | undefined} text */
export const neat = (text) => tidy(text ?? '').trim();

/**
 * An element's visible text, or else whatever text it has.
 * @param {Element} el
 */
function labelText(el) {
  const item = page.of.get(el);
  return (item && textOf(item)) || neat(el.textContent) || neat(el.querySelector('[alt]')?.getAttribute('alt'));
}

/**
 * The name that ARIA attributes give an element.
 * @param {Element} el
 */
export function ariaName(el) {
  const labels = (el.ariaLabelledByElements ?? []).filter((label) => label !== el && !el.contains(label));
  return labels.map(labelText).join(' ').trim() || neat(el.getAttribute('aria-label'));
}

/**
 * @param {(string | undefined)[]} strong
 * @param {(string | undefined)[]} weak
 * @returns {Name[]}
 */
const nameList = (strong, weak) => /** @type {Name[]} */ (
  [...strong.map((text) => ({ text })), ...weak.map((text) => ({ text, weak: true }))].filter((name) => name.text));

/**
 * Every name of an element, the one that a spec should use first.
 * @param {Item} item
 * @returns {Name[]}
 */
export const namesOf = (item) => memo(`names ${item.first}`, () =>
  (isField(item) || isDropdown(item) ? fieldNames(item) : controlNames(item)));

/** @param {Item} item */
function controlNames(item) {
  const { el } = item;
  if (item.to - item.from > 300) return nameList([ariaName(el)], []);
  const text = textOf(item);
  const aria = ariaName(el);
  const tooltips = TOOLTIPS.map((attribute) => neat(el.getAttribute(attribute)));
  if (hasWords(text)) return nameList([withoutAsides(item), text, aria], [...tooltips, isHeading(item) ? headingProper(item) : '', /^(.+?): [^\p{L}]+$/u.exec(text)?.[1]]);
  const inner = item.last - item.first < 12 ? el.querySelector('[alt], [aria-label], [title], svg title') : null;
  const pictured = el.getAttribute('alt') ?? inner?.getAttribute('alt') ?? inner?.getAttribute('aria-label') ?? inner?.getAttribute('title');
  const unseen = isControl(item) && !el.querySelector('style') ? neat(el.textContent) : '';
  return nameList([aria, drawnText(el), neat(pictured), hasWords(unseen) ? unseen : '', ...tooltips, text, unseen], []);
}

/**
 * The words that a style sheet puts on an element.
 * @param {Element} el
 */
const drawnText = (el) => ['::before', '::after'].map((part) => /^"(.*\p{L}{2}.*)"$/u.exec(getComputedStyle(el, part).content)?.[1]).find(Boolean);

/**
 * A heading without the counts, remarks and controls that share its element.
 * @param {Item} item
 */
function headingProper(item) {
  const [first, ...rest] = linesOf(item);
  const extra = itemsIn(item).find((inner) => inner.from > item.from && inner.to > inner.from && (isClickable(inner) || inner.el.localName === 'small'));
  if (extra && (extra.el.localName !== 'a' || rest.length || !hasWords(textOf(extra)))) return textOf({ from: item.from, to: extra.from });
  return rest.some((line) => /\d/.test(line)) ? first : '';
}

/**
 * A label without the badge or keyboard shortcut that is set apart from it.
 * @param {Item} item
 */
function withoutAsides(item) {
  const aside = /^(\d+\+?|(ctrl|cmd|alt|shift|⌘|⇧|⌥)[-+ ]?\S.*|del|esc|f\d\d?)$/i;
  const lines = linesOf(item);
  const kept = lines.filter((line) => !aside.test(line));
  return lines.length > 1 && kept.length ? kept.join(' ') : '';
}

/** @param {Item} item */
function fieldNames(item) {
  const el = /** @type {HTMLInputElement} */ (item.el);
  const labels = [...el.labels ?? [], .../** @type {HTMLInputElement | undefined} */ (originalOf(item))?.labels ?? []].flatMap(labelNames);
  const placeholder = neat(el.getAttribute('placeholder') ?? el.getAttribute('aria-placeholder') ?? el.getAttribute('data-placeholder'));
  const aria = el.ariaLabelledByElements?.includes(el) && el.ariaLabel ? neat(el.ariaLabel) : ariaName(el);
  const own = isBox(item) ? textOf(item) : '';
  const labelled = labels.length > 0 || !!own || (!!aria && !isDropdown(item) && el.localName !== 'div' && !sheetOf(item));
  const captions = labelled ? [] : captionsOf(item);
  const prompt = el instanceof HTMLSelectElement ? neat(el.querySelector('option[value=""]')?.textContent) : isDropdown(item) ? textOf(item) : '';
  const column = closest(item, (outer) => roleOf(outer) === 'cell', 8);
  return nameList([...labels, own, aria], [...captions, placeholder, neat(el.title), column ? columnName(column) : '', prompt]);
}

/** @param {Element} label */
function labelNames(label) {
  const item = page.of.get(label);
  const lines = item ? linesOf(item) : [];
  return [lines.length > 1 ? lines[0] : /^(.{8,}?\p{Ll}{3})\. \p{Lu}/u.exec(labelText(label))?.[1] ?? '', labelText(label)].filter(hasWords);
}

/**
 * The bare text that captions a field: the line before it, or after it for a
 * checkbox, within their closest common element and short of any other field.
 * @param {Item} field
 */
function captionsOf(field) {
  const all = fields();
  const index = memo('field order', () => new Map(all.map((other, at) => [other, at]))).get(field) ?? -1;
  const item = closest(field, (outer) => holds(outer, sheetOf(field) ?? field)) ?? field;
  const [previous, next] = [all[index - 1], all[index + 1]];
  /** @type {string[]} */
  const captions = [];
  for (let outer = item.parent, levels = 0; outer && levels < 7; outer = outer.parent, levels++) {
    const alone = !(previous?.first >= outer.first) && !(next?.first <= outer.last);
    const before = linesOf({ from: Math.max(outer.from, previous?.to ?? 0), to: item.from }).filter((line) => !/^(https?:\/\/|www\.)+$/.test(line));
    const after = linesOf({ from: item.to, to: Math.min(outer.to, next?.from ?? Infinity) });
    // A link or a button before a field, such as the last entry of a menu, names something else.
    const isLinkAt = (/** @type {number} */ at) => !isBox(item) && !!closest(textSpot(at, at + 1).item, (inner) => (leadsAway(inner) || (roleOf(inner) === 'button' && !opensMenu(inner))) && !holds(inner, item), 3);
    const linked = before.length > 0 && isLinkAt(item.from - 1);
    if (linked && (before.length !== 2 || isLinkAt(page.text.lastIndexOf(before[0], item.from)))) break;
    const last = before.at(linked ? 0 : -1);
    if (isBox(item) && after.length && !last?.endsWith(':') && !endsLine(item.el)) return [after[0]];
    if (last && !isNear(item)) break;
    if (last) captions.push(...[last, ...(alone && before.length === 2 ? [before[0]] : [])].filter((line) => !captions.includes(line)));
    else if (alone && after.length === 1 && levels < 2 && !outer.el.querySelector('button, a')) captions.push(after[0]);
    // What a drop-down shows beside its input is its value, so its caption is further out.
    if (!alone || (captions.length && !(isDropdown(item) && captions.length < 2))) break;
  }
  return (isDropdown(item) ? captions.reverse() : captions).filter((caption) => caption.length <= 80);
}

/** @param {Element} el */
const endsLine = (el) => el.nextElementSibling?.localName === 'br' && !(el.nextSibling instanceof Text && el.nextSibling.data.trim());

/**
 * Whether the text before a field in the markup also stands by it on the screen: on its left, or just above.
 * @param {Item} field
 */
function isNear(field) {
  const [box, text] = [boxOf(field), boxOf(textSpot(field.from - 1, field.from).item)];
  const [across, down] = [Math.max(box.left - text.right, text.left - box.right), Math.max(box.top - text.bottom, text.top - box.bottom)];
  return !box.width || (down < 60 && across < (down < 0 ? 900 : 60));
}

/**
 * Ranks an element against a name. Any element fits the empty name.
 * @param {Item} item
 * @param {string} wanted
 * @param {boolean} [partly] whether some whole words of its name are enough
 * @returns {Spot}
 */
export function rankItem(item, wanted, partly) {
  const best = spotOf(item, wanted ? RANK.none : RANK.exact, '');
  if (!wanted) return best;
  // A labelled field's placeholder is an example or a remark, whose words do not name it.
  const labelled = isField(item) && !isDropdown(item) && !!(/** @type {HTMLInputElement} */ (item.el).labels?.length) && !namesOf(item)[0]?.weak;
  for (const name of namesOf(item)) {
    const rank = rankName(wanted, name.text, partly && !(name.weak && labelled)) + (name.weak ? 0.5 : 0);
    if (rank < best.rank) Object.assign(best, { rank, name: /[)\]]$/.test(wanted) ? name.text : bareName(name.text) });
  }
  return best;
}

/**
 * The elements among these that bear the name.
 * @param {Item[]} items
 * @param {string} wanted
 * @param {boolean} [partly]
 */
export const named = (items, wanted, partly) => items.map((item) => rankItem(item, wanted, partly)).filter((spot) => spot.rank < RANK.none);

/**
 * The name by which to list an element.
 * @param {Item} item
 */
export function mainName(item) {
  const name = namesOf(item)[0]?.text ?? '';
  return bareName(name.length > 60 && !isField(item) ? linedText(item).split('\n')[0] : name);
}
