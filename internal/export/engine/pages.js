// Moves between pages and tabs, and takes the browser's dialogs.

import { action, begin } from './act.js';
import { rest } from './look.js';
import { call, refresh, run } from './run.js';
import { GRACE, persist, settleTo, sleep, TO_ACT, TO_DOUBT } from './wait.js';

/** Makes an action on the browser itself. @type {(perform: (...args: any[]) => Promise<unknown>) => (...args: any[]) => Promise<void>} */
const onBrowser = (perform) => action(async (...args) => {
  await rest(TO_ACT);
  await begin();
  await perform(...args);
});

/** The site's first page may well answer 401 or 404, as a log-in page does. */
async function openSite() {
  await run.host.goto(run.site);
  run.settled = 0;
  await settleTo(TO_ACT);
  if (run.page.status >= 500) throw new Error(`The site answered ${run.page.status}`);
}

const visit = onBrowser((url) => run.host.goto(new URL(url, run.site).href));

/** @param {number} least */
function needTabs(least) {
  if (run.tabs < least) throw new Error('No other browser tab is open');
}

/** Whether the dialog came, for which an answer was ready. */
async function wasAsked() {
  const next = () => run.acted.dialogs.find(({ answered, taken }) => answered && !taken);
  const asked = await persist(GRACE, () => refresh().then(next));
  if (!asked) await run.host.forgetAnswers();
  Object.assign(next() ?? {}, { taken: true });
  run.settled = 0;
  return asked;
}

async function wait(milliseconds = 0) {
  await sleep(milliseconds);
  run.settled = 0;
  await rest(TO_DOUBT);
}

export const PAGE_VERBS = {
  visit: (/** @type {string} */ url) => (url || run.page.url !== 'about:blank' ? visit(url) : openSite()),
  reload: onBrowser(() => run.host.traverse('reload')),
  goBack: onBrowser(() => run.host.traverse('goBack')),
  goForward: onBrowser(() => run.host.traverse('goForward')),
  resize: onBrowser((width, height) => run.host.resize(width, height).then(() => call(0, 'nextPaint'))),
  /** Counts from 1, and -1 is the newest. */
  switchTab: onBrowser(async (number) => {
    needTabs(number === 1 ? 1 : Math.max(2, number));
    await run.host.switchTab(number > 0 ? number - 1 : number);
  }),
  closeTab: onBrowser(async () => {
    needTabs(2);
    await run.host.closeTab();
  }),
  openPrivateWindow: onBrowser(() => run.host.openWindow().then(() => run.host.goto(run.page.url))),
  wait, settle: () => wait(), wasAsked,
  async expectAnswered() {
    if (!await wasAsked()) throw new Error('The browser showed no dialog');
  },
  allowErrorPage: () => void (run.errorPageAllowed = true),
  tolerate: (/** @type {boolean} */ refusals) => void (run.lenient = refusals),
};
