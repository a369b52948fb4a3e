// Finds file inputs, which pages mostly hide behind a button or a drop zone.

import { namesOf, neat } from './names.js';
import { roleOf } from './roles.js';
import { closest, linesOf, page, spotOf } from './scan.js';
import { bareName, RANK, rankName } from './words.js';

/**
 * @param {string} wanted
 * @returns {Spot[]}
 */
export function findFileInputs(wanted) {
  const inputs = page.items.filter((item) => roleOf(item) === 'file' && closest(item, (outer) => outer.shown, 2));
  return inputs.map((item) => {
    const spot = spotOf(item, wanted ? RANK.none : RANK.exact, '');
    for (const name of wanted ? fileNames(item, inputs) : []) {
      const rank = rankName(wanted, name, true);
      if (rank < spot.rank) Object.assign(spot, { rank, name: bareName(name) });
    }
    return spot;
  }).filter((spot) => spot.rank < RANK.none);
}

/**
 * A file input's labels, and the lines of the small element that it has to itself.
 * @param {Item} item
 * @param {Item[]} inputs
 */
function fileNames(item, inputs) {
  const own = closest(item.parent, (outer) => outer.to > outer.from, 3);
  const shared = inputs.some((other) => other !== item && own && other.first > own.first && other.first <= own.last);
  const lines = own && !shared && linesOf(own).length <= 4 ? linesOf(own) : [];
  return [...namesOf(item).map((name) => name.text), ...lines, neat(item.el.getAttribute('name'))];
}
