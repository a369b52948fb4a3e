// Finds alerts, toasts and notes, and reads their tone.
import { colourOf } from './colours.js';
import { topDialog } from './dialogs.js';
import { isFresh } from './history.js';
import { seeable } from './reach.js';
import { hinted, isControl, isField, roleOf } from './roles.js';
import { closest, itemsIn, linesOf, memo, page, spotOf, textOf } from './scan.js';
import { DENIAL, fold, hasWords, singular, stemOf, wordsOf } from './words.js';


const NOTICE = /\b(toast|snackbar|alert|flash|notification|notice|messagelist|growl)( (message|body|content|root))?$/;
const NOTE = /\b(message|msg|banner|callout|feedback|error(s|list|note)?|warning|success|danger)$/;

/** For each tone: how markup names it, its colours, and words that give it away. */
const TONES = [
  { tone: 'error', markup: /\b(error(s|list|note)?|danger|invalid|destructive|failure|critical)\b/, colours: ['red'], words: /\b(error|failed|failure|invalid|incorrect|wrong|denied|refused|declined|required|unable|cannot|could ?n[o']t|not found)\b/ },
  { tone: 'warning', markup: /\b(warn|warning|caution)\b/, colours: ['yellow', 'orange'], words: /\b(warning|caution|deprecated)\b/ },
  { tone: 'success', markup: /\b(success|positive|ok)\b/, colours: ['green'], words: /\b(success(ful(ly)?)?|saved|created|added|updated|deleted|removed|sent|done|complete|thanks?)\b/ },
];

/** Words that report the same outcome. */
const OUTCOMES = [['saved', 'changed', 'updated', 'modified'], ['added', 'created'], ['deleted', 'removed'], ['successfully', 'successful', 'success']];
const PROMISE = /\b(will|would|when|once|if|until)\b/i;
const FILLERS = new Set(['the', 'a', 'an', 'it', 'is', 'was', 'are', 'were', 'has', 'have', 'been', 'be', 'that', 'this', 'you', 'your', 'my', 'our', 're', 'really', 'now']);

/** @param {Item} item */
const isNotice = (item) => item.to - item.from < 600 && item.el !== document.body
  && (['alert', 'status'].includes(roleOf(item)) || hinted(item, NOTICE));

/**
 * Whether an element is in a toast or an alert, which tells of the page's content without being part of it.
 * @param {Item} item
 */
export const inMessage = (item) => !!closest(item, isNotice, 6) || !!closest(item, (outer) => hinted(outer, /\b(feedback|error(s|list)?)$/) && roleOf(outer) !== 'row' && linesOf(outer).length < 4, 1);

/**
 * A badge or a cell is coloured as messages are, and is none.
 * @param {Item} item
 */
const isDatum = (item) => hinted(item, /\b(badge|chip|tag|pill|label)\b/) || (wordsOf(textOf(item)).length < 4 && !!closest(item, (outer) => roleOf(outer) === 'cell', 2));

/** @param {Item} item */
function readsAsError(item) {
  const [worded, fresh] = [TONES[0].words.test(fold(textOf(item))), isFresh(item, false)];
  const sentence = (textOf(item).match(/\p{L}{2,}/gu)?.length ?? 0) > 2;
  const byWrongField = () => !!closest(item, (outer) => outer.to - outer.from < 300 && outer.el.querySelector('[aria-invalid=true]'), 2);
  return (worded && fresh) || ((worded || (sentence && (fresh || byWrongField()))) && colourOf(item).includes('red'));
}

/** @param {Item} item */
const readsAsSuccess = (item) => /\bsuccessfully\b/i.test(textOf(item)) && isFresh(item) && !DENIAL.test(textOf(item)) && colourOf(item).includes('green');

/** The messages on the page, and new lines of text that read as one. */
const messages = () => memo('messages', () => {
  const worded = page.items.filter((item) => item.shown && item.to > item.from && item.to - item.from < 600 && item.el !== document.body);
  const marked = worded.filter((item) => (isNotice(item) || (hinted(item, NOTE) && !isDatum(item)) || item.el.ariaLive === 'polite' || item.el.ariaLive === 'assertive')
    && !closest(item, isControl, 2) && item.el.localName !== 'label' && !itemsIn(item).some(isField));
  // A tray of toasts is not itself one.
  const single = marked.filter((item, index) => !(marked[index + 1]?.first <= item.last));
  const plain = page.runs.map((run) => run.item).filter((item) => item.to - item.from < 200 && (readsAsError(item) || readsAsSuccess(item))
    && !closest(item, (outer) => isControl(outer) || roleOf(outer) === 'row' || single.includes(outer)));
  return [...single, ...new Set(plain)].filter((item) => hasWords(textOf(item)) && seeable(item));
});

/** @param {Item} item */
export function toneOf(item) {
  const text = fold(textOf(item));
  const colours = colourOf(item);
  if (closest(item, (outer) => outer.to - outer.from < 600 && hinted(outer, /\binfo$/), 2)) return '';
  const found = TONES.find(({ markup }) => closest(item, (outer) => outer.to - outer.from < 600 && (hinted(outer, markup) || markup.test(outer.el.getAttribute('data-type') ?? '')), 3))
    ?? TONES.find(({ tone, words }) => words.test(text) && (tone !== 'success' || !(DENIAL.test(text) || colours.includes('red'))))
    ?? TONES.find((tone) => tone.colours.some((colour) => colours.includes(colour)));
  return found?.tone ?? (roleOf(item) === 'alert' && DENIAL.test(text) ? 'error' : '');
}

/**
 * @param {string} tone
 * @returns {Spot[]}
 */
export function findMessages(tone) {
  // A short dialog that only tells or asks is a message too, but never one of success.
  const prompts = ['', 'warning'].includes(tone) ? topDialog().filter((dialog) => dialog.to - dialog.from < 300 && isFresh(dialog, false) && !itemsIn(dialog).some(isField)) : [];
  return [...messages().filter((item) => !tone || toneOf(item) === tone), ...prompts].map((item) => spotOf(item));
}

/**
 * Whether one sentence of a text has each telling word of a claim, and denies it no more than the claim does.
 * @param {string} text
 * @param {string} claim
 * @param {boolean} [asking] whether a question will do
 */
export function saysThat(text, claim, asking) {
  const wanted = wordsOf(claim.replace(/^there (is|are) (?=no )/i, '')).filter((word) => !FILLERS.has(word));
  // "Error: the name is taken" does say that it is, but "Error: saved" is no success.
  const denial = OUTCOMES.flat().some((word) => wanted.includes(word)) ? /\b(no|failed|error)\b/i : /\b(no|failed|error(?!:))\b/i;
  const denies = (/** @type {string} */ sentence) => DENIAL.test(fold(sentence)) || denial.test(sentence);
  return wanted.length > 0 && text.split(/(?<=[.!?])\s+|\n/).some((sentence) => {
    // "Deleting" and "delete" are not "deleted", unless the sentence is about what will be or says that it succeeded.
    const tenseless = PROMISE.test(sentence) || sentence.trim().endsWith('?');
    const words = wordsOf(sentence).map(singular);
    const stems = words.filter((word) => tenseless || (word.endsWith('ion') && /\bsuccess/i.test(sentence))).map(stemOf);
    const says = (/** @type {string} */ word) => (OUTCOMES.find((group) => group.includes(word)) ?? [word]).some((form) => words.includes(singular(form)) || stems.includes(stemOf(form)));
    return wanted.every(says) && PROMISE.test(sentence) === PROMISE.test(claim) && denies(sentence) === denies(claim) && (asking || !sentence.trim().endsWith('?'));
  });
}
