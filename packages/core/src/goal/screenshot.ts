import * as z from 'zod';
import { defineAction } from '../actions/action.ts';
import { invalid } from '../actions/input.ts';
import { type Box, tileOf } from '../actions/tiles.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { type Result, TabwardenError } from '../shared/result.ts';
import type { GoalContext } from './runtime/context.ts';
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
      // As bytes it passes the redaction of text, which would corrupt it.
      if (data.length + 30 <= MAX_BYTES)
        return { jpeg: Buffer.from(data, 'base64'), parts, url, title, status };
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
): Promise<Result> {
  const { part = 1 } = input;
  context.announce(`Picturing ${input.url}`);
  if ((await context.run(openUrl, { url: input.url })).page) {
    throw new TabwardenError(
      'navigation_failed',
      `${input.url} is a file, not a page. Use browse_for for its text.`,
    );
  }
  type Captured = { jpeg: Buffer; parts: number; url: string; title: string; status: number };
  const { jpeg, parts, url, title, status } = await context.run<Captured>(capturePart, { part });
  const fields = { finalUrl: url, title, part, parts, ...(status >= 400 && { http_status: status }) };
  const report = context.report({ ok: true as const, ...fields, content_trusted: false });
  return { ...report, image: `data:image/jpeg;base64,${jpeg.toString('base64')}` };
}
