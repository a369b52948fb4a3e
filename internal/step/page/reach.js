// Says whether a person can see an element and put the pointer on it.
import { channelsOf } from './colours.js';
import { sheetOf } from './editors.js';
import { inMessage } from './messages.js';
import { isBox, isClickable, isControl, isDropdown, isField } from './roles.js';
import { childItems, closest, holds, itemsIn, memo, page, shadowRoots } from './scan.js';


/** Where to try for the pointer, as shares of an element's width and height. */
const AIMS = [[0.5, 0.5], [0.25, 0.5], [0.75, 0.5], [0.5, 0.2], [0.5, 0.8], [0.08, 0.5], [0.92, 0.5]];

/**
 * @param {Item} item
 * @returns {DOMRect}
 */
export function boxOf({ el, style }) {
  const box = el.getBoundingClientRect();
  if (box.width || box.height || style.display !== 'contents') return box;
  const range = document.createRange();
  const slotted = el instanceof HTMLSlotElement ? el.assignedNodes({ flatten: true }) : [];
  range.selectNodeContents(el);
  if (slotted.length) {
    range.setStartBefore(slotted[0]);
    range.setEndAfter(slotted[slotted.length - 1]);
  }
  return range.getBoundingClientRect();
}

/**
 * Whether two elements stand side by side.
 * @param {Item} a
 * @param {Item} b
 */
export const isLevelWith = (a, b) => boxOf(a).top < boxOf(b).bottom - 2 && boxOf(b).top < boxOf(a).bottom - 2;

/**
 * The topmost element at a point, inside shadow roots too.
 * @param {Point} point
 */
export function elementAt({ x, y }) {
  let el = document.elementFromPoint(x, y);
  for (;;) {
    const inner = el && (el.shadowRoot ?? shadowRoots.get(el))?.elementFromPoint(x, y);
    if (!inner || inner === el) return el;
    el = inner;
  }
}

/**
 * @param {Point} point
 * @returns {Item | undefined}
 */
function itemAt(point) {
  for (let el = elementAt(point); el; el = el.parentElement) if (page.of.has(el)) return page.of.get(el);
  return undefined;
}

/**
 * A layer that covers the whole window, with what lies on it.
 * @returns {{layer: Item, content: Item[]} | null}
 */
export const veilOver = () => memo('veil', () => {
  const layer = closest(itemAt({ x: 3, y: innerHeight - 3 }) ?? null, (item) => {
    const box = boxOf(item);
    return item.style.position === 'fixed' && box.width >= innerWidth * 0.95 && box.height >= innerHeight * 0.95;
  });
  // An app that lives in one fixed element has nothing under it.
  if (!layer || (layer.to - layer.from >= page.text.length - 1 && page.text)) return null;
  const middle = closest(itemAt({ x: innerWidth / 2, y: innerHeight / 2 }) ?? null, (item) => item.style.position === 'fixed');
  const beside = middle && !holds(layer, middle) ? [middle] : [];
  const inside = childItems(layer).filter((item) => item.to > item.from);
  return { layer, content: layer.to > layer.from ? [inside.length === 1 ? inside[0] : layer] : beside };
});

/**
 * Whether a person sees an element, or would by scrolling to it.
 * @param {Item} item
 */
export function seeable(item) {
  if (!item.shown) return false;
  const box = boxOf(item);
  if (!box.width && !box.height && item.first === item.last) return false;
  if (isOutside(item, box)) return false;
  const veil = veilOver();
  if (!veil || holds(veil.layer, item) || channelsOf(veil.layer.style.backgroundColor)[3] < 250 || veil.layer.style.opacity !== '1') return true;
  return !!pointOn(item) || veil.content.some((content) => holds(content, item));
}

/**
 * Whether an element lies where no scrolling brings it.
 * @param {Item} item
 * @param {DOMRect} box
 */
function isOutside(item, box) {
  if (!box.width || !box.height) return false;
  let position = item.style.position;
  for (let outer = item.parent; outer?.parent && outer.el !== document.body && position !== 'fixed'; outer = outer.parent) {
    const { overflowX, overflowY, position: own } = outer.style;
    if (position === 'absolute' && own === 'static') continue;
    position = own;
    if (overflowX === 'visible' && overflowY === 'visible') continue;
    const frame = boxOf(outer);
    const beside = box.right <= frame.left || box.left >= frame.right;
    const beyond = box.bottom <= frame.top || box.top >= frame.bottom;
    if (beside || beyond) return (beside && !/auto|scroll/.test(overflowX)) || (beyond && !/auto|scroll/.test(overflowY));
  }
  if (position === 'fixed') return box.bottom <= 0 || box.right <= 0 || box.top >= innerHeight || box.left >= innerWidth;
  const scrolled = document.body.scrollTop + scrollY;
  const parkedLeft = box.right + scrollX <= 0 && getComputedStyle(document.documentElement).direction === 'ltr';
  return box.bottom + scrolled <= 0 || parkedLeft || box.left > Math.max(document.documentElement.scrollWidth, 5000) - 1 || (box.left > 5000 && position === 'absolute');
}

