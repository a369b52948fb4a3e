// Reads the state and the value of an element.
import { channelsOf } from './colours.js';
import { framedText, sheetOf, textOnSheet } from './editors.js';
import { namesOf, neat } from './names.js';
import { boxOf } from './reach.js';
import { controls, fields, hinted, isBox, isClickable, isDropdown, isField, leadsAway, opensMenu, roleOf } from './roles.js';
import { closest, holds, itemsIn, linedText, linesOf, page, textOf } from './scan.js';


/** A first option that only asks for a choice. */
const PROMPT = /^\W*((please )?(choose|select|pick)(\W*| (an?|one|your)\b.*|.*\.\.\.))?$/i;

/**
 * The element and the wrappers that hold nothing else, on any of which a page may mark its state.
 * @param {Item} item
 * @param {(item: Item) => unknown} test
 */
const marked = (item, test) => !!closest(item, (outer) => outer.to - outer.from <= item.to - item.from + 3 && outer.el !== document.body && test(outer), 3);

/** @param {Item} item */
const isDisabled = (item) => item.el.matches(':disabled') || !!item.el.closest('button:disabled, [aria-disabled=true]') || marked(item, (outer) => hinted(outer, /(?<!not )\bdisabled$/));

/** @param {Item} item */
function isChecked(item) {
  if (item.el instanceof HTMLInputElement && (item.shown || item.el.role !== 'switch' || !item.el.ariaChecked)) return item.el.checked;
  const declared = item.el.ariaChecked ?? item.el.ariaPressed ?? /** @type {HTMLInputElement | null} */ (item.el instanceof HTMLLabelElement ? item.el.control : item.el.querySelector('input'))?.checked;
  return declared === undefined ? hinted(item, /(?<!not )\b(checked|on|active)$/) : String(declared) === 'true';
}

/** @param {Item} item */
function isSelected(item) {
  if (isBox(item)) return isChecked(item);
  const declared = closest(item, ({ el }) => el.ariaSelected ?? el.ariaPressed ?? el.ariaChecked ?? el.ariaCurrent, 3)?.el;
  if (declared) return (declared.ariaSelected ?? declared.ariaPressed ?? declared.ariaChecked ?? declared.ariaCurrent) !== 'false';
  if (marked(item, ({ el }) => el.matches('[data-active=true], [data-progress=true], [data-state=active], [data-state=on], [data-selected=true]'))) return true;
  const box = roleOf(item) === 'row' || roleOf(item) === 'listitem' ? fields().find((field) => isBox(field) && holds(item, field)) : null;
  return box ? isChecked(box) : marked(item, (outer) => hinted(outer, /(?<!not )\b(active|selected|current)$/));
}

/**
 * Whether a disclosure is open, or undefined when it does not say.
 * @param {Item} item
 */
export function isExpanded(item) {
  const owner = closest(item, (outer) => outer.el.localName === 'summary' || (outer.el.ariaExpanded && (outer.to - outer.from <= item.to - item.from + 3 || outer.el.matches('button, [role=button]'))), 4)?.el ?? item.el.querySelector('[aria-expanded]') ?? toggleBeside(item);
  if (owner?.parentElement instanceof HTMLDetailsElement && owner.localName === 'summary') return owner.parentElement.open;
  // Markup copied from a kit's examples says "true" from the start.
  const menu = owner?.nextElementSibling;
  if (menu?.matches('.dropdown-menu, [role=menu]') && page.of.get(menu)?.absent) return false;
  return owner ? owner.ariaExpanded === 'true' : undefined;
}

/**
 * The arrow that tells the state of a title bar, the whole of which takes the click.
 * @param {Item} item
 */
function toggleBeside(item) {
  const bar = item.el.matches('a[href]:not([href^="#"])') ? null : closest(item.parent, isClickable, 1);
  const toggles = bar && linesOf(bar).length <= 2 ? itemsIn(bar).filter((inner) => inner.el.ariaExpanded && inner.to === inner.from && !opensMenu(inner)) : [];
  return toggles.length === 1 ? toggles[0].el : null;
}

/** @param {Item} item */
const isReadonly = (item) => !isField(item) || isDisabled(item) || item.el.matches('[readonly], [aria-readonly=true]');

