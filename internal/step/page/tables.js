// Relates the cells of a table to its column headers.
import { boxOf } from './reach.js';
import { hinted, roleOf, withRole } from './roles.js';
import { childItems, closest, itemsIn, linesOf, memo, page, spotOf } from './scan.js';
import { bareName, RANK, rankName } from './words.js';


/** @param {Item} item */
const isCell = (item) => !item.absent && (roleOf(item) === 'cell' || roleOf(item) === 'columnheader');

/** @param {Item} row */
export function cellsOf(row) {
  const children = childItems(row).filter(isCell);
  return children.length ? children : itemsIn(row).filter(isCell);
}

/** @param {Item} cell */
const isMarkedHeader = (cell) => roleOf(cell) === 'columnheader' || hinted(cell, /^(t[dh]|col(umn)?|table)? ?head(er)?( cell)?$/);

/** @param {Item} row */
export function isHeaderRow(row) {
  const cells = cellsOf(row);
  return row.parent?.el.localName === 'thead'
    || (cells.length > 0 && cells.every((cell) => cell.el.localName === 'th' || roleOf(cell) === 'columnheader'))
    || (cells.every((cell) => isMarkedHeader(cell) || cell.to === cell.from) && cells.filter(isMarkedHeader).length > 1);
}

/** @param {Item} cell */
export const isHeaderCell = (cell) => isHeaderRow(closest(cell, (outer) => roleOf(outer) === 'row') ?? cell);

/** @param {Item} item */
export const tableOf = (item) => closest(item, (outer) => roleOf(outer) === 'table');

/**
 * A table's rows, without those of tables inside it.
 * @param {Item} table
 */
const allRows = (table) => memo(`rows ${table.first}`, () =>
  itemsIn(table).filter((item) => item.shown && roleOf(item) === 'row' && tableOf(item) === table));

/**
 * A table's rows of data: no header, footer, spacer or "nothing here" row.
 * @param {Item} table
 */
export const dataRows = (table) => memo(`data ${table.first}`, () => allRows(table).filter((row) => {
  const cells = cellsOf(row);
  const spans = cells.length === 1 && Number(cells[0].el.getAttribute('colspan')) > 1;
  const filled = row.to > row.from || row.el.querySelector('input, img');
  return filled && !spans && !isHeaderRow(row) && row.parent?.el.localName !== 'tfoot';
}));

/** @param {Item} table */
const ownHeaders = (table) => memo(`headers ${table.first}`, () => allRows(table).slice(0, 3).filter(isHeaderRow).flatMap(cellsOf));

/**
 * Whether a table only lays out a form, or captions and their values.
 * @param {Item} table
 */
export const isLayout = (table) => !ownHeaders(otherHalf(table, -1)).length && dataRows(table).length > 0
  && dataRows(table).every((row) => (cellsOf(row).length === 2 && row.el.querySelector('td:first-child > :is(strong, b):only-child:not(:has(a))')) || row.el.querySelector('th, select, textarea, input:not([type=checkbox], [type=hidden], [type=submit])'));

/**
 * The table beside this one in the markup. A table with a fixed header is often two: one of headers, then one of rows.
 * @param {Item} table
 * @param {1 | -1} way
 */
function otherHalf(table, way) {
  const order = memo('table order', () => new Map(withRole('table').map((one, at) => [one, at])));
  const other = withRole('table')[(order.get(table) ?? -2) + way];
  const [head, body] = way > 0 ? [table, other] : [other, table];
  return other && !dataRows(head).length && !ownHeaders(body).length && head.to === body.from ? other : table;
}

/** @param {Item} header */
const headerName = (header) => linesOf(header).find((line) => !/^\d+$/.test(line)) ?? linesOf(header)[0] ?? '';

/**
 * @param {Item} cell
 * @param {Item} header
 */
function standsUnder(cell, header) {
  const [box, above] = [boxOf(cell), boxOf(header)];
  const middle = (box.left + box.right) / 2;
  return above.left <= middle && middle < above.right;
}

/**
 * Whether a row is one record under column headers, so that none of its cells captions the next.
 * @param {Item} row
 */
export const isRecord = (row) => cellsOf(row).filter((cell) => cell.to > cell.from && columnName(cell)).length > 2;

/** @param {Item} cell */
export function columnName(cell) {
  const table = tableOf(cell);
  const header = table && ownHeaders(otherHalf(table, -1)).find((candidate) => standsUnder(cell, candidate));
  return header ? headerName(header) : '';
}

/**
 * @param {string} wanted
 * @returns {Spot[]}
 */
export const findColumns = (wanted) => withRole('table').flatMap(ownHeaders).filter((header) => header.to > header.from)
  .map((header) => spotOf(header, wanted ? rankName(wanted, headerName(header), true) : 0, wanted && bareName(headerName(header))))
  .filter((spot) => spot.rank < RANK.none);

/**
 * The cells of data under a header.
 * @param {Spot} header
 * @returns {Spot[]}
 */
export function cellsUnder(header) {
  const rows = dataRows(otherHalf(tableOf(header.item) ?? page.items[0], 1));
  return rows.flatMap((row) => cellsOf(row).find((cell) => standsUnder(cell, header.item)) ?? []).map((cell) => spotOf(cell, header.rank, header.name));
}

/**
 * Whether a row is one heading across its table.
 * @param {Item} row
 */
export const isBand = (row) => roleOf(row) === 'row' && cellsOf(row).length === 1 && cellsOf(row)[0].el.matches('th[colspan]');

/**
 * The rows that such a heading stands over, with itself.
 * @param {Item} band
 * @returns {Spot}
 */
export function rowsUnder(band) {
  const table = tableOf(band) ?? band;
  const stop = allRows(table).find((row) => row.first > band.first && isBand(row));
  return { ...spotOf(band), last: stop ? stop.first - 1 : table.last, to: stop ? stop.from : table.to };
}

/**
 * Whether a box selects its row, and is neither a switch nor the value of some column.
 * @param {Item} item
 */
export const isRowBox = (item) => roleOf(item) === 'checkbox' && item.el.role !== 'switch'
  && /^(select( all)?|#|)$/i.test(columnName(closest(item, (outer) => roleOf(outer) === 'cell', 6) ?? item));
