// Says how far a scope reaches beyond the element that names it.
import { openMenus } from './dialogs.js';
import { openerOfMenu } from './history.js';
import { boxOf, isLevelWith } from './reach.js';
import { fields, isBox, isClickable, isControl, isField, roleOf } from './roles.js';
import { rowAround, shapeOf } from './rows.js';
import { ancestorsOf, childItems, closest, holds, itemsIn, spotOf } from './scan.js';
import { cellsUnder, isHeaderCell } from './tables.js';


/** Kinds that hold nothing, so that as a scope they mean what is next to them. */
const NEIGHBOURLY = /Field$|^(Button|Link|Control|Icon|Dropdown|Checkbox|Radio|Label)$/;

/**
 * The ways to take some spots as a scope, the narrowest first. A column holds its cells, and a field its label and its messages.
 * @param {Located} scope
 * @param {Target} sought
 * @returns {Spot[][]}
 */
export function extentsOf({ target: { kind, name }, spots }, sought) {
  // A table's search box stands by it.
  if (kind === 'Region' && /\b(table|list)$/.test(name) && sought.kind === 'SearchField') return [0, 1, 2, 3, 4, 5].map((levels) => spots.map(({ item }) => spotOf(ancestorsOf(item, levels).at(-1) ?? item)));
  if (kind === 'Column') return [spots.flatMap((spot) => (isHeaderCell(spot.item) ? [spot, ...cellsUnder(spot)] : spot))];
  if (kind === 'Row' && spots.length === 1) return [spots, ...lineOf(spots[0].item).map((line) => [spotOf(line)])];
  if (kind === 'Message') return [spots.map(({ item }) => spotOf(ancestorsOf(item, 4).findLast((outer) => outer.parent?.parent && outer.to - outer.from < item.to - item.from + 8) ?? item))];
  if (!NEIGHBOURLY.test(kind) || spots.length > 20) return [spots];
  const rings = spots.map(({ item }) => [...(kind === 'Dropdown' ? [item] : isField(item) ? [ownPartOf(item)] : []), ...groupsAround(item), item]);
  return Array.from({ length: Math.max(...rings.map((ring) => ring.length)) }, (_, at) => rings.map((ring) => spotOf(ring[Math.min(at, ring.length - 1)])));
}

/** @param {Item} field */
function ownPartOf(field) {
  const shared = (/** @type {Item | null} */ outer) => !outer || roleOf(outer) === 'form' || fields().some((other) => other !== field && other.shown && holds(outer, other));
  const told = (/** @type {Item} */ outer) => [.../** @type {HTMLInputElement} */ (field.el).labels ?? [], ...field.el.ariaDescribedByElements ?? []].every((el) => outer.el.contains(el));
  return closest(field, (outer) => shared(outer.parent), 4) ?? closest(field, told, 5) ?? field;
}

/**
 * The ever wider elements around a control that are still one line.
 * @param {Item} item
 */
function groupsAround(item) {
  const groups = [];
  const strays = (/** @type {Item} */ inner) => inner.el.localName === 'br'
    || (inner.shown && (inner.to > inner.from || isControl(inner)) && !inner.el.closest('label') && !isLevelWith(inner, item));
  // Another link or box is another entry, and what stands by that is its own.
  const rivals = (/** @type {Item} */ inner) => inner !== item && inner.shown && inner.parent !== item.parent
    && (roleOf(item) === 'link' || isBox(item) ? roleOf(inner) === roleOf(item) : !isControl(item) && !isField(item) && inner.to > inner.from && shapeOf(inner) === shapeOf(item) && !holds(inner, item) && !closest(inner, isControl, 3));
  for (let outer = item.parent; outer && boxOf(outer).height < boxOf(item).height + 50 && !itemsIn(outer).some((inner) => strays(inner) || rivals(inner)); outer = outer.parent) {
    if (outer.to - outer.from > item.to - item.from || childItems(outer).length > 1) groups.push(outer);
  }
  return groups;
}

/**
 * A menu belongs where it was opened, though pages often draw it elsewhere.
 * @param {Spot[]} scopes
 */
export const menusFrom = (scopes) => openMenus().map((menu) => ({ menu, opener: openerOfMenu(menu) }))
  .filter(({ opener }) => opener && scopes.some((scope) => holds(scope, opener))).map(({ menu }) => spotOf(menu));

/**
 * The row of a list that something is only a cell of, as a list of one or none. A part with no controls, like its fellows, has those of its line.
 * @param {Item} cell
 */
function lineOf(cell) {
  const line = roleOf(cell) || !cell.parent || itemsIn(cell.parent).some(isClickable) ? null : rowAround(cell.parent);
  return line && boxOf(line).height < Math.min(90, boxOf(cell).height + 50) ? [line] : [];
}