/**
 * What takes the click for an element: itself, or for a field that is styled away, what is drawn in its place.
 * @param {Item} item
 * @returns {Item}
 */
export function faceOf(item) {
  const solid = !item.shown && !sheetOf(item) && hasBody(item) && !!pointOn(item);
  return solid ? item : lookOf(item);
}

/** @param {Item} item */
const hasBody = (item) => boxOf(item).width > 3 && boxOf(item).height > 3;

/**
 * What a person sees of an element.
 * @param {Item} item
 * @returns {Item}
 */
export function lookOf(item) {
  const drawn = (/** @type {Item} */ outer) => outer.shown && hasBody(outer);
  if (!isField(item) || sheetOf(item) || drawn(item)) return sheetOf(item) ?? item;
  const labels = [.../** @type {HTMLInputElement} */ (item.el).labels ?? []].map((label) => page.of.get(label));
  return (isBox(item) ? labels.find((label) => label?.shown) : null) ?? closest(item.parent, drawn, 2) ?? item;
}

/**
 * A point in the window at which the pointer reaches an element.
 * @param {Item} item
 * @returns {Point | null}
 */
export function pointOn(item) {
  const rects = [...item.el.getClientRects(), boxOf(item)].slice(0, 4);
  for (const rect of rects) {
    const [left, top] = [Math.max(rect.left, 0), Math.max(rect.top, 0)];
    const [width, height] = [Math.min(rect.right, innerWidth) - left, Math.min(rect.bottom, innerHeight) - top];
    if (width <= 0 || height <= 0) continue;
    const point = AIMS.map(([across, down]) => ({ x: left + width * across, y: top + height * down })).find((aim) => answersFor(item, itemAt(aim)));
    if (point) return point;
  }
  return null;
}

/**
 * Whether a click that lands on one element counts as a click on another.
 * @param {Item} item
 * @param {Item | undefined} hit
 */
function answersFor(item, hit) {
  if (!hit) return false;
  // A row's own Delete button is not the row.
  if (holds(item, hit)) return !closest(hit, (inner) => inner !== item && holds(item, inner) && inner.el.matches('button, input, select') && inner.to - inner.from < item.to - item.from - 1);
  if ([.../** @type {HTMLInputElement} */ (item.el).labels ?? []].some((label) => label.contains(hit.el))) return true;
  // Text that lets the pointer through, or lies under its own control's shape, is clicked through that control.
  const owner = closest(item.parent, (outer) => holds(outer, hit), isField(item) ? 4 : 3);
  if (!owner || owner.el === document.body) return false;
  const isWidget = isField(item) && !isBox(item) && boxOf(owner).height < 120 && !itemsIn(owner).some((inner) => inner !== item && inner.shown && inner.el.matches('input, select, textarea'));
  const sameThing = (owner.to - owner.from <= item.to - item.from + 1 && (isClickable(owner) || isField(item))) || (isWidget && isDropdown(item) && !closest(hit, isControl, 2));
  return !item.el.matches('button') && (sameThing || (item.style.pointerEvents === 'none' && (isClickable(owner) || isClickable(hit))));
}

/**
 * What lies over the middle of an element.
 * @param {Item} item
 */
export function coverOf(item) {
  const box = boxOf(item);
  const hit = itemAt({ x: (box.left + box.right) / 2, y: (box.top + box.bottom) / 2 });
  return hit && !holds(hit, item) ? hit : undefined;
}

/**
 * How hard an element is to reach: 0 not at all, 1 hidden until pointed at, 2 covered.
 * @param {Item} item
 */
export function reachOf(item) {
  const face = faceOf(item);
  if (pointOn(face)) return face.shown || isBox(item) ? 0 : 1;
  if (!seeable(face) || face.el.closest('[inert]')) return 2;
  const veil = veilOver();
  const modal = document.querySelector('dialog:modal');
  const onTop = modal ? modal.contains(face.el) : !veil || [veil.layer, ...veil.content].some((layer) => holds(layer, face));
  if (!onTop) return 2;
  // What has scrolled under a bar, or out of its scroller, comes back by scrolling, and a toast goes by itself.
  const cover = coverOf(face);
  const layer = cover && !inMessage(cover) && closest(cover, (outer) => outer.style.position !== 'static' && outer.style.position !== 'relative' && !holds(outer, face));
  return layer && (layer.style.position === 'absolute' || boxOf(layer).height > innerHeight * 0.3) && !scrolledAway(face) ? 2 : 0;
}

/** @param {Item} item */
const scrolledAway = (item) => !!closest(item.parent, (outer) => outer.el.scrollHeight > outer.el.clientHeight + 1 && outer.style.overflowY !== 'visible'
  && (boxOf(item).top >= boxOf(outer).bottom || boxOf(item).bottom <= boxOf(outer).top));
