// Compares text as a person reads it.

/** How well a name fits, best first. Only equal ranks tie. */
export const RANK = { exact: 0, otherCase: 2, respelled: 4, synonym: 6, someWords: 8, hint: 10, none: Infinity };

const SYNONYMS = [
  ['login', 'signin', 'logon', 'signon'],
  ['logout', 'signout', 'logoff', 'signoff'],
  ['signup', 'register', 'createaccount', 'createanaccount'],
  ['zip', 'zipcode', 'postcode', 'postalcode'],
  ['lastname', 'surname', 'familyname'],
  ['firstname', 'givenname'],
  ['pagesize', 'perpage', 'rowsperpage', 'itemsperpage', 'resultsperpage'],
  ['licence', 'license'],
  ['colour', 'color'],
];

const CODE = /^([\p{Lu}\d#+-]{2,10}|[a-z]{2}|\S+@\S+)$/u;
const WORD = /[\p{L}\p{N}]/u;
const UNSPACED = /[\p{sc=Han}\p{sc=Hiragana}\p{sc=Katakana}\p{sc=Thai}\p{sc=Lao}\p{sc=Khmer}\p{sc=Myanmar}ー]/u;
export const DENIAL = /\b(not|never|cannot|unable to|failed to)\b|n't\b/;

/**
 * Evens out spaces, quotes and dashes. It does not trim.
 * @param {string} text
 */
export function tidy(text) {
  if (!/[^ -~]| {2}/.test(text)) return text;
  if (/[^ -~\n\t]/.test(text)) {
    text = text.normalize('NFKC').replace(/[\u200b\u200e\u200f\u2060\ufeff\u00ad\ue000-\uf8ff]|\ufe0f/gu, '')
      .replace(/[‘’‚]/g, "'").replace(/[“”„]/g, '"').replace(/[‐‑–—−]/g, '-');
  }
  return text.replace(/\s+/g, ' ');
}

/**
 * Tidies every text in what Go sent, so that it compares with the page's.
 * @template T
 * @param {T} data
 * @returns {T}
 */
export const tidied = (data) => JSON.parse(JSON.stringify(data), (_, value) => (typeof value === 'string' ? tidy(value).trim() : value));

/**
 * Lower-cases text without changing its length.
 * @param {string} text
 */
export const fold = (text) => text.replace(/İ/g, 'i').toLowerCase().replace(/\n/g, ' ');

/** @param {string} text */
export const wordsOf = (text) => fold(text).match(/[\p{L}\p{N}]+/gu) ?? /** @type {string[]} */ ([]);

/** @param {string} text */
export const hasWords = (text) => WORD.test(text);

/** @param {string} word */
export const singular = (word) => word.replace(/ies$/, 'y').replace(/(ss|x|ch|sh|tus)es$/, '$1').replace(/([^s])s$/, '$1');

/**
 * What the forms of a word share: "delet" for "deleted", "deletes" and "deletion".
 * @param {string} word
 */
export const stemOf = (word) => singular(word).replace(/(?<=\p{L}{3})(ied|ing|ed|ion|ement|ly|[ey])$/u, '').replace(/(?<=\p{L}{2})([bdglmnprt])\1$/u, '$1');

/** @param {string} text */
export const stemsOf = (text) => wordsOf(text).map(stemOf);

/**
 * Takes from a label what is no part of its name: a count or hint in
 * brackets, a required mark, a colon, an arrow.
 * @param {string} label
 */
export function bareName(label) {
  const bare = label.replace(/\s*(\([^()]*\)|\[[^[\]]*\])[\s*:]*$/, '')
    .replace(/^(?![<>≤≥~-]\W?\d)[^\p{L}\p{N}@#$€£¥/.([]+|[^\p{L}\p{N}%+#)\]-]+$/gu, '').replace(/ [+-]$/, '');
  return bare || label;
}

/**
 * Ranks a label on the page against the name that a step gives.
 * @param {string} wanted
 * @param {string} label
 * @param {boolean} [partly] whether some whole words of the label are enough
 */
export function rankName(wanted, label, partly) {
  if (!label || label.length > 300) return RANK.none;
  const [{ asked: want, squashedAsked: a }, { asked, bare, squashed: b }] = [formsOf(wanted), formsOf(label)];
  // "Export" fits "Export (all pages)" only where nothing is plainly called that.
  const hint = label !== wanted && asked !== want && /\p{L}{2}.*[)\]][\s*:]*$/u.test(label.slice(bare.length)) ? 0.25 : 0;
  if (label === wanted || bare === want || asked === want) return RANK.exact + hint;
  if (fold(label) === fold(wanted) || fold(bare) === fold(want)) return RANK.otherCase + hint;
  if (a && a === b) return RANK.respelled;
  if (SYNONYMS.some((group) => group.includes(a) && group.includes(b))) return RANK.synonym;
  if (/^(\d[\d,.]*k? \p{Lu}|[{[#]?\d+[}\]] |#\d+:? |\d+\. )/u.test(bare) && squash(bare.replace(/^\S+/, '')) === a) return RANK.synonym;
  if (/\p{L} #\d+$/u.test(bare) && squash(bare.replace(/ \S+$/, '')) === a) return RANK.synonym;
  return partly && holdsWords(bare, want) ? RANK.someWords : RANK.none;
}

/**
 * Ranks an option or a search result, whose label may set the name off from a code, a number or a path: "EUR - Euro", "Europe/Oslo".
 * @param {string} wanted
 * @param {string} label
 */
export function rankOption(wanted, label) {
  const whole = rankName(wanted, label);
  if (whole < RANK.none) return whole;
  const [, head, tail] = /^(.+?)(?: [-|·] |: | [(<])(.+?)[)>]?$/.exec(label) ?? [];
  const numbered = /^[^:]*\d[^:]*: (.+)$/.exec(label)?.[1];
  const leaf = /(?:\p{L}\/| [>»] )([^/>»]+)$/u.exec(label)?.[1];
  const parts = [numbered, leaf, /^(\d+) ?(per page|\/ ?page|rows|items|results)/.exec(label)?.[1], ...(CODE.test(head ?? '') || CODE.test(tail ?? '') ? [head, tail] : wordsOf(tail ?? '').length > 4 ? [head] : [])];
  return parts.some((part) => part && rankName(wanted, part) < RANK.none) ? RANK.someWords : RANK.none;
}

/** A page's labels repeat, and each is compared with several names. @type {Map<string, Record<string, string>>} */
const knownForms = new Map();

/** @param {string} text */
function formsOf(text) {
  let forms = knownForms.get(text);
  if (!forms) {
    const [asked, bare] = [text.replace(/(?<=[\p{L}\p{N})])\s*(:|\.+|\*)$/u, ''), bareName(text)];
    if (knownForms.size > 50000) knownForms.clear();
    knownForms.set(text, forms = { asked, bare, squashedAsked: squash(asked), squashed: squash(bare) });
  }
  return forms;
}

/** @param {string} name */
const squash = (name) => fold(name).replace(/&/g, 'and').replace(/(?<!\d)[\s_-]+(?=.)|[\s_-]+(?=\D)/g, '');

/**
 * @param {string} caption
 * @param {string} want
 */
function holdsWords(caption, want) {
  // A caption that is a key, such as "user.oldPassword", has its words run together.
  const spaced = /^\w+(\.\w+)+$/.test(caption) ? caption.replace(/([a-z])([A-Z])/g, '$1 $2') : caption;
  // "The estimate" is an estimated cost, but a label is quoted as it stands.
  const formOf = /^\p{Ll}{6,}$/u.test(want) ? (/** @type {string} */ word) => singular(word).replace(/(?<=e)d$/, '') : singular;
  const [all, some] = [spaced, want].map((text) => ` ${wordsOf(text).map(formOf).join(' ')} `);
  return some.trim() !== '' && all.includes(some) && wordsOf(caption).length <= 12;
}

/**
 * Finds each place where text holds the wanted words, whole and not denied.
 * @param {string} folded the text, as fold gives it
 * @param {string} wanted
 * @param {string} [lined] the same text with its line breaks
 * @returns {number[]}
 */
export function placesOf(folded, wanted, lined = folded) {
  const want = fold(wanted);
  const places = [];
  for (let at = want ? folded.indexOf(want) : -1; at >= 0; at = folded.indexOf(want, at + 1)) {
    const before = lined.slice(Math.max(0, at - 24), at);
    const after = lined.slice(at + want.length, at + want.length + 6);
    if (!runsInto(before, want) && !runsOn(want, after)) places.push(at);
  }
  return places;
}

/**
 * @param {string} text
 * @param {string} wanted
 */
export const holdsText = (text, wanted) => placesOf(fold(text), wanted, text).length > 0;

/**
 * Whether what stands before the words makes them others: "Un", "1", "-", "not ".
 * @param {string} before
 * @param {string} want
 */
function runsInto(before, want) {
  if (/^[$€£]?\d/.test(want) && /(^|[\s(:])-$/.test(before)) return true;
  if (!WORD.test(want[0]) || UNSPACED.test(want[0])) return false;
  if (/^\d/.test(want)) {
    if (/^\d+\.\d/.test(want) && /(^|\W)v$/i.test(before)) return false;
    if (/\d[.,:/]$/.test(before)) return true;
  } else if (/(\bnot?|\bnever|\bno longer|n't)( be| been| yet)* $/i.test(before)) {
    return true;
  }
  if (/\w[.@]\w/.test(want) && /\w[.+]$/.test(before)) return true;
  return /[\p{L}\p{N}][-_]?$/u.test(before) && !UNSPACED.test(before.slice(-1));
}

/**
 * @param {string} want
 * @param {string} after
 */
function runsOn(want, after) {
  const end = want.slice(-1);
  if ((/^\d/.test(want) && /^( per | ?\/ ?page)/.test(after)) || (/\w[.@][a-z]/.test(want) && /^\.\w/.test(after))) return true;
  if (!WORD.test(end) || UNSPACED.test(end)) return false;
  if (/\d/.test(end) && /^[.,:/]\d/.test(after)) return /\.\d+$/.test(want) || !/^\.00(?![.\d])/.test(after);
  return /^[-_]?[\p{L}\p{N}\p{M}]/u.test(after) && !UNSPACED.test(after[0]);
}

/**
 * The one number in a text, or NaN.
 * @param {string} text
 */
export function numberIn(text) {
  const found = text.match(/(?<![\p{L}\d])-?[$€£¥]?\d(?:[\d.,]*\d)?/gu);
  if (found?.length !== 1) return NaN;
  const digits = found[0].replace(/[$€£¥]/, '');
  const decimalComma = /,\d{1,2}$/.test(digits);
  const scale = 1000 ** ' kmgt'.indexOf(/\d ?([kmgt])i?b\b|\d([km])\b/i.exec(text)?.slice(1).join('').toLowerCase() ?? ' ');
  return scale * Number(decimalComma ? digits.replace(/\./g, '').replace(',', '.') : digits.replace(/,/g, ''));
}

/**
 * Whether a value on the page is the one that a step gives. A number may be
 * shown with more zeros, or with a sign of currency that the step left out.
 * @param {string} shown
 * @param {string} wanted
 */
export function sameValue(shown, wanted) {
  const [a, b] = [shown, wanted].map((text) => fold(tidy(text)).trim().replace(/(?<=\p{L})[.!]$/u, '').replace(/^[[(] ?(\p{L}[^[\]()]*?) ?[\])]$/u, '$1'));
  if (a === b || a === `v${b}` || a.replace(/^[^\p{L}\p{N}$€£¥<>≤≥~(-]+/u, '') === b) return true;
  const [unitA, unitB] = [a, b].map((text) => text.replace(/-?\d[\d.,]*|\s/g, ''));
  const unitFits = unitA === unitB || (unitB === '' && (/^([$€£¥%]|usd|eur|gbp)$/.test(unitA) || /^\(\d+\)$/.test(a)));
  return unitFits && !/^0\d/.test(a) && !/^0\d/.test(b) && numberIn(a) === numberIn(b);
}

const JOINS_BEFORE = /^(by|from|for|in|on|at|with|is|was)$/;
const JOINS_AFTER = /^(by|from|for|to|of|in|on|at|with|and|is|was|has|are|due|x\d+|v\d\S*|\d+\D\S*)$/;

/**
 * Whether some words of a line are a name by themselves: "Dune" in "Dune by
 * Herbert", but not in "Dune Messiah", "Copy of Dune" or a sentence about it.
 * @param {string} line
 * @param {number} at
 * @param {string} wanted
 */
export function isSetOff(line, at, wanted) {
  const before = line.slice(0, at).match(/(\S+) $/)?.[1] ?? '';
  const rest = line.slice(at + wanted.length);
  const after = rest.match(/^ ([\p{L}\p{N}]\S*)/u)?.[1] ?? '';
  const opens = !/[\p{L}\p{N}]$/u.test(before) || JOINS_BEFORE.test(before) || /^[#\d]/.test(wanted);
  const sentence = /[.!?]$/.test(line) && wordsOf(line).length > wordsOf(wanted).length + 2;
  return opens && (!after || JOINS_AFTER.test(after) || /^\S+@\S+\.\w+$/.test(wanted)) && !/^: \p{Lu}\S* \p{Lu}/u.test(rest) && !sentence;
}

/**
 * Whether some line of a text has the words as a name by themselves.
 * @param {string} text
 * @param {string} wanted
 */
export const namesEntry = (text, wanted) => text.split('\n').some((line) => placesOf(fold(line), wanted).some((at) => isSetOff(line, at, wanted)));

/**
 * Whether a row shows a value. One written with capitals is not a word of some
 * phrase in another case: "Paid" in "Partly paid", or "GET" in "Get a quote".
 * @param {string} text
 * @param {string} wanted
 */
export const showsValue = (text, wanted) => placesOf(fold(text), wanted, text).some((at) => {
  const [led, followed] = [/\p{L} $/u.test(text.slice(Math.max(0, at - 2), at)), /^ \p{L}/u.test(text.slice(at + wanted.length, at + wanted.length + 2))];
  if (text.startsWith(wanted, at) || !/^\p{Lu}/u.test(wanted)) return true;
  return /\p{Ll}/u.test(wanted) ? !(led && /\p{Ll}/u.test(text[at])) : !led && !followed;
});

/**
 * Whether two values are both words, both sums, both shares or both numbers. A bare number may be any of the last three.
 * @param {string} shown
 * @param {string} wanted
 */
export const isOfOneForm = (shown, wanted) => /\d/.test(shown) === /\d/.test(wanted) && [/[$€£¥]/, /%/].every((sign) => !sign.test(wanted) || sign.test(shown));
