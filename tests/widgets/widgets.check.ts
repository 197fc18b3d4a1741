/** Works each widget in one call, without `evaluate`, and then asks the library what it holds. */
import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { routesOf } from './bundle.ts';
import { installLibraries } from './install.ts';
import { LIBRARIES } from './libraries.ts';
import { KNOWN_FAILURES, publish, type Verdict } from './table.ts';
import { type Task, UPLOADED } from './tasks.ts';

const folder = mkdtempSync(join(tmpdir(), 'widgets-'));
writeFileSync(join(folder, 'note.txt'), UPLOADED);
const browser = useBrowser({ outputDir: folder, uploadDirs: [folder] });
const verdicts = new Map<string, Verdict>();

async function attempt(
  url: string,
  { call, state, rows, shows }: Task,
): Promise<{ verdict: Verdict; story: string }> {
  const page = await browser.call('navigate', { url });
  const refAfter = (line: RegExp): string =>
    new RegExp(`\\[(e\\d+)\\] ${line.source}`).exec(page.content)?.[1] ?? 'e0';
  const { action, ...input } = typeof call === 'function' ? call(refAfter) : call;
  const reply = await browser.call(action as string, input);
  const got = rows
    ? reply.path && JSON.parse(readFileSync(reply.path, 'utf8'))
    : JSON.parse(await browser.value('JSON.stringify(window.state ?? null)'));
  const isRight = isDeepStrictEqual(got, rows ?? state ?? null) && (shows?.test(reply.content) ?? true);
  const claims = reply.ok && reply.complete !== false;
  return {
    verdict: claims ? (isRight ? 'passes' : 'wrong') : 'fails',
    story: `${page.content.slice(0, 1500)}\n${reply.raw.slice(0, 1500)}\nThe library holds ${JSON.stringify(got)?.slice(0, 300)}`,
  };
}

describe.each(LIBRARIES)('$page', ({ name, page, tasks }) => {
  beforeAll(async () => {
    Object.assign(browser.site.routes, await routesOf(page, await installLibraries()));
  });

  test.each(Object.entries(tasks))('%s', async (widget, task) => {
    const { verdict, story } = await attempt(`${browser.site.origin}/${page}?${widget}`, task);
    verdicts.set(`${name}: ${widget}`, verdict);
    expect(verdict, story).toBe(KNOWN_FAILURES[`${name}: ${widget}`] ? 'fails' : 'passes');
  });
});

afterAll(async () => {
  rmSync(folder, { recursive: true });
  await publish(verdicts);
});
