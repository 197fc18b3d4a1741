import { setTimeout as sleep } from 'node:timers/promises';
import { expectText } from '../checks.ts';
import { FORM_PAGE } from '../claim-form.ts';
import { memoryOfTree } from '../memory.ts';
import { timed } from '../timing.ts';
import { STARTING_MS } from '../works.ts';
import { catalogueName, ELEMENTS_IN_A_SECTION, SIZES } from './catalogue.ts';
import type { GrowthTable } from './growth-table.ts';

export const reading: GrowthTable = {
  id: 'reading',
  head: [
    'Elements',
    'Load, ms',
    'First part, ms',
    'All parts, ms',
    'Parts',
    'Loaded, MiB',
    'First part, MiB',
    'All parts, MiB',
  ],
  sizes: SIZES,

  async measure({ driver, server }, size, { site }) {
    await driver.open(site.urlOf(FORM_PAGE.name));
    const load = await site.steer(driver.open);
    await sleep(STARTING_MS);
    const blank = await memoryOfTree(server.pid);
    const grown = async (): Promise<number> => (await memoryOfTree(server.pid)) - blank;

    const [loadMs] = await timed(() => load(catalogueName(size)));
    const loaded = await grown();
    const [firstMs, first] = await timed(driver.snapshot);
    const afterFirst = await grown();
    const [restMs, rest = []] = await timed(async () => driver.rest?.(first));
    const afterAll = await grown();

    expectText(first, 'button: Order item 0');
    const sections = size / ELEMENTS_IN_A_SECTION;
    const buttons = new Set([first, ...rest].join('\n').match(/button: Order item \d+/g));
    if (buttons.size !== sections) throw new Error(`The parts show ${buttons.size} of ${sections} buttons.`);
    return [loadMs, firstMs, firstMs + restMs, rest.length + 1, loaded, afterFirst, afterAll];
  },
};
