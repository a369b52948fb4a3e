// Leafs through a calendar to a day.
import { popups } from './dialogs.js';
import { isFresh, worked } from './history.js';
import { findIcons } from './icons.js';
import { namesOf } from './names.js';
import { handleOf, itemOf } from './purposes.js';
import { controls, fields, hinted, isClickable } from './roles.js';
import { closest, holds, occurrences, outermost, page, scan, textOf, textSpot } from './scan.js';


const MONTHS = ['jan', 'feb', 'mar', 'apr', 'may', 'jun', 'jul', 'aug', 'sep', 'oct', 'nov', 'dec'];

/** The months that the page shows, each with the element that holds its days. */
function monthsShown() {
  const captions = [...page.folded.matchAll(new RegExp(`\\b(${MONTHS.join('|')})[a-z]*\\.?,? ?(\\d{4})\\b|\\b(\\d{4}) (${MONTHS.join('|')})[a-z]*`, 'g'))];
  const captioned = captions.flatMap((caption) => {
    const { item } = textSpot(caption.index, caption.index + caption[0].length);
    const sheet = closest(item, (outer) => /\b15 16 17\b/.test(textOf(outer)), 5);
    return sheet && isFresh(sheet) ? { sheet, month: Number(caption[2] ?? caption[3]) * 12 + MONTHS.indexOf(caption[1] ?? caption[4]) } : [];
  });
  return captioned.length ? captioned : occurrences('15 16 17').flatMap(monthByLabel);
}

/**
 * Where the month is chosen in fields and so is no text, the days mostly carry their dates.
 * @param {Spot} days
 */
function monthByLabel(days) {
  const sheet = closest(days.item, (outer) => /\b27 28\b/.test(textOf(outer)) && /\b1 2\b/.test(textOf(outer)), 4);
  const cell = closest(textSpot(days.from, days.from + 2).item, ({ el }) => el.matches('[aria-label], [title], [data-date]'), 2)?.el;
  const date = new Date((cell?.getAttribute('data-date') ?? cell?.ariaLabel ?? cell?.getAttribute('title') ?? '').replace(/(?<=\d)th\b/, ''));
  return sheet && isFresh(sheet) && date.getTime() ? { sheet, month: date.getFullYear() * 12 + date.getMonth() } : [];
}

/**
 * What to click next: the day itself, or the arrow towards its month.
 * @param {string} date as 2031-05-14
 */
export function calendarMove(date) {
  scan();
  const [year, month, day] = date.split('-').map(Number);
  const wanted = year * 12 + month - 1;
  const shown = monthsShown();
  const sheet = shown.find((one) => one.month === wanted)?.sheet;
  if (sheet) {
    // Days of the months before and after may stand around those of this one.
    const days = page.runs.map((run) => run.item).filter((item) => holds(sheet, item) && /^\d\d?$/.test(textOf(item)) && closest(item, isClickable, 4));
    const cell = days.slice(days.findIndex((item) => textOf(item) === '1')).find((item) => Number(textOf(item)) === day);
    return { handle: cell ? handleOf(cell.el) : 0, isDay: true };
  }
  const way = shown[0] && wanted < shown[0].month ? 'prev' : 'next';
  const says = (/** @type {Item} */ item) => namesOf(item).some(({ text }) => text.toLowerCase().startsWith(way) && !/year/i.test(text)) || hinted(item, new RegExp(`(?<!super )\\b${way}\\w*( month)?( btn| button)?$`));
  const near = (/** @type {Item} */ item) => item.shown && shown.some((one) => closest(one.sheet, (outer) => holds(outer, item) && isFresh(outer), 4));
  const arrow = controls().find((item) => near(item) && says(item)) ?? findIcons(way).map((spot) => spot.item).find(near);
  return { handle: arrow ? handleOf(arrow.el) : 0 };
}

/** The calendars that are open, each with its arrows. */
export const openCalendars = () => outermost(occurrences('15 16 17').flatMap(({ item }) => closest(item, (outer) => popups().includes(outer))
  ?? closest(item, (outer) => hinted(outer, /\b(calendar|date ?picker|date)( root)?$/)) ?? []));

/**
 * Whether the last action was on a field, or on its icon, and opened a calendar.
 * @param {number} handle
 */
export function hasCalendarOpen(handle) {
  scan();
  const [field, aimed] = [itemOf(handle), worked.aim && page.of.get(worked.aim)];
  const isItsOwn = !!field && !!aimed && !!closest(field, (outer) => holds(outer, aimed) && fields().every((other) => other === field || !other.shown || !holds(outer, other)), 4);
  return isItsOwn && monthsShown().length > 0;
}

/**
 * Whether a day of a calendar is one of the month before or after.
 * @param {Item} day
 */
export function isOfAnotherMonth(day) {
  const sheet = /^\d\d?$/.test(textOf(day)) && openCalendars().find((outer) => holds(outer, day));
  const first = sheet ? page.runs.findIndex(({ item }, at, runs) => holds(sheet, item) && textOf(item) === '1' && runs[at + 1] && textOf(runs[at + 1].item) === '2') : -1;
  return first >= 0 && !holds(day, page.runs[first + Number(textOf(day)) - 1]?.item ?? page.items[0]);
}
