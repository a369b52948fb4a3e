// Says what each element is to a person, on pages with or without ARIA.
import { framedText } from './editors.js';
import { boxOf } from './reach.js';
import { childItems, closest, itemsIn, memo, page, textOf } from './scan.js';


/** Elements that listen for the pointer, as activity.js saw them register. @type {WeakSet<EventTarget>} */
export const listening = new WeakSet();

/** @type {Record<string, string>} */
const TAG_ROLES = {
  button: 'button', summary: 'button', select: 'select', textarea: 'textbox', option: 'option', img: 'img', dialog: 'dialog',
  h1: 'heading', h2: 'heading', h3: 'heading', h4: 'heading', h5: 'heading', h6: 'heading',
  tr: 'row', td: 'cell', th: 'cell', li: 'listitem', article: 'article', table: 'table', ul: 'list', ol: 'list',
  nav: 'navigation', aside: 'complementary', main: 'main', form: 'form', fieldset: 'group', details: 'group', section: 'region',
};

/** @type {Record<string, string>} */
const INPUT_ROLES = {
  submit: 'button', button: 'button', reset: 'button', image: 'button', checkbox: 'checkbox', radio: 'radio', file: 'file', range: 'slider',
};

/** @type {Record<string, string>} */
const ALIASES = {
  switch: 'checkbox', menuitemcheckbox: 'menuitem', menuitemradio: 'menuitem', searchbox: 'textbox', spinbutton: 'textbox',
  gridcell: 'cell', rowheader: 'cell', grid: 'table', treegrid: 'table', alertdialog: 'dialog', image: 'img',
};

/** What a bundler adds to a class to make it unique: "card-xqyZlH", "Nav_item__3kF9a". */
const HASH = /(?<=[a-z]{3})[-_]+(?=\w*([A-Z]\w*[A-Z]|[a-z]\d|\d[a-zA-Z]))[A-Za-z\d]{5,6}$/;

const CONTROL_ROLES = new Set(['button', 'link', 'tab', 'menuitem', 'option', 'treeitem', 'checkbox', 'radio']);
const FIELD_ROLES = new Set(['textbox', 'select', 'combobox', 'slider', 'checkbox', 'radio', 'file']);

/** @param {Item} item */
export function roleOf(item) {
  return item.role ??= findRole(item.el);
}

/** @param {Element} el */
function findRole(el) {
  if (!el.hasAttributes() && el.localName !== 'input' && el.localName !== 'iframe') return TAG_ROLES[el.localName] ?? '';
  const given = el.getAttribute('role')?.split(' ')[0];
  if (el instanceof HTMLInputElement) return INPUT_ROLES[el.type] ?? (given === 'combobox' || given === 'listbox' || el.ariaHasPopup === 'listbox' ? 'combobox' : 'textbox');
  if (el instanceof HTMLSelectElement) return 'select';
  if (framedText(el)) return 'textbox';
  if (el.getAttribute('aria-haspopup') === 'listbox' && (!given || given === 'button')) return 'combobox';
  // Some virtual lists call themselves a grid with one row, and have no cells.
  if ((given === 'row' || given === 'grid') && !el.querySelector('td, th, [role$=cell], [role$=header]')) return '';
  if (el instanceof HTMLButtonElement && given === el.type) return 'button';
  // A button with a label of its own shows a value, and opens a picker for it.
  if (el instanceof HTMLButtonElement && !given && el.ariaHasPopup && el.labels.length) return 'combobox';
  if (given && given !== 'presentation' && given !== 'none') return ALIASES[given] ?? given;
  if (el instanceof HTMLElement && el.hasAttribute('contenteditable') && el.isContentEditable) return 'textbox';
  if (el.localName === 'a' && el.hasAttribute('href')) return 'link';
  return TAG_ROLES[el.localName] ?? (isDressedAsButton(el) ? 'button' : '');
}

/** @param {Element} el */
const isDressedAsButton = (el) => /(^|\s)([a-z]+[-_])?(btn|button)(\s|$)/i.test(el.getAttribute('class') ?? '') && ['a', 'div', 'span'].includes(el.localName)
  && getComputedStyle(el).cursor === 'pointer' && !el.querySelector('a, button, input, select, [role]') && !el.parentElement?.closest('a, button, [role=button]');

/**
 * The words in an element's id, classes and test id: what its makers call it.
 * Each name is lower-case words joined by spaces.
 * @param {Item} item
 */
