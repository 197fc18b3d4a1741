import { mkdir, mkdtemp, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, resolve } from 'node:path';
import { TabwardenError } from '@tabwarden/core';
import type { Command } from '../command.ts';
import { runGoal } from '../goal.ts';

/** A new folder each time, so that no earlier picture is overwritten. */
async function defaultPath(outputDir = tmpdir()): Promise<string> {
  await mkdir(outputDir, { recursive: true });
  return join(await mkdtemp(join(outputDir, 'screenshot-')), 'page.jpg');
}

export const screenshot: Command = {
  summary: 'Save a picture of a page',
  positionals: ['url'],
  flags: {
    out: { placeholder: 'file', summary: 'The JPEG file to write. Default: a new one in the output folder' },
    part: { placeholder: 'number', summary: 'Which part of a long page. Default: 1' },
  },
  async run({ positionals: [url], flags: { out, part }, settings }, signal) {
    const result = await runGoal('screenshot_page', { url, part }, settings, signal);
    if (!result.ok) return result;
    try {
      const path = typeof out === 'string' ? resolve(out) : await defaultPath(settings.outputDir);
      await writeFile(path, String(result.image).split(',')[1] ?? '', 'base64');
      return { ...result, path };
    } catch (error) {
      throw new TabwardenError(
        'storage_failed',
        `The picture could not be saved: ${(error as Error).message}.`,
      );
    }
  },
  show({ ok, path, part, parts }) {
    if (!ok) return '';
    return parts === 1 ? String(path) : `${path}\nPart ${part} of ${parts}. Choose another with --part.`;
  },
};
