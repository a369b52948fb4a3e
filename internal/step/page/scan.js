// Reads the page once into plain data, which every finder then shares.
import { fold, hasWords, placesOf, tidy } from './words.js';


/** Closed shadow roots, which activity.js records as they are made. @type {WeakMap<Element, ShadowRoot>} */
export const shadowRoots = new WeakMap();

/** Fields that a step has typed into. Their text is not the page's. @type {WeakSet<Element>} */
export const typedInto = new WeakSet();

/** The latest scan. @type {Scan} */
export let page;

const UNREAD = new Set(['script', 'style', 'template', 'noscript', 'head', 'title', 'desc', 'defs', 'symbol', 'metadata']);
const LEAVES = new Set(['input', 'textarea', 'select', 'iframe', 'img', 'canvas', 'video', 'br']);
const WITHHOLDING = new Set(['details', 'object', 'audio', 'switch']);
/** @type {Node[]} */
const NO_NODES = [];
const ICON_FONT = /^"?[\w ]*(icons|symbols (outlined|rounded|sharp))/i;

/**
 * @typedef {object} Veiling why an element's content cannot be seen
 * @property {boolean} faded
 * @property {boolean} typed it is there to see, but only because a step typed it
 * @property {'' | 'flow' | 'all'} cut which descendants are clipped or parked: those in flow, or absolute ones too
 */

/** Builds the text of a scan. */
class Writer {
  /** @type {string[]} */ chunks = [];
  /** @type {Scan['runs']} */ runs = [];
  length = 0;
  gap = '';
  /** The text that was last written. @type {Text | null} */ node = null;

  /**
   * @param {string} raw
   * @param {Item} item
   */
  write(raw, item) {
    const spaced = tidy(raw);
    const text = spaced.trim();
    if (spaced[0] === ' ') this.gap ||= ' ';
    if (!text) return;
    const chunk = this.length ? this.gap + text : text;
    this.chunks.push(chunk);
    this.length += chunk.length;
    this.runs.push({ at: this.length - text.length, item });
    this.gap = spaced.endsWith(' ') ? ' ' : '';
  }
}

/** Scans the page afresh. */
export function scan() {
  const writer = new Writer();
  page = { items: [], of: new Map(), text: '', folded: '', runs: writer.runs, memo: new Map() };
  if (document.documentElement) visit(document.documentElement, null, { faded: false, typed: false, cut: '' }, writer, false);
  page.text = writer.chunks.join('');
  page.folded = fold(page.text);
}

/**
 * @param {Element} el
 * @param {Item | null} parent
 * @param {Veiling} outer
 * @param {Writer} writer
 * @param {boolean} unsure whether its parent may leave it unrendered, whatever its style
 */
function visit(el, parent, outer, writer, unsure) {
  const tag = el.localName;
  if (UNREAD.has(tag)) return;
  const style = getComputedStyle(el);
  const { display } = style;
  const absent = display === 'none' || (unsure && display !== 'contents' && !el.checkVisibility());
  const veiling = absent ? outer : veil(el, style, outer);
  const shown = !absent && !veiling.faded && !veiling.cut && style.visibility === 'visible';
  const first = page.items.length;
  const item = { el, parent, first, last: first, from: writer.length, to: writer.length, shown, absent, style, role: undefined, hints: undefined };
  page.items.push(item);
  page.of.set(el, item);
  if (absent) return;
  const apart = LEAVES.has(tag) || (tag === 'text' && el instanceof SVGTextElement) || standsApart(el, style, display);
  if (apart) writer.gap = '\n';
  if (LEAVES.has(tag)) visitLeaf(item, veiling, writer);
  else visitChildren(item, tag, veiling, writer);
  if (apart) writer.gap = '\n';
  item.last = page.items.length - 1;
  item.to = writer.length;
}

/**
 * @param {Item} item
 * @param {Veiling} veiling
 * @param {Writer} writer
 */
function visitLeaf(item, veiling, writer) {
  const { el } = item;
  if (item.shown) writer.write(printedValue(el), item);
  if (el instanceof HTMLSelectElement && (el.multiple || el.size > 1)) for (const option of el.options) visit(option, item, veiling, writer, false);
}

/**
 * Visits an element's children as they are rendered, through shadow roots and slots.
 * @param {Item} item
 * @param {string} tag
 * @param {Veiling} veiling
 * @param {Writer} writer
 */
function visitChildren(item, tag, veiling, writer) {
  const { el } = item;
  const slotted = tag === 'slot' && el instanceof HTMLSlotElement ? el.assignedNodes() : NO_NODES;
  // Asking each element whether it is rendered would cost a third of a scan.
  const unsure = WITHHOLDING.has(tag) || el.hasAttribute('hidden');
  // Following siblings is far quicker than iterating a NodeList.
  let child = slotted[0] ?? (el.shadowRoot ?? shadowRoots.get(el) ?? el).firstChild;
  for (let next = 1; child; child = /** @type {Node} */ (slotted.length ? slotted[next++] : child.nextSibling)) {
    const type = child.nodeType;
    if (type === 1) visit(/** @type {Element} */ (child), item, veiling, writer, unsure);
    else if (type === 3 && item.shown && !veiling.typed) visitText(/** @type {Text} */ (child), item, writer);
  }
}

