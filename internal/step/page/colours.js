// Gives colours their everyday names.

import { closest, itemsIn } from './scan.js';

/** The hue at which each colour ends. @type {[number, string][]} */
const HUES = [[14, 'red'], [42, 'orange'], [68, 'yellow'], [170, 'green'], [255, 'blue'], [300, 'purple'], [338, 'pink'], [360, 'red']];

/** @type {OffscreenCanvasRenderingContext2D | null} */
let brush = null;

/**
 * The red, green, blue and alpha of any CSS colour.
 * @param {string} colour
 */
export function channelsOf(colour) {
  brush ??= /** @type {OffscreenCanvasRenderingContext2D} */ (new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true }));
  brush.clearRect(0, 0, 1, 1);
  brush.fillStyle = colour;
  brush.fillRect(0, 0, 1, 1);
  return brush.getImageData(0, 0, 1, 1).data;
}

/** @param {string} colour */
function colourName(colour) {
  const [red, green, blue, alpha] = channelsOf(colour);
  const [high, low] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (alpha < 12) return '';
  if (high - low < (high > 230 ? 9 : 40)) return high > 240 ? 'white' : high < 70 ? 'black' : 'grey';
  const angle = Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180 / Math.PI;
  return HUES.find(([end]) => (angle + 360) % 360 <= end)?.[1] ?? '';
}

/**
 * The colours of an element's text and of the background right behind it.
 * @param {Item} item
 */
export function colourOf(item) {
  const inner = itemsIn(item).findLast((candidate) => candidate.from === item.from && candidate.to === item.to) ?? item;
  const painted = closest(inner, (outer) => outer.to - outer.from < item.to - item.from + 40 && colourName(outer.style.backgroundColor), 4);
  return [colourName(inner.style.color), painted ? colourName(painted.style.backgroundColor) : ''].filter(Boolean);
}