/** @param {Item} item */
function isRequired(item) {
  const drawn = [.../** @type {HTMLInputElement} */ (item.el).labels ?? []].flatMap((label) => ['::before', '::after'].map((part) => getComputedStyle(label, part).content));
  return item.el.matches('[required], [aria-required=true]') || [...namesOf(item).map(({ text }) => text), ...drawn].some((text) => /^[^*]*\*[^*]*$|\(required\)/i.test(text));
}

/**
 * Whether a scripted drop-down shows only its call to choose.
 * @param {Item} item
 */
const showsPrompt = (item) => isDropdown(item) && item.to > item.from
  && (item.el.getAttribute('data-placeholder') === '' || itemsIn(item).some((inner) => textOf(inner) === textOf(item) && isPlaceholder(inner)) || PROMPT.test(textOf(item)));

/** @type {Record<string, (item: Item) => boolean | undefined>} */
const STATES = {
  disabled: isDisabled,
  enabled: (item) => !isDisabled(item),
  checked: isChecked,
  unchecked: (item) => !isChecked(item),
  // A page that marks nothing as selected may show it in a way that we cannot read.
  selected: (item) => isSelected(item) || (isBox(item) || controls().slice(0, 500).some(isSelected) || item.el.querySelector('input') ? false : undefined),
  focused: (item) => item.el.matches(':focus-within') || !!item.el.closest('button:focus, a:focus'),
  expanded: isExpanded,
  collapsed: (item) => (isExpanded(item) === undefined ? undefined : !isExpanded(item)),
  required: isRequired,
  readonly: isReadonly,
  editable: (item) => !isReadonly(item),
  invalid: (item) => item.el.matches('[aria-invalid=true], :user-invalid') || hinted(item, /\b(invalid|error)$/),
  empty: (item) => valuesOf(item).join('') === '' || showsPrompt(item) || (item.el instanceof HTMLSelectElement && (!item.el.value || (item.el.selectedIndex === 0 && PROMPT.test(valuesOf(item)[0])))),
  masked: (item) => item.el.matches('[type=password]'),
};

/**
 * @param {Item} item
 * @param {string} state one of spec.States
 * @returns {boolean | undefined} undefined when the element does not tell
 */
export const hasState = (item, state) => STATES[state](item);

/**
 * What a field holds, or else what an element shows. A list may hold several values.
 * @param {Item} item
 * @returns {string[]}
 */
export function valuesOf(item) {
  const { el } = item;
  const sheet = sheetOf(item);
  if (sheet) return [textOnSheet(sheet)];
  if (el instanceof HTMLSelectElement) return [...el.selectedOptions].map((option) => neat(option.label));
  if (el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement) {
    return el.value || !isDropdown(item) ? [el.value] : shownBeside(item);
  }
  const edited = framedText(el) ?? (el instanceof HTMLElement && el.isContentEditable ? el : null);
  if (edited) return [edited.innerText.trim()];
  if (el.ariaValueNow) return [el.ariaValueText ?? el.ariaValueNow];
  return isDropdown(item) ? linedText(item).split('\n') : [textOf(item)];
}

/**
 * The chips or the text that a scripted drop-down draws around its empty input.
 * @param {Item} input
 */
function shownBeside(input) {
  const labels = [.../** @type {HTMLInputElement} */ (input.el).labels ?? []].flatMap((label) => page.of.get(label) ?? []);
  const widget = closest(input.parent, (outer) => outer.to > outer.from, 2);
  if (!widget || itemsIn(widget).some((inner) => inner.to > inner.from && isPlaceholder(inner)) || labels.some((label) => holds(widget, label)) || widget.el.querySelector('[role=listbox]')) return [''];
  if (input.el.getAttribute('placeholder')?.trim() && !(boxOf(widget).height < 130 && itemsIn(widget).every((inner) => roleOf(inner) !== 'heading' && !leadsAway(inner)))) return [''];
  return linedText(widget).split('\n').map((line) => (line === input.el.ariaLabel ? '' : line));
}

/**
 * Some kits show the value too in the element that they call the placeholder, but darker.
 * @param {Item} item
 */
function isPlaceholder(item) {
  if (!hinted(item, /\bplaceholder$/)) return false;
  const [, green, , alpha] = channelsOf(item.style.color);
  return /^(select|choose|pick|search|please)\b|\.\.\.$/i.test(textOf(item)) || green > 105 || alpha < 200 || Number(item.style.opacity) < 0.8;
}
