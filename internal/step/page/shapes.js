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

/** @type {(points: Point[], x: number, y: number, reach: number) => boolean} */
const near = (points, x, y, reach) => points.some((point) => Math.hypot(point.x - x, point.y - y) < reach);

/** @param {Point[]} points */
const isRinged = (points) => Array.from({ length: 12 }, (_, hour) => hour * Math.PI / 6).every((angle) => near(points, Math.cos(angle), Math.sin(angle), 0.12));

/**
 * Whether some strokes are a dot over a stem.
 * @param {Point[]} points
 */
const isUpright = (points) => points.every(({ x }) => Math.abs(x) < 0.3) && near(points, 0, 0.15, 0.16) && near(points, 0, 0.3, 0.16) && points.every(({ y }) => Math.abs(y + 0.22) > 0.02);

/**
 * Whether an outline is a narrow handle, on a lid, on a narrower body that is the same on both sides.
 * @param {Point[]} points
 */
function isBin(points) {
  const widthIn = (/** @type {number} */ top, /** @type {number} */ bottom) => Math.max(0, ...points.filter(({ y }) => y >= top && y <= bottom).map(({ x }) => Math.abs(x)));
  const [handle, lid, body, foot] = [widthIn(-1, -0.93), widthIn(-0.92, -0.45), widthIn(0, 0.6), widthIn(0.9, 1)];
  return handle > 0.1 && handle < 0.6 * lid && lid > 0.7 && body > 0.5 && body < lid - 0.06 && foot > 0.4 && widthIn(0, 0.2) - widthIn(0.5, 0.7) > -0.02
    && points.every(({ x, y }) => near(points, -x, y, 0.12));
}

/** @type {Record<string, (points: Point[]) => boolean>} */
const SHAPES = {
  gear: isGear,
  kebab: (points) => /** @type {const} */ ([['x', 'y'], ['y', 'x']]).some(([along, across]) => points.every((point) => Math.abs(point[across]) < 0.3) && stretchesIn(points.map((point) => point[along])) === 3),
  hamburger: (points) => stretchesIn(points.map(({ y }) => y)) === 3 && stretchesIn(points.map(({ x }) => x)) === 1
    && [-1, 0, 1].every((line) => [-1, 1].every((end) => points.some(({ x, y }) => x * end > 0.85 && (line ? y * line > 0.3 : Math.abs(y) < 0.2)))),
  trash: isBin,
  pencil: (points) => points.filter(({ x, y }) => Math.abs(x + y) < 0.75).length > 0.8 * points.length && !near(points, -0.8, -0.8, 0.5) && near(points, -0.9, 0.9, 0.3) && near(points, 0.7, -0.7, 0.3)
    && [0.2, -0.2].every((side) => near(points, side, side, 0.22)) && !near(points, 0, 0, 0.1),
  check: (points) => points.every(({ x, y }) => (x < -0.3 ? Math.abs(y - x - 1.02) : Math.abs(y + x - 0.36)) < 0.36) && near(points, -0.35, 0.68, 0.2),
  info: (points) => isRinged(points) && isUpright(points.filter(({ x, y }) => Math.hypot(x, y) < 0.7)),
  minus: (points) => points.every(({ y }) => Math.abs(y) < 0.2) && stretchesIn(points.map(({ x }) => x)) === 1,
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
