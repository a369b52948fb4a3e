// Draws over the page for a screenshot: an outline on the target, and bars over what is private.

import { handles } from './purposes.js';
import { boxOf, faceOf } from './reach.js';
import { childItems, linedText, page, scan, textSpot } from './scan.js';
import { valuesOf } from './states.js';

/** @type {HTMLElement | null} */
let overlay = null;

/** @type {Animation[]} */
let fades = [];

/** What the last call of printedTexts returned, by its place there. @type {{text: string, item: () => Item}[]} */
let printed = [];

/** Every line and field value that a picture would show. Go says which hold a secret, so that no secret enters a page. */
export function printedTexts() {
  scan();
  let from = 0;
  const lines = page.text.split('\n').map((text) => {
    const start = from;
    from += text.length + 1;
    return { text, item: () => textSpot(start, start + text.length).item };
  });
  const typed = page.items.filter((item) => item.shown && item.el.matches('input:not([type=password]), textarea, select, [contenteditable]'))
    .map((item) => ({ text: `${valuesOf(item)} ${item.el.getAttribute('placeholder') ?? ''}`, item: () => item }));
  // A key may be drawn in several boxes side by side.
  const pieced = page.items.filter((item) => item.to - item.from < 200 && childItems(item).filter((child) => child.to > child.from).length > 1)
    .map((item) => ({ text: lines.length < 5000 && linedText(item).includes('\n') && boxOf(item).height > 0 && boxOf(item).height < 60 ? item.el.textContent ?? '' : '', item: () => item }))
    .filter(({ text }) => text && !/\s\s/.test(text) && text.length < 80);
  printed = [...lines, ...typed, ...pieced];
  return printed.map(({ text }) => text);
}

/**
 * @param {number} handle the element to outline, or 0
 * @param {number[]} secret places in the last printedTexts to cover
 * @param {string[]} mask CSS selectors of further elements to cover
 */
export function decorate(handle, secret, mask) {
  const target = page.of.get(/** @type {Element} */ (handles[handle - 1]?.deref()));
  const covered = [...secret.map((index) => printed[index].item()), ...page.items.filter(({ el }) => mask.some((selector) => el.matches(selector)))];
  if (!target?.shown && !target?.el.matches('input') && !covered.length) return;
  // A bar is drawn where a thing stands now, so what it covers must not move from under it unseen.
  fades = covered.map(({ el }) => el.animate({ opacity: [0, 0] }, { duration: 60000 }));
  overlay = document.createElement('autoqa-overlay');
  overlay.popover = 'manual';
  overlay.style.cssText = 'all:initial;position:fixed;inset:0;pointer-events:none';
  for (const item of covered) overlay.append(shape(extent(item), 1, 'background:#24292f;border-radius:3px'));
  if (target) overlay.append(shape(boxOf(faceOf(target)), 4, 'border:3px solid #e8590c;border-radius:6px;box-shadow:0 0 0 2px #fff9'));
  document.documentElement.append(overlay);
  overlay.showPopover();
}

/**
 * An element's box, with any text that overflows it.
 * @param {Item} item
 */
function extent(item) {
  const range = document.createRange();
  range.selectNodeContents(item.el);
  const boxes = [boxOf(item), range.getBoundingClientRect()].filter((box) => box.width);
  const [left, top] = [Math.min(...boxes.map((box) => box.left)), Math.min(...boxes.map((box) => box.top))];
  return new DOMRect(left, top, Math.max(...boxes.map((box) => box.right)) - left, Math.max(...boxes.map((box) => box.bottom)) - top);
}

/**
 * @param {DOMRect} box
 * @param {number} margin
 * @param {string} looks
 */
function shape(box, margin, looks) {
  const el = document.createElement('autoqa-shape');
  el.style.cssText = `all:initial;position:fixed;box-sizing:border-box;pointer-events:none;left:${box.left - margin}px;top:${box.top - margin}px;width:${box.width + 2 * margin}px;height:${box.height + 2 * margin}px;${looks}`;
  return el;
}

export function undecorate() {
  fades.forEach((fade) => fade.cancel());
  overlay?.remove();
  overlay = null;
}

/** @param {string[]} mask CSS selectors */
export const showsMasked = (mask) => page.items.some((item) => item.shown && mask.some((selector) => item.el.matches(selector)));
