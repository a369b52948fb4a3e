// Turns the element that a step found into the target that its spec keeps.
import { ownerOf } from './controls.js';
import { dialogs, titlesOf } from './dialogs.js';
import { readingsOf, withPageName } from './find.js';
import { iconName } from './icons.js';
import { mainName, namesOf, neat } from './names.js';
import { effectOf, pick } from './pick.js';
import { PURPOSES } from './purposes.js';
import { isClickable, isField, isHeading, kindOf, roleOf, testIdOf } from './roles.js';
import { rowAround } from './rows.js';
import { closest, holds, linesOf, page, spotOf, textOf } from './scan.js';
import { bareName } from './words.js';


/**
 * The target to store for what a reading found. It says what the step said,
 * with the element's real kind and name.
 * @param {Located} located
 * @returns {Target | null} null when the element cannot be told from others
 */
export function describe({ target, spots: [spot] }) {
  if (target.kind in PURPOSES) return describePurpose(spot.item, target);
  const said = withPageName(target, spot);
  const kinds = ['Control', 'Way', 'Label', 'Field', 'Tab'].includes(said.kind) ? [kindOf(said.kind === 'Field' ? spot.item : ownerOf(spot.item))] : [];
  const icon = said.kind === 'Control' && !mainName(spot.item) ? [{ ...said, kind: 'Icon' }] : [];
  const stored = [...kinds.map((kind) => ({ ...said, kind })), ...icon, said].find((candidate) => singlesOut(candidate, spot.item));
  return stored ? apartFromNamesakes(stored, spot.item) : target;
}

/**
 * The target for what was found by its purpose. A field that has no name is known by the value that the step gave.
 * @param {Item} item
 * @param {Target} target
 */
export const describePurpose = (item, target) => describeItem(item, target.in) ?? (target.in?.kind === 'Region' ? describeItem(item) : null) ?? (target.with && isField(item) ? { ...target, kind: 'Field' } : null);

/**
 * Where only its kind or its place in front tells a control from another of the same name, its target
 * gets a scope too. Otherwise that other one would take the click once this one was removed.
 * @param {Target} target
 * @param {Item} item
 */
function apartFromNamesakes(target, item) {
  if (target.in || target.nth || target.at || !target.name || !isClickable(ownerOf(item))) return target;
  const owner = ownerOf(item);
  const namesakes = (/** @type {Target | undefined} */ scope) => readingsOf({ kind: 'Control', name: target.name, in: scope })[0].spots
    .filter((spot) => spot.item.shown && !holds(owner, spot) && !holds(spot, owner) && !(effectOf(spot) && effectOf(spot) === effectOf(spotOf(owner))));
  if (!namesakes(undefined).length) return target;
  const lasting = (/** @type {Target} */ scope) => Number(!['Dialog', 'Region'].includes(scope.kind));
  const scope = scopesAround(item).sort((a, b) => lasting(a) - lasting(b)).find((around) => !namesakes(around).length && singlesOut({ ...target, in: around }, item));
  return { ...target, in: scope };
}

/**
 * @param {Target} target
 * @param {Item} item
 */
function singlesOut(target, item) {
  const spots = pick(target)?.spots ?? [];
  return spots.length === 1 && (spots[0].item === item || (holds(item, spots[0]) && ownerOf(spots[0].item) === ownerOf(item)));
}

/**
 * Describes an element from nothing: by name, then within a scope, and by markup only as a last resort.
 * @param {Item} item
 * @param {Target} [given] a scope that the step named
 * @returns {Target | null}
 */
export function describeItem(item, given) {
  const scopes = given ? [given] : [undefined, ...scopesAround(item)];
  const scoped = (/** @type {Target[]} */ targets) => scopes.flatMap((scope) => targets.map((target) => ({ ...target, in: scope })));
  const unnamed = isField(item) || roleOf(item) === 'button' ? [{ kind: kindOf(item), name: '' }] : [];
  return [...scoped(byName(item)), ...scoped(byMarkup(item).slice(0, 1).filter(({ kind }) => kind === 'TestID')), ...scoped(unnamed), ...scoped(byMarkup(item))]
    .find((candidate) => singlesOut(candidate, item)) ?? null;
}

/**
 * @param {Item} item
 * @returns {Target[]}
 */
function byName(item) {
  // A caption that is bare text is a guess, so a placeholder is the safer name.
  const prompt = namesOf(item)[0]?.weak ? bareName(neat(item.el.getAttribute('placeholder'))) : '';
  const names = [prompt, mainName(item), ...namesOf(item).map((name) => bareName(name.text)), bareName(linesOf(item)[0] ?? '')].filter((name) => /[\p{L}\p{N}]/u.test(name) && name.length <= 80);
  const icon = isField(item) ? '' : iconName(item);
  return [...[...new Set(names)].map((name) => ({ kind: kindOf(item), name })), ...(icon ? [{ kind: 'Icon', name: icon }] : [])];
}

/** @param {string | null} name */
const isStable = (name) => !!name && /^[a-z][\w-]*$/i.test(name) && !/\d{2}|[-_]\d|\d[a-z]|^(css|sc|jsx|ember|mui|radix)-?/i.test(name);

/**
 * @param {Item} item
 * @returns {Target[]}
 */
function byMarkup({ el }) {
  const selectors = [
    ...['name', 'type'].map((key) => (el.matches('input, select, textarea') && isStable(el.getAttribute(key)) ? `${el.localName}[${key}=${el.getAttribute(key)}]` : '')),
    isStable(el.getAttribute('id')) ? `#${el.getAttribute('id')}` : '',
    ...[...el.classList].filter((name) => isStable(name) && /^[a-z]{3,}([-_]+[a-z]{2,})*$/.test(name)).map((name) => `${el.localName}.${name}`),
  ];
  return [...(testIdOf(el) ? [{ kind: 'TestID', name: testIdOf(el) }] : []), ...selectors.filter(Boolean).map((name) => ({ kind: 'CSS', name }))];
}

/**
 * The scopes that a person might name for an element, the closest first.
 * @param {Item} item
 * @returns {Target[]}
 */
export function scopesAround(item) {
  const row = rowAround(item);
  const own = textOf(item);
  const rowNames = row && row !== item ? linesOf(row).filter((line) => line !== own && line.length <= 60).slice(0, 3).sort((a, b) => Number(/^\W*\d/.test(a)) - Number(/^\W*\d/.test(b))) : [];
  const headings = page.items.filter((other) => other.first < item.first && other.shown && other.to > other.from && isHeading(other)).slice(-2).reverse();
  const dialog = dialogs().find((outer) => holds(outer, item));
  /** @type {Record<string, string>} */
  const regions = { header: 'header', footer: 'footer', nav: 'navigation', aside: 'sidebar', form: 'form', table: 'table', main: 'content' };
  const sections = headings.map((heading) => ({ kind: 'Section', name: bareName(textOf(heading)) }));
  const rows = rowNames.map((name) => ({ kind: 'Row', name }));
  return [
    ...(row && ['row', 'listitem'].includes(roleOf(row)) ? [...rows, ...sections] : [...sections, ...rows]),
    ...(dialog ? [{ kind: 'Dialog', name: '' }, { kind: 'Dialog', name: bareName(titlesOf(dialog)[0] ?? '') }] : []),
    ...Object.entries(regions).filter(([tag]) => closest(item, (outer) => outer.el.localName === tag)).map(([, name]) => ({ kind: 'Region', name })),
  ];
}
