import type { Outcome } from '../engine/toolkit.ts';
import { TabwardenError } from '../shared/result.ts';
import type { GoalContext } from './runtime/context.ts';
import type { picture } from './runtime/output.ts';

/** `screenshot_page`. */
export async function screenshot(
  context: GoalContext,
  input: { url: string; part?: number },
): Promise<Outcome<typeof picture>> {
  const { part = 1 } = input;
  context.announce(`Picturing ${input.url}`);
  if ((await context.perform('openUrl', { url: input.url })).file) {
    throw new TabwardenError(
      'navigation_failed',
      `${input.url} is a file, not a page. Use browse_for for its text.`,
    );
  }
  const { jpeg, parts, url, title, status } = await context.perform('picturePart', { part });
  const image = `data:image/jpeg;base64,${jpeg}`;
  return { finalUrl: url, title, part, parts, ...(status >= 400 && { http_status: status }), image };
}
