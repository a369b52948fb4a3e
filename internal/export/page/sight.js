// Reads a page as a person sees it.

import { bareName, hasWords, RANK, rankName } from '../../step/page/words.js';
import { channelsOf, colourName, neat, spaceOut } from './borrowed.js';
/** @import { El, Match } from './types.js' */

export const FIELD = 'input:not([type=hidden], [type=submit], [type=button], [type=reset], [type=image]), select, textarea, [contenteditable]:not([contenteditable=false]), '
  + '[role=textbox], [role=searchbox], [role=spinbutton], [role=combobox], [role=slider], [aria-haspopup=listbox], [role=checkbox], [role=switch], [role=radio]';
export const BOX = '[type=checkbox], [type=radio], [role=checkbox], [role=switch], [role=radio]';
export const BUTTON = 'button, summary, input:is([type=submit], [type=button], [type=reset], [type=image]), [role=button]';
export const OPTION = '[role=option], select:is([multiple], [size]) option';
export const CONTROL = `${BUTTON}, ${BOX}, a[href], [role=link], [role=tab], [role^=menuitem], ${OPTION}, [role=treeitem]`;
export const HEADING = 'h1, h2, h3, h4, h5, h6, [role=heading]';
export const CHROME = 'nav, [role=navigation], [role=banner], :is(header, footer):not(main *, article *, section *)';

/** Holds for one call from the test. @type {Map<string, Map<unknown, any>>} */
export const cache = new Map();
/** @type {<T>(name: string, work: (el: El) => T) => (el: El) => T} */
export const cached = (name, work) => (el) => {
  const known = cache.get(name) ?? new Map();
  cache.set(name, known);
  if (!known.has(el)) known.set(el, work(el));
  return known.get(el);
};

export const body = () => /** @type {El} */ (document.body ?? document.documentElement);
/** @type {(el: El) => El | undefined} */
export const parentOf = (el) => /** @type {any} */ (el.assignedSlot ?? el.parentElement ?? /** @type {any} */ (el.getRootNode()).host);
/** @type {(el: El) => any[]} */
const nodesOf = (el) => (el.localName === 'slot' ? el.assignedNodes({ flatten: true }) : [...(el.shadowRoot ?? el).childNodes]);
/** @type {(el: El) => El[]} */
export const childrenOf = (el) => nodesOf(el).filter((node) => node instanceof Element && styleOf(/** @type {El} */ (node)).display !== 'none');
/** @type {(el: El) => El[]} */
export const tree = cached('tree', (el) => [el, ...childrenOf(el).flatMap(tree)]);
/** @type {(root: El, selector: string) => El[]} */
export const all = (root, selector) => tree(root).filter((el) => el.matches(selector));
/** @type {(el: El | undefined) => El[]} */
export const upFrom = (el) => (el && el !== document.body && el !== document.documentElement ? [el, ...upFrom(parentOf(el))] : []);
/** @type {(outer: El, inner: El) => boolean} */
export const contains = (outer, inner) => outer === body() || upFrom(inner).includes(outer);
/** @type {(els: El[]) => El[]} */
export const outermost = (els) => els.filter((el) => !upFrom(parentOf(el)).some((outer) => els.includes(outer)));
/** @type {(els: El[]) => El[]} */
export const innermost = (els) => {
  const outers = new Set(els.flatMap((el) => upFrom(parentOf(el))));
  return els.filter((el) => !outers.has(el));
};
/** @type {<T>(...choices: T[][]) => T[]} */
export const firstOf = (...choices) => choices.find((choice) => choice.length) ?? [];
export const styleOf = cached('style', (el) => getComputedStyle(el));
export const boxOf = cached('box', (el) => el.getBoundingClientRect());
export const hintsOf = cached('hints', (el) => ['id', 'class', 'data-testid', 'data-icon'].flatMap((key) => el.getAttribute(key)?.split(/\s+/) ?? []).map(spaceOut));
/** @type {(el: El, pattern: RegExp) => boolean} */
export const hinted = (el, pattern) => hintsOf(el).some((hint) => pattern.test(hint));