/**
 * @param {Text} node
 * @param {Item} item
 * @param {Writer} writer
 */
function visitText(node, item, writer) {
  const { data } = node;
  if (data.trim()) {
    if (!legible(item) || isLigature(data, item)) return;
    if (!writer.gap && writer.node && isPartedFrom(writer.node, node)) writer.gap = '\n';
    writer.node = node;
  } else if (writer.gap === '\n') {
    return;
  }
  if (!data.includes('\n') || item.style.getPropertyValue('white-space-collapse') === 'collapse') {
    writer.write(data, item);
    return;
  }
  data.split('\n').forEach((line, index) => {
    if (index) writer.gap = '\n';
    writer.write(line, item);
  });
}

/**
 * Whether two words that touch in the markup have a gap between them on the screen, as a style sheet's separator makes.
 * @param {Text} before
 * @param {Text} after
 */
function isPartedFrom(before, after) {
  if (before.parentNode === after.parentNode || !/^[\p{Lu}\d]/u.test(after.data) || !/[\p{L}\d]/u.test(before.data.slice(-1))) return false;
  const [left, right] = [before, after].map((node) => {
    const range = document.createRange();
    range.selectNodeContents(node);
    return range.getBoundingClientRect();
  });
  return right.left - left.right >= 3;
}

/**
 * Whether a word is drawn as the picture that it names.
 * @param {string} data
 * @param {Item} item
 */
const isLigature = (data, item) => /^\s*[a-z][a-z_\d]+\s*$/.test(data) && ICON_FONT.test(item.style.fontFamily);

/** @param {Item} item */
function legible({ el, style }) {
  if (el instanceof HTMLDetailsElement && !el.open) return false;
  if (/material-(icons|symbols)/.test(el.getAttribute('class') ?? '') || style.fontSize === '0px' || (style.overflowX === 'hidden' && style.width === '0px')) return false;
  const { color } = style;
  return !color.endsWith(', 0)') || !color.startsWith('rgba') || style.backgroundClip === 'text';
}

/**
 * The text that a field shows as part of the page: a button's label, or a value that cannot be typed.
 * @param {Element} el
 */
