import type { Tab } from '../../browser/tab/tab.ts';
import { invalid, TabwardenError } from '../../shared/result.ts';
import { type Box, tileOf } from '../capturing.ts';
import { encodedPicture } from '../output.ts';
import type { Operation } from './operation.ts';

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

export const picturePart: Operation<'picturePart'> = {
  summary: 'Picture one part of the page',
  output: { jpeg: encodedPicture },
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
};