export function hintsOf(item) {
  if (item.hints) return item.hints;
  const { el } = item;
  const tag = el.localName;
  const names = `${el.hasAttributes() ? `${el.getAttribute('id') ?? ''} ${el.getAttribute('class') ?? ''} ${testIdOf(el)}` : ''} ${tag.includes('-') ? tag : ''}`;
  item.hints = knownHints.get(names);
  if (!item.hints) {
    if (knownHints.size > 50000) knownHints.clear();
    item.hints = names.split(/\s+/).filter((name) => name && !/[:[]/.test(name)).flatMap((name) => (HASH.test(name) ? [name, name.replace(HASH, '')] : name)).map(spaceOut);
    knownHints.set(names, item.hints);
  }
  return item.hints;
}

/** A page's classes repeat, and last from scan to scan. @type {Map<string, string[]>} */
const knownHints = new Map();

/** @param {string} name */
export const spaceOut = (name) => name.replace(/([a-z])([A-Z])/g, '$1 $2').toLowerCase().replace(/[^a-z0-9]+/g, ' ').trim();

/**
 * @param {Item} item
 * @param {RegExp} pattern
 */
export const hinted = (item, pattern) => hintsOf(item).some((hint) => pattern.test(hint));

/** @param {Element} el */
export const testIdOf = (el) => el.getAttribute('data-testid') ?? el.getAttribute('data-test') ?? el.getAttribute('data-cy') ?? '';

/** @param {Item} item */
export const isControl = (item) => CONTROL_ROLES.has(roleOf(item));

/** @param {Item} item */
export const isField = (item) => FIELD_ROLES.has(roleOf(item));

/** @param {Item} item */
export const isBox = (item) => roleOf(item) === 'checkbox' || roleOf(item) === 'radio';

/**
 * Whether an element itself invites a click, whatever its role.
 * @param {Item} item
 */
export function isClickable(item) {
  const el = /** @type {HTMLElement} */ (item.el);
  if (isControl(item)) return true;
  if (el === document.body || !item.parent) return false;
  if (el.onclick || el.ondblclick || el.onmousedown || listening.has(el) || el.getAttribute('draggable') === 'true') return true;
  const { cursor } = item.style;
  return ['pointer', 'grab', 'move'].includes(cursor) && item.parent.style.cursor !== cursor;
}

/** @param {Item} item */
export function isTab(item) {
  if (roleOf(item) === 'tab') return true;
  if (roleOf(item) !== 'link' && roleOf(item) !== 'button' && !hinted(item, /\btab$/)) return false;
  const strip = closest(item.parent, (outer) => roleOf(outer) === 'tablist' || hinted(outer, /\b(tabs|tab ?(bar|list))$/), 2);
  return isClickable(item) && (hinted(item, /\btab$/) || !!strip);
}

/** @param {Item} item */
export function isHeading(item) {
  if (roleOf(item) === 'heading' || ['legend', 'caption'].includes(item.el.localName)) return true;
  return item.to > item.from && item.to - item.from < 120 && !isControl(item) && hinted(item, /\b(title|heading|headline|titlebar|h[1-6])$/) && /\p{L}/u.test(textOf(item));
}

/**
 * A scripted drop-down that has no role: something clickable that its makers call a select, or that stands in for a hidden one.
 * @param {Item} item
 */
const isPlainDropdown = (item) => !roleOf(item) && item.to > item.from && item.to - item.from < 400
  && (page.of.get(/** @type {Element} */ (item.el.previousElementSibling))?.absent && item.el.previousElementSibling?.localName === 'select' || hinted(item, /\b(select|dropdown|picker|combobox|select\d container)$/))
  && (isClickable(item) || childItems(item).some(isClickable))
  && !item.el.querySelector('a[href]:not([href^="#"]), [role=combobox], [aria-haspopup=listbox]') && !itemsIn(item).some((inner) => !inner.absent && inner.el.matches('select, input:not([role=button])'));

/** @param {Item} item */
export const isDropdown = (item) => roleOf(item) === 'select' || roleOf(item) === 'combobox'
  || (roleOf(item) === 'textbox' && (item.el.matches('[list], [aria-autocomplete], [role=combobox] input') || !!closest(item.parent, (outer) => hinted(outer, /\b(select|selection|combobox|autocomplete)( (control|input|container))?$/), 2))) || isPlainDropdown(item);

/**
 * Whether a control says that it opens a menu.
 * @param {Item} item
 */
export const opensMenu = (item) => item.el.matches('[aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog]), [data-toggle=dropdown], [data-bs-toggle=dropdown]')
  || hinted(item, /\b(drop ?down|(drop ?down|menu) (toggle|trigger|button|btn|link)|selector|switcher)$/);

/**
 * Whether a click on an element opens another page.
 * @param {Item} item
 */
export const leadsAway = (item) => item.el instanceof HTMLAnchorElement && !!item.el.href && !/#(?![/!].)|^javascript:/.test(item.el.href) && !opensMenu(item);

/**
 * The hidden field of a form that a scripted one stands in for.
 * @param {Item} item
 * @returns {Element | undefined}
 */
export function originalOf(item) {
  const hiddenBefore = (/** @type {Item} */ outer) => {
    const before = page.of.get(/** @type {Element} */ (outer.el.previousElementSibling));
    return before && !before.shown && before.el.matches('select, textarea') && (before.absent || before.el.ariaHidden === 'true' || before.el.matches('[tabindex="-1"]'));
  };
  const scripted = !item.el.matches('select, [name]') && !isBox(item);
  return (scripted && (item.el.querySelector(':scope > :is(select, input[type=hidden])') ?? closest(item, hiddenBefore, 5)?.el.previousElementSibling)) || undefined;
}

/** All rendered fields. A wrapper gives way to a field inside it that takes input. */
export const fields = () => memo('fields', () => {
  const all = page.items.filter((item) => !item.absent && (isField(item) || isPlainDropdown(item))
    && (item.shown || item.el.getAttribute('aria-hidden') !== 'true'));
  const wraps = (/** @type {Item} */ outer, /** @type {Item | undefined} */ inner) => !!outer && !!inner && inner.first <= outer.last;
  const real = (/** @type {Item} */ item) => item.shown && (item.el.matches(':read-write, input, select') || roleOf(item) === 'combobox');
  return all.filter((item, index) => !(wraps(item, all[index + 1]) && real(all[index + 1])) && !(wraps(all[index - 1], item) && !real(item)));
});

/** All rendered controls, those with no role too. */
export const controls = () => memo('controls', () => page.items.filter((item) => !item.absent && isClickable(item)));

/**
 * All shown elements that have one of the roles.
 * @param {...string} roles
 */
export const withRole = (...roles) => memo(`role ${roles}`, () => page.items.filter((item) => item.shown && roles.includes(roleOf(item))));

/**
 * Whether an element is part of the site's frame rather than of the page's content.
 * @param {Item} item
 */
export const inChrome = (item) => !!closest(item, (outer) => ['navigation', 'menubar', 'tablist', 'toolbar', 'banner', 'contentinfo'].includes(roleOf(outer))
  || (['header', 'footer'].includes(outer.el.localName) && !outer.el.closest('article, li, section, main, dialog, [role=dialog]'))
  || (hinted(outer, /\b(breadcrumbs?|pagination|paginator|navbar)$/) && (boxOf(outer).height < 300 || boxOf(outer).width < innerWidth / 2)));

/**
 * The kind by which a spec names an element.
 * @param {Item} item
 */
export function kindOf(item) {
  if (isTab(item)) return 'Tab';
  /** @type {Record<string, string>} */
  const kinds = {
    button: 'Button', link: 'Link', menuitem: 'MenuItem', option: 'Option', checkbox: 'Checkbox', radio: 'Radio',
    heading: 'Heading', img: 'Image', file: 'FileInput', textbox: 'Field', slider: 'Field',
  };
  return kinds[roleOf(item)] ?? (isDropdown(item) ? 'Dropdown' : isClickable(item) ? 'Control' : 'Label');
}

/**
 * The role of the box that an element stands for, as a pressed button or the label of a hidden input does, or "".
 * @param {Element} el
 */
export function standsForBox(el) {
  const input = el instanceof HTMLLabelElement && el.control instanceof HTMLInputElement ? el.control : null;
  if (input) return ['checkbox', 'radio'].includes(input.type) && !input.checkVisibility() ? input.type : '';
  return el.hasAttribute('aria-pressed') || (el.hasAttribute('aria-checked') && el.role !== 'radio') ? 'checkbox' : '';
}
