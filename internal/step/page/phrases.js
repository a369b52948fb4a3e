// Lists what the page shows as a whole, which tells the reader where a name starts and ends.

import { namesOf } from './names.js';
import { controls, fields } from './roles.js';
import { page, scan, textOf } from './scan.js';
import { bareName } from './words.js';

const MOST_PHRASES = 1500;

/** From this many elements on, a scan costs more than fresh names are worth. */
const LARGE_PAGE = 8000;

/** @param {boolean} afresh whether the page may have changed since its last scan */
export function phrases(afresh) {
  if (!page || (afresh && page.items.length < LARGE_PAGE)) scan();
  const named = page.items.length >= LARGE_PAGE ? [] : [...fields().slice(0, MOST_PHRASES / 10), ...controls().slice(0, MOST_PHRASES / 3)].flatMap((item) => namesOf(item).map((name) => name.text));
  const options = [...document.querySelectorAll('option')].slice(0, MOST_PHRASES / 10).map((option) => option.label);
  const texts = [...page.text.split('\n', MOST_PHRASES), ...page.runs.slice(0, MOST_PHRASES).map((run) => run.item).filter((item) => item.to - item.from < 160).map(textOf), ...named, ...options];
  return [...new Set([...new Set(texts)].filter((text) => text.length < 160).flatMap((text) => [text, bareName(text), ...text.split(/: | [-|·•] /)]))];
}
