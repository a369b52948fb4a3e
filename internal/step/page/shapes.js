// Tells a few common icons by their outline, where the markup says nothing of them.

import { boxOf } from './reach.js';
import { itemsIn } from './scan.js';

/**
 * Points along the lines of a drawing, measured from its middle in halves of its longer side.
 * @param {Element} svg
 * @returns {Point[]}
 */
function outlineOf(svg) {
  const isInked = (/** @type {Element} */ el) => getComputedStyle(el).fill !== 'none' || getComputedStyle(el).stroke !== 'none';
  const points = [...svg.querySelectorAll('*')].filter((el) => el instanceof SVGGeometryElement).filter(isInked).slice(0, 12).flatMap((line) => {
    const [length, matrix] = [line.getTotalLength(), line.getScreenCTM() ?? undefined];
    const count = Math.min(400, Math.ceil(3 * length * Math.hypot(matrix?.a ?? 1, matrix?.b ?? 0)));
    return Array.from({ length: count }, (_, at) => line.getPointAtLength(length * at / count).matrixTransform(matrix));
  });
  const [xs, ys] = [points.map(({ x }) => x), points.map(({ y }) => y)];
  const [left, right, top, bottom] = [Math.min(...xs), Math.max(...xs), Math.min(...ys), Math.max(...ys)];
  const half = Math.max(right - left, bottom - top) / 2;
  return points.map(({ x, y }) => ({ x: (x - (left + right) / 2) / half, y: (y - (top + bottom) / 2) / half }));
}

/**
 * How many separate stretches some positions fall into.
 * @param {number[]} positions
 */
const stretchesIn = (positions) => positions.toSorted((a, b) => a - b).filter((position, at, all) => !at || position - all[at - 1] > 0.2).length;

/**
 * Whether an outline is an unbroken rim with even teeth around a hole.
 * @param {Point[]} points
 */
function isGear(points) {
  const rim = new Array(48).fill(0);
  for (const { x, y } of points) {
    const sector = Math.floor((Math.atan2(y, x) / Math.PI + 1) * 24) % 48;
    rim[sector] = Math.max(rim[sector], Math.hypot(x, y));
  }
  const ripple = (/** @type {number} */ teeth) => Math.hypot(...[Math.cos, Math.sin].map((wave) => rim.reduce((sum, radius, at) => sum + radius * wave(teeth * at * Math.PI / 24), 0))) / 24;
  const hub = Math.min(...points.map(({ x, y }) => Math.hypot(x, y)));
  return Math.min(...rim) > 0.6 && hub > 0.15 && hub < 0.62 && Math.max(...[6, 7, 8, 9, 10].map(ripple)) > Math.max(0.03, ...[1, 2, 3, 4].map(ripple));
}

/** @type {Record<string, (points: Point[]) => boolean>} */
const SHAPES = {
  gear: isGear,
  kebab: (points) => /** @type {const} */ ([['x', 'y'], ['y', 'x']]).some(([along, across]) => points.every((point) => Math.abs(point[across]) < 0.3) && stretchesIn(points.map((point) => point[along])) === 3),
  hamburger: (points) => stretchesIn(points.map(({ y }) => y)) === 3 && stretchesIn(points.map(({ x }) => x)) === 1
    && [-1, 0, 1].every((line) => [-1, 1].every((end) => points.some(({ x, y }) => x * end > 0.85 && (line ? y * line > 0.3 : Math.abs(y) < 0.2)))),
  plus: (points) => points.every(({ x, y }) => Math.min(Math.abs(x), Math.abs(y)) < 0.25) && points.some(({ x }) => x > 0.9) && points.some(({ y }) => y > 0.9),
  close: (points) => points.every(({ x, y }) => Math.abs(Math.abs(x) - Math.abs(y)) < 0.35) && new Set(points.filter(({ x }) => Math.abs(x) > 0.7).map(({ x, y }) => `${x > 0} ${y > 0}`)).size === 4,
};

/**
 * Whether a control's one picture has the shape of an icon.
 * @param {Item} item
 * @param {string} icon
 */
export function isShapedAs(item, icon) {
  const [svg, other] = icon in SHAPES ? itemsIn(item).filter((inner) => inner.el.localName === 'svg' && !inner.absent) : [];
  const points = svg && !other && boxOf(svg).width > 0 && boxOf(svg).width < 50 ? outlineOf(svg.el) : [];
  return points.length > 2 && SHAPES[icon](points);
}
