// Turns the page's answers into verdicts.

import { holdsText, tidy } from '../../step/page/words.js';
import { hasMoved, isUnreachable, leaveChecks } from './act.js';
import { dialogInView, FACTS, holdsWords } from './facts.js';
import { find, loadMore, look, queryOf, rest, survey } from './look.js';
import { call, refresh, run, say } from './run.js';
import { GRACE, persist, TO_ACT, TO_CHECK, TO_DOUBT } from './wait.js';

/** @typedef {ReturnType<typeof checkOf>} Check */
/** @typedef {(Target | null)} About null for the page */

/** The checks that have a verdict even though nothing is found. */
const JUDGE_ABSENCE = ['Visible', 'Appears', 'OnPage', 'Says', 'DialogSays', 'Count', 'AtLeast', 'AtMost', 'Only'];

/**
 * @param {About} subject
 * @param {string} claim one of SETTINGS.claims, which "not: " turns round
 * @param {(Target | string | number)[]} args
 */
function checkOf(subject, claim, args) {
  const word = SETTINGS.claims[claim.replace(/^not: /, '')];
  if (!word) throw new Error(`"${claim}" is no claim; use one of: ${Object.keys(SETTINGS.claims).join(', ')}`);
  const query = queryOf(word === 'Gone' ? 'Visible' : word, ...subject ? [subject] : [], ...args);
  const says = [subject ? say(subject) : 'the page', claim, ...args.map((arg) => (typeof arg === 'object' ? say(arg) : arg))].join(' ');
  return { query, key: JSON.stringify(query), says, negated: claim.startsWith('not: ') !== (word === 'Gone'), mindsPassing: word !== 'Gone' };
}

/** @type {(check: Check, patience: number) => Promise<Finding>} */
async function answerTo(check, patience) {
  const { query } = check;
  await rest(patience);
  if (FACTS[query.word]) return { ...FACTS[query.word](query.values[0]), frame: 0 };
  const now = await look(query, patience >= TO_DOUBT);
  if (now.holds || !check.mindsPassing) return now;
  await refresh();
  return { ...glimpseOf(check) ?? now, frame: now.frame };
}

/** The text that a check looks for, if it asks no more than that. @param {Query} query */
const plainText = ({ word, targets: [target] }) => (word === 'Visible' && target.kind === 'Text' && Object.keys(target).length === 2 ? tidy(target.name).trim() : '');

/** What came and went since the last action, or was said by a dialog. @type {(check: Check) => Answer | undefined} */
function glimpseOf({ query, key, negated }) {
  const [{ textBefore, newLines, passing }, [target]] = [run.acted, query.targets];
  // Only text may pass by. A row or a dialog that is gone again is not there.
  if (passing.has(key) && (negated || ['Text', 'Message', 'Heading', 'Label', 'Region'].includes(target.kind))) return passing.get(key);
  const text = plainText(query);
  if (text && !holdsText(textBefore, text) && newLines.some((lines) => holdsText(lines, text))) return { found: true, holds: true, seen: 'it came and went' };
  const said = query.word === 'Visible' && (target.in?.kind ?? 'Dialog') === 'Dialog' && { Text: target.name, Message: target.with?.[0] }[target.kind];
  const dialog = dialogInView();
  return said && dialog && holdsWords(dialog.message, said) ? { found: true, holds: true, seen: dialog.message } : undefined;
}

/** @type {(check: Check, found: Finding) => boolean} */
const isTrue = ({ query, negated }, { found, holds, doubt }) => !doubt && !!holds !== negated && (found || JUDGE_ABSENCE.includes(query.word));

/** Why finding nothing is no evidence, or "". @type {(check: Check, found: Finding) => string} */
function distrust({ key }, { found, blank, scopeMissing }) {
  if (found) return '';
  if (blank || run.page.status >= 500 || isUnreachable()) return 'a blank or broken page';
  return scopeMissing && !run.seen.has(key) ? 'nothing to look in' : '';
}

/** Whether the last action plainly brought something about, so that more waiting could only see it go again. @type {(check: Check, found: Finding) => Promise<boolean>} */
async function isNews({ query, negated }, { found, frame, handle }) {
  if (negated || !found || /^No|Unchanged/.test(query.word)) return false;
  if (query.word.startsWith('URL')) return run.page.url !== run.acted.url;
  const text = plainText(query);
  return hasMoved() || (text ? !holdsText(run.acted.textBefore, text) : !!handle && call(frame, 'cameAnew', handle));
}

/** What a person tries between two looks. @type {(check: Check, found: Finding, tries: number) => Promise<void>} */
async function nudge({ query, negated }, { found }, tries) {
  if (tries === 0 && query.values[0] !== 'focused') await call(run.acted.frame, 'leaveField');
  else if (tries <= 3 && !found && !negated) await loadMore();
}

/** @type {(check: Check, quietFor: number) => Promise<void>} */
async function expectWithin(check, quietFor) {
  let found = await answerTo(check, TO_CHECK);
  const isGood = () => isTrue(check, found) && !distrust(check, found);
  if (!isGood() || !await isNews(check, found)) {
    await persist(quietFor, async (tries) => {
      found = await answerTo(check, TO_DOUBT);
      return isGood() || nudge(check, found, tries);
    });
  }
  if (!isGood()) throw new Error(`Expected: ${check.says}\nSeen: ${(found.doubt || distrust(check, found) || found.seen || 'nothing like it').slice(0, 300)}`);
  run.checked = true;
  if (check.negated) return;
  // What a check has seen may go again without having been unwanted.
  run.seen.add(check.key);
  run.acted.passing.delete(check.key);
  delete run.acted.awaited[check.key];
  run.acted.textBefore += `${plainText(check.query)}\n`;
}

/** @type {(subject: About, claim: string, ...args: any[]) => Promise<void>} */
const expectThat = (subject, claim, ...args) => expectWithin(checkOf(subject, claim, args), GRACE);

/** @type {Record<string, (...args: any[]) => unknown>} */
export const CHECK_VERBS = {
  expectThat,
  expectEventually: (subject, claim, ...args) => expectWithin(checkOf(subject, claim, args), SETTINGS.timeout),
  expectVisible: (target) => expectThat(target, 'is visible'),
  expectHidden: (target) => expectThat(target, 'is gone'),
  expectText: (_, name) => expectThat({ kind: 'Text', name }, 'is visible'),
  expectNoText: (_, name) => expectThat({ kind: 'Text', name }, 'not: is visible'),
  watchFor(subject, claim = 'is visible', ...args) {
    const { key, query } = checkOf(subject, claim, args);
    leaveChecks();
    run.watched.set(key, query);
  },
  async holds(subject, claim, ...args) {
    const check = checkOf(subject, claim, args);
    const found = await answerTo(check, TO_DOUBT);
    if (found.doubt) throw new Error(`There is no telling whether ${check.says}: ${found.doubt}`);
    return isTrue(check, found);
  },
  isThere: async (target) => (await survey(queryOf('Locate', target), TO_ACT)).found || (await survey(queryOf('Locate', target), TO_DOUBT)).found,
  read: async (target) => (await find(target, 'Read')).seen,
};