function printedValue(el) {
  if (!(el instanceof HTMLInputElement || el instanceof HTMLTextAreaElement)) return '';
  if (['submit', 'button', 'reset'].includes(el.type)) return el.value || { submit: 'Submit', reset: 'Reset' }[el.type] || '';
  return el.readOnly && ['text', 'textarea', 'url'].includes(el.type) ? el.value : '';
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {string} display
 */
function standsApart(el, style, display) {
  if (display !== 'inline') return display !== 'contents';
  if (!el.previousSibling && !el.nextSibling) return false;
  return [style.marginLeft, style.marginRight, style.paddingLeft].some((gap) => parseFloat(gap) >= 4) || isSubtitle(el, style);
}

/**
 * Whether an element ends its text in smaller type, on a line of its own or in a link.
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 */
const isSubtitle = (el, style) => ['span', 'small'].includes(el.localName) && !el.nextElementSibling && !el.nextSibling?.textContent?.trim()
  && /\s$/.test(el.previousSibling?.textContent ?? '') && parseFloat(style.fontSize) < parseFloat(getComputedStyle(el.parentElement ?? el).fontSize) - 1
  && (el.getBoundingClientRect().top - (el.parentElement ?? el).getBoundingClientRect().top >= parseFloat(style.fontSize) || !!el.closest('a[href]'));

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {Veiling} outer
 * @returns {Veiling}
 */
function veil(el, style, outer) {
  const { position } = style;
  const placed = position !== 'static';
  const escapes = position === 'fixed' || (position === 'absolute' && outer.cut === 'flow');
  let cut = escapes ? '' : outer.cut;
  if (!cut && el !== document.body && el !== document.documentElement && hidesContent(el, style, position)) cut = 'flow';
  if (cut && placed) cut = 'all';
  const faded = outer.faded || (Number(style.opacity) < 0.05 && !restsUnderLabel(el));
  const typed = outer.typed || typedInto.has(el);
  return cut === outer.cut && faded === outer.faded && typed === outer.typed ? outer : { faded, typed, cut };
}

/**
 * Whether an empty text field is transparent only while its label lies on it, as the label floats up once it is in use.
 * @param {Element} el
 */
function restsUnderLabel(el) {
  if (!el.matches('input:read-write, textarea')) return false;
  const box = el.getBoundingClientRect();
  return box.width > 40 && [.../** @type {HTMLInputElement} */ (el).labels ?? []].some((label) => {
    const { left, right, top, bottom } = label.getBoundingClientRect();
    return label.checkVisibility({ opacityProperty: true, visibilityProperty: true }) && left < box.right && right > box.left && top < box.bottom && bottom > box.top;
  });
}

/**
 * @param {Element} el
 * @param {CSSStyleDeclaration} style
 * @param {string} position
 */
function hidesContent(el, style, position) {
  const clips = style.overflowY !== 'visible';
  const floats = position === 'absolute' || position === 'fixed';
  if (!clips && !floats) return false;
  if (/^rect\([01]px,? [01]px/.test(style.clip) || /^inset\((50|100)%/.test(style.clipPath)) return true;
  if (parseFloat(style.textIndent) < -500) return true;
  const box = el.getBoundingClientRect();
  if (clips && style.display !== 'contents' && (box.width <= 1 || box.height <= 1)) return true;
  const liesAbove = position === 'absolute' && box.height > 0 && box.bottom + scrollY <= 0 && el instanceof HTMLElement && el.offsetTop + el.offsetHeight <= 0 && el.offsetParent?.getBoundingClientRect().top === -scrollY;
  if (liesAbove) return true;
  if (position !== 'fixed' || !box.width || !box.height) return floats && box.right + scrollX < -500 && !el.parentElement?.scrollLeft;
  return box.right <= 0 || box.left >= innerWidth;
}

/**
 * Computes something once for the latest scan.
 * @template T
 * @param {string} key
 * @param {() => T} compute
 * @returns {T}
 */
export function memo(key, compute) {
  if (!page.memo.has(key)) page.memo.set(key, compute());
  return /** @type {T} */ (page.memo.get(key));
}

/** @param {{from: number, to: number}} stretch */
export const linedText = (stretch) => page.text.slice(stretch.from, stretch.to).trim();

/** @param {{from: number, to: number}} stretch */
export const textOf = (stretch) => linedText(stretch).replace(/\n/g, ' ');

/** @param {{from: number, to: number}} stretch */
export const linesOf = (stretch) => linedText(stretch).split('\n').filter(hasWords);

/**
 * @param {Stretch} outer
 * @param {Stretch} inner
 */
export const holds = (outer, inner) =>
  outer.first <= inner.first && inner.first <= outer.last && outer.from <= inner.from && inner.to <= outer.to;

/**
 * The item itself or its nearest ancestor that passes the test.
 * @param {Item | null} item
 * @param {(item: Item) => unknown} test
 * @param {number} [levels] how far up to look
 */
export function closest(item, test, levels = Infinity) {
  for (let at = item; at && levels-- >= 0; at = at.parent) if (test(at)) return at;
  return null;
}

/**
 * The item and its nearest ancestors.
 * @param {Item | null} item
 * @param {number} levels
 * @returns {Item[]}
 */
export const ancestorsOf = (item, levels) => (item && levels >= 0 ? [item, ...ancestorsOf(item.parent, levels - 1)] : []);

/** @param {Item} item */
export function childItems(item) {
  const children = [];
  for (let index = item.first + 1; index <= item.last; index = page.items[index].last + 1) children.push(page.items[index]);
  return children;
}

/** @param {Stretch} stretch */
export const itemsIn = (stretch) => page.items.slice(stretch.first, stretch.last + 1);

/**
 * @param {Item} item
 * @param {number} [rank]
 * @param {string} [name]
 * @returns {Spot}
 */
export const spotOf = (item, rank = 0, name = undefined) =>
  ({ item, first: item.first, last: item.last, from: item.from, to: item.to, rank, name });

/**
 * The text between two offsets, with the smallest element that holds it.
 * @param {number} from
 * @param {number} to
 * @returns {Spot}
 */
export function textSpot(from, to) {
  let [low, high] = [0, page.runs.length - 1];
  while (low < high) {
    const middle = (low + high + 1) >> 1;
    if (page.runs[middle].at <= from) low = middle;
    else high = middle - 1;
  }
  const start = page.runs[low].item;
  return { ...spotOf(closest(start, (item) => item.to >= to) ?? start), from, to };
}

/**
 * Every place where the page shows these whole words.
 * @param {string} wanted
 */
export const occurrences = (wanted) => memo(`text ${wanted}`, () =>
  placesOf(page.folded, wanted, page.text).map((at) => textSpot(at, at + wanted.length)));

/**
 * The line or lines that a stretch of text is part of.
 * @param {{from: number, to: number}} stretch
 */
export function lineAround({ from, to }) {
  const end = page.text.indexOf('\n', to);
  return { from: page.text.lastIndexOf('\n', from) + 1, to: end < 0 ? page.text.length : end };
}

/**
 * Keeps the items that are inside no other of them. They come in tree order.
 * @param {Item[]} items
 */
export function outermost(items) {
  let end = -1;
  return items.filter((item) => item.first > end && (end = item.last) >= 0);
}
