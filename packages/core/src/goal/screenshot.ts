import * as z from 'zod';
import { defineAction, type Outcome } from '../actions/action.ts';
import { encodedPicture, page } from '../actions/output.ts';
import { type Box, tileOf } from '../actions/tiles.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { invalid, TabwardenError } from '../shared/result.ts';
import type { GoalContext } from './runtime/context.ts';
import type { picture } from './runtime/output.ts';
import { openUrl } from './runtime/page-actions.ts';

const MAX_BYTES = 900_000;
/** JPEG quality and scale, tried in turn. */
const ATTEMPTS = [
  [80, 1],
  [50, 1],
  [25, 1],
  [40, 0.6],
  [25, 0.35],
] as const;

async function partOf(tab: Tab, part: number): Promise<{ box: Box; parts: number }> {
  const { tile: box, tiles: parts } = tileOf(await tab.main.call('pageBox'), part - 1);
  if (part > parts) throw invalid(`part must be at most ${parts}, the number of parts of this page.`);
  return { box, parts };
}

const capturePart = defineAction({
  summary: 'Picture one part of the page',
  input: { part: z.number() },
  output: { jpeg: encodedPicture, parts: z.number(), ...page, status: z.number() },
  effect: 'interacts',
  async run({ tab, settle }, { part }) {
    const { y, height } = (await partOf(tab, part)).box;
    // Pictures and sections may load only once they have been in view.
    await tab.main.call('scrollOver', y, y + height);
    await settle({ frame: true });
    const { box, parts } = await partOf(tab, part);
    const { url, title, status } = await tab.main.call('about');
    for (const [quality, scale] of ATTEMPTS) {
      const data = await tab.captureJpeg({ ...box, scale }, quality);
      if (data.length + 30 <= MAX_BYTES) return { jpeg: data, parts, url, title, status };
    }
    throw new TabwardenError(
      'image_too_large',
      `Part ${part} is over ${MAX_BYTES} bytes even at the lowest quality. Use browse_for for its text.`,
    );
  },
});

/** `screenshot_page`. */
export async function screenshot(
  context: GoalContext,
  input: { url: string; part?: number },
): Promise<Outcome<typeof picture>> {
  const { part = 1 } = input;
  context.announce(`Picturing ${input.url}`);
  if ((await context.run(openUrl, { url: input.url })).file) {
    throw new TabwardenError(
      'navigation_failed',
      `${input.url} is a file, not a page. Use browse_for for its text.`,
    );
  }
  const { jpeg, parts, url, title, status } = await context.run(capturePart, { part });
  const image = `data:image/jpeg;base64,${jpeg}`;
  return { finalUrl: url, title, part, parts, ...(status >= 400 && { http_status: status }), image };
}
