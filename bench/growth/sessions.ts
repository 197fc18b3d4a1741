import { setTimeout as sleep } from 'node:timers/promises';
import { expectText } from '../checks.ts';
import { draftSaved, FORM_PAGE, SAVE_DRAFT } from '../claim-form.ts';
import { headOf, tabwardenRef } from '../drivers/tabwarden.ts';
import { memoryOfTree } from '../memory.ts';
import { figure } from '../publish.ts';
import { median } from '../timing.ts';
import { STARTING_MS } from '../works.ts';
import type { GrowthTable } from './growth-table.ts';

/** Each page has its own copy of Tabwarden's script to warm up, so this many clicks are made in each session. */
const WARM_UP_CLICKS = 10;
const COUNTED_MS = 4000;

interface Span {
  start: number;
  end: number;
}

/** The share of a call's time that falls inside `window`. */
function shareIn(window: Span, { start, end }: Span): number {
  return Math.max(0, Math.min(end, window.end) - Math.max(start, window.start)) / (end - start);
}

export const sessions: GrowthTable = {
  id: 'sessions',
  head: ['Sessions', 'Memory, MiB', 'Calls a second', 'Median call, ms'],
  sizes: [1, 5, 20],

  async measure({ server }, count, { site }) {
    const buttons: object[] = [];
    while (buttons.length < count) {
      const url = site.urlOf(FORM_PAGE.name);
      const page = await server.call('browser', { action: 'navigate', url, session: 'new' });
      buttons.push({ session: headOf(page).session, ref: tabwardenRef(page, 'button', SAVE_DRAFT) });
    }
    await sleep(STARTING_MS);

    const calls: Span[] = [];
    const window: Span = { start: Number.POSITIVE_INFINITY, end: Number.POSITIVE_INFINITY };
    let warm = 0;
    const past = new Set<object>();
    // All go on until the last has passed the window's end, so that its call too runs under the full load.
    const keepClicking = async (button: object): Promise<void> => {
      for (let clicks = 1; past.size < count; clicks++) {
        const start = performance.now();
        expectText(await server.call('browser', { action: 'click', ...button }), draftSaved(clicks));
        const end = performance.now();
        calls.push({ start, end });
        if (clicks === WARM_UP_CLICKS && ++warm === count)
          Object.assign(window, { start: end, end: end + COUNTED_MS });
        if (end >= window.end) past.add(button);
      }
    };
    await Promise.all(buttons.map(keepClicking));

    const done = calls.reduce((sum, call) => sum + shareIn(window, call), 0);
    const times = calls.filter((call) => shareIn(window, call) > 0).map(({ start, end }) => end - start);
    return [await memoryOfTree(server.pid), (done / COUNTED_MS) * 1000, median(times)];
  },

  verdict(medians) {
    const [few = Number.NaN, many = Number.NaN] = [5, 20].map((count) => medians.get(count)?.[1]);
    return (
      `20 sessions do ${figure((many / few) * 100)}% of the calls a second that 5 do. ` +
      `The target, at least as many, is ${many >= few ? 'met' : '**not met**'}.`
    );
  },
};
