import { setTimeout as sleep } from 'node:timers/promises';
import { chromium, type Page } from 'playwright-core';
import { expectText } from '../checks.ts';
import { draftSaved, FORM_PAGE, SAVE_DRAFT } from '../claim-form.ts';
import { tabwardenRef } from '../drivers/tabwarden.ts';
import { figure } from '../publish.ts';
import { median, timed } from '../timing.ts';
import { type Running, STARTING_MS } from '../works.ts';
import { catalogueName, SIZES } from './catalogue.ts';
import type { GrowthTable } from './growth-table.ts';

const WARM_UP = 3;
const COUNTED = 12;
const PAUSE_MS = 100;
const FRAME_MS = 1000 / 60;

/** A task that is posted from an animation frame runs once that frame's layout and paint are done. */
const STATUS_AFTER_A_FRAME = `new Promise((resolve) => requestAnimationFrame(() =>
  scheduler.postTask(() => resolve(outcome.textContent), { priority: 'user-blocking' })))`;

type Click = () => Promise<string>;

async function tabwardenClick({ driver, server }: Running, url: string): Promise<Click> {
  const ref = tabwardenRef(await driver.open(url), 'button', SAVE_DRAFT);
  return () => server.call('browser', { action: 'click', ref });
}

/** The least that a click can be: press, release and one frame, at a point that is already known. */
async function rawClick(page: Page, url: string): Promise<Click> {
  await page.goto(url);
  const box = await page.locator('#draft').boundingBox();
  if (!box) throw new Error(`${url} shows no button.`);
  const mouse = {
    x: box.x + box.width / 2,
    y: box.y + box.height / 2,
    button: 'left',
    clickCount: 1,
  } as const;
  const cdp = await page.context().newCDPSession(page);
  return async () => {
    await cdp.send('Input.dispatchMouseEvent', { type: 'mousePressed', ...mouse });
    await cdp.send('Input.dispatchMouseEvent', { type: 'mouseReleased', ...mouse });
    const { result } = await cdp.send('Runtime.evaluate', {
      expression: STATUS_AFTER_A_FRAME,
      awaitPromise: true,
    });
    return String(result.value);
  };
}

/** The time of each click. The pauses differ, so that the clicks fall on every part of a frame. */
async function timesOf(click: Click): Promise<number[]> {
  const times: number[] = [];
  for (let count = 1; count <= WARM_UP + COUNTED; count++) {
    await sleep(PAUSE_MS + (FRAME_MS * count) / COUNTED);
    const [ms, reply] = await timed(click);
    expectText(reply, draftSaved(count));
    times.push(ms);
  }
  return times;
}

export const clicking: GrowthTable = {
  id: 'clicking',
  head: ['Elements', 'First click, ms', 'Later clicks, ms', 'Raw click and a frame, ms', 'Difference, ms'],
  sizes: SIZES,

  async measure(running, size, { site, executablePath }) {
    const url = site.urlOf(catalogueName(size));
    // Clicks on another page come first, so that the first click shows the page's cost and not a new server's.
    await timesOf(await tabwardenClick(running, site.urlOf(FORM_PAGE.name)));
    const times = await timesOf(await tabwardenClick(running, url));
    await running.driver.open(site.urlOf(FORM_PAGE.name));

    const browser = await chromium.launch({ executablePath });
    try {
      const click = await rawClick(await browser.newPage(), url);
      await sleep(STARTING_MS);
      const rawMs = median((await timesOf(click)).slice(WARM_UP));
      const laterMs = median(times.slice(WARM_UP));
      return [times[0] as number, laterMs, rawMs, laterMs - rawMs];
    } finally {
      await browser.close();
    }
  },

  verdict(medians) {
    const [small = Number.NaN, middle = Number.NaN, large = Number.NaN] = SIZES.map((size) =>
      medians.get(size)?.at(-1),
    );
    const verdict =
      `The difference is ${figure(large, 'ms')} at 100,000 elements and ${figure(small, 'ms')} at 1,000. ` +
      `The target, at most twice as much, is ${large <= 2 * small ? 'met' : '**not met**'}.`;
    // The two ends alone could hide a cost that grows with the page up to some limit.
    return middle <= 2 * small ? verdict : `${verdict} At 10,000 elements it is **more than twice** as much.`;
  },
};