/** An opaque layer over the whole window. */
const curtain = cached('curtain', () => upFrom(/** @type {El} */ (document.elementFromPoint(3, innerHeight - 3))).find((el) => styleOf(el).position === 'fixed'
  && boxOf(el).width * boxOf(el).height > 0.9 * innerWidth * innerHeight && styleOf(el).opacity === '1' && channelsOf(styleOf(el).backgroundColor)[3] > 250));

/** Whether an element is rendered, not transparent, and not parked or clipped where no scrolling brings it. @type {(el: El) => boolean} */
export const isSeen = cached('seen', (el) => {
  const [style, box, layer] = [styleOf(el), boxOf(el), curtain(body())];
  if (style.display === 'contents') return isSeen(parentOf(el) ?? body());
  if (!el.checkVisibility({ opacityProperty: true, visibilityProperty: true }) || (!box.width && !box.height && !el.children.length)) return false;
  if (layer && el !== body() && !contains(layer, el) && !contains(el, layer) && !isOnTop(el)) return false;
  let { position } = style;
  for (const outer of upFrom(el)) {
    const [{ overflowX, overflowY, clip, clipPath, position: own }, frame] = [styleOf(outer), boxOf(outer)];
    if (outer !== el && position === 'absolute' && own === 'static') continue;
    if (/^rect\((\dpx,? ?){4}/.test(clip) || /^inset\((50|100)%/.test(clipPath)) return false;
    if (/hidden|clip/.test(overflowX) && Math.min(box.right, frame.right) - Math.max(box.left, frame.left) <= 1) return false;
    if (/hidden|clip/.test(overflowY) && Math.min(box.bottom, frame.bottom) - Math.max(box.top, frame.top) <= 1) return false;
    if (/auto|scroll/.test(overflowY) && outer !== el) return isSeen(outer);
    if ((position = own) === 'fixed') return box.right > 0 && box.bottom > 0 && box.left < innerWidth && box.top < innerHeight;
  }
  return (box.right + scrollX > 0 || style.direction === 'rtl') && box.bottom + scrollY + body().scrollTop > 0 && box.left < 5000;
});

/** @type {(el: El) => boolean} */
export function isOnTop(el) {
  const { left, top, width, height } = boxOf(el);
  const hit = /** @type {Document} */ (el.getRootNode()).elementFromPoint(left + width / 2, top + height / 2);
  return !!hit && contains(el, /** @type {El} */ (hit));
}

/** @type {(el: El) => string} */
const printed = cached('text', (el) => {
  const { display, color, fontSize, backgroundClip } = styleOf(el);
  const inked = () => isSeen(el) && parseFloat(fontSize) > 1 && (!/^rgba.*, 0\)$/.test(color) || backgroundClip === 'text');
  const shut = el.matches('details:not([open])');
  const own = el.matches('select:not([multiple], [size]), textarea, iframe') ? [] : el.matches('input') && el.matches(BUTTON) ? [new Text(el.value)] : nodesOf(el);
  const text = own.map((node) => (node instanceof Element ? printed(/** @type {El} */ (node))
    : node instanceof Text && (!node.data.trim() || (!shut && inked())) ? node.data.replace(/\s+/g, ' ') : '')).join('');
  return display === 'none' ? '' : /^(inline|contents)$/.test(display) && el.localName !== 'br' ? text : display.startsWith('inline') && !el.matches(CONTROL) ? ` ${text} ` : `\n${text}\n`;
});
export const linesOf = cached('lines', (el) => printed(el).split('\n').map(neat).filter(Boolean));
/** @type {(el: El) => string} */
export const textOf = (el) => linesOf(el).join('\n');

/** @type {(el: El) => string[]} */
export const coloursOf = (el) => {
  const inner = tree(el).findLast((other) => textOf(other) === textOf(el)) ?? el;
  const behind = upFrom(inner).slice(0, 4).filter((outer) => textOf(outer).length < textOf(el).length + 40).map((outer) => colourName(styleOf(outer).backgroundColor));
  return [colourName(styleOf(inner).color), behind.find(Boolean) ?? ''];
};

/** The nearest bare text on one side of a field, short of any other field. @type {(el: El, side: 'nextSibling' | 'previousSibling', levels: number) => string[]} */
function textBeside(el, side, levels) {
  for (const outer of upFrom(el).slice(0, levels)) {
    for (let node = /** @type {any} */ (outer[side]); node; node = node[side]) {
      const inner = node instanceof Element ? tree(/** @type {El} */ (node)) : [];
      const lastField = inner.findLastIndex((other) => other.matches(FIELD) && isSeen(other));
      if (lastField >= 0) return side === 'nextSibling' ? [] : inner.slice(lastField + 1).flatMap(linesOf).slice(-1);
      const lines = node instanceof Text ? [neat(node.data)] : node instanceof Element ? linesOf(/** @type {El} */ (node)) : [];
      if (lines.some(hasWords)) return side === 'nextSibling' ? lines.slice(0, 1) : lines.slice(-2);
    }
  }
  return [];
}

/** What captions a field that has no label: the text before it, a hint under it, or the text after a checkbox. @type {(el: El) => string[]} */
const captionsOf = (el) => (el.matches(BOX) ? firstOf(textBeside(el, 'nextSibling', 5), textBeside(el, 'previousSibling', 2))
  : [...textBeside(el, 'previousSibling', 5), ...(upFrom(el).slice(1, 3).some((outer) => linesOf(outer).length === 1 && all(outer, FIELD).length === 1) ? textBeside(el, 'nextSibling', 2) : [])]);

/** What a person would call an element: its own names, then lesser ones. */
export const namesOf = cached('names', (el) => {
  const labels = [...el.labels ?? [], ...el.ariaLabelledByElements ?? []].filter((label) => !el.contains(label))
    .flatMap((label) => [textOf(label) || label.textContent, linesOf(label)[0], label.querySelector('img')?.alt]);
  const [isField, text] = [el.matches(FIELD), textOf(el)];
  const pictured = hasWords(text) || isField ? [] : [el.textContent, el.alt, ...all(el, '[alt], [aria-label], [title]').flatMap((inner) => [inner.alt, inner.ariaLabel, inner.title])];
  const own = [...labels, el.ariaLabel, ...pictured, ...(isField && !el.matches(BOX) ? [] : [text, text.replace(/\n(\d+\+?|(ctrl|cmd|alt|⌘).*)$/i, '')])].map(neat).filter(Boolean);
  const lesser = [el.title, el.dataset?.tooltip, ...(isField ? [...(labels.length ? [] : captionsOf(el)), el.placeholder, el.ariaPlaceholder, el.dataset.placeholder, el.querySelector('option[value=""]')?.textContent, text] : [])];
  return [own, lesser.map(neat).filter(Boolean)];
});

/** @type {(el: El) => string} */
export const nameOf = (el) => bareName(namesOf(el).flat()[0] ?? '').toLowerCase();
/** @type {(name: string, texts: string[], partly?: boolean) => number} */
export const rankAny = (name, texts, partly) => Math.min(...texts.map((text) => rankName(name, text, partly)));
/** @type {(els: El[], rank?: number) => Match[]} */
export const matches = (els, rank = RANK.exact) => els.map((el) => ({ el, rank }));
/** @type {(els: El[], name: string, partly?: boolean) => Match[]} */
export const byName = (els, name, partly) => (name
  ? els.map((el) => ({ el, rank: Math.min(rankAny(name, namesOf(el)[0], partly), rankAny(name, namesOf(el)[1], partly) + 0.5) })).filter(({ rank }) => rank < RANK.none)
  : matches(els));

/** @type {(a: El, b: El) => number} */
export function readingOrder(a, b) {
  const [one, other] = [boxOf(a), boxOf(b)];
  return Math.abs(one.top - other.top) < Math.min(one.height, other.height) / 2 ? one.left - other.left : one.top - other.top;
}

/** What is drawn for a checkbox that is styled away. @type {(el: El) => El} */
export const faceOf = (el) => (!el.matches(BOX) || (boxOf(el).width > 3 && (isSeen(el) || isOnTop(el))) ? el : [...el.labels ?? []].find(isSeen) ?? parentOf(el));
/** @type {(el: El) => boolean} */
export const isShown = (el) => isSeen(faceOf(el)) || (el.matches(BOX) && isOnTop(el));
