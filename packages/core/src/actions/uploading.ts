import { readdir, readFile, stat } from 'node:fs/promises';
import { basename, join } from 'node:path';
import { lookup } from 'mrmime';
import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import { clickOn, pointAt } from '../browser/tab/pointer.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { invalid, TabwardenError } from '../shared/result.ts';
import { CHOOSER_MS } from '../shared/time-limits.ts';
import { PLATFORM, pathsOf } from '../system/platform.ts';
import { type ActionContext, defineAction } from './action.ts';
import { LIMITS, ref } from './fields.ts';
import { ownText } from './output.ts';

const MAX_PASTED_BYTES = 20_000_000;

/** Playwright's limit for files that it sends to a browser. */
const MAX_SENT_BYTES = 50_000_000;

type Content = { name: string; mimeType: string; buffer: Buffer };

const isFolder = async ([first]: string[]): Promise<boolean> => (await stat(first as string)).isDirectory();

/** Nothing for a folder, or for more bytes than `limit`. */
async function contentsOf(files: string[], limit: number): Promise<Content[] | undefined> {
  const sizes = await Promise.all(files.map(async (file) => (await stat(file)).size));
  if ((await isFolder(files)) || sizes.reduce((sum, size) => sum + size) > limit) return undefined;
  const contentOf = async (file: string): Promise<Content> => ({
    name: basename(file),
    mimeType: lookup(file) ?? '',
    buffer: await readFile(file),
  });
  return Promise.all(files.map(contentOf));
}

/** A browser takes any path without complaint, so a remote one is asked whether it has these files too. */
async function browserHas(tab: Tab, paths: string[]): Promise<boolean> {
  if (pathsOf(tab.platform) !== pathsOf(PLATFORM)) return false;
  for (const path of paths) {
    const found = await stat(path);
    const has = found.isDirectory()
      ? await browserHas(
          tab,
          (await readdir(path)).map((name) => join(path, name)),
        )
      : (await tab.main.sizeOfFile(path)) === found.size;
    if (!has) return false;
  }
  return true;
}

/** `sent` takes the place of the paths, for a browser that does not have them. */
async function intoChooser({ tab }: ActionContext, files: string[], sent?: Content[]): Promise<boolean> {
  const { chooser } = tab;
  if (!chooser) return false;
  if (files.length > 1 && !chooser.isMultiple())
    throw invalid(`paths: this file chooser takes one file, not ${files.length}.`);
  const takesFolder = (await tab.bounded(chooser.element().getAttribute('webkitdirectory'))) !== null;
  if (takesFolder !== (await isFolder(files)))
    throw invalid(`paths: this file chooser takes ${takesFolder ? 'one folder' : 'files, not a folder'}.`);
  tab.checkWanted();
  tab.chooser = undefined;
  await tab.bounded(chooser.setFiles(sent ?? files));
  return true;
}

async function intoInput(
  { settings }: ActionContext,
  { frame, target }: Element,
  files: string[],
  sent?: Content[],
): Promise<boolean> {
  // Only a chooser takes the files themselves.
  if (!(await frame.call('hasFileInput', target, files.length, await isFolder(files))) || sent) return false;
  await frame.setInputFiles(target, files);
  // The browser lists a folder in the background.
  const end = Date.now() + settings.elementTimeout * 1000;
  while ((await isFolder(files)) && Date.now() < end && (await unlessGone(frame.call('awaitsFiles'))))
    await frame.call('nextFrame');
  return true;
}

async function byDropping(
  { tab, retryUntilActionable }: ActionContext,
  element: Element,
  files: string[],
): Promise<boolean> {
  const { frame, target } = element;
  if (!(await frame.call('takesDrops', target))) return false;
  const point = await retryUntilActionable(() => pointAt(element));
  await frame.call('watchDrop');
  await tab.dropFiles(point, files);
  return (await unlessGone(frame.call('wasDropped'))) ?? true;
}

async function byPasting({ frame, target }: Element, files: string[]): Promise<boolean> {
  const contents = (await frame.call('takesPastes', target)) && (await contentsOf(files, MAX_PASTED_BYTES));
  if (!contents) return false;
  const pasted = contents.map(({ name, mimeType, buffer }) => ({
    name,
    type: mimeType,
    data: buffer.toString('base64'),
  }));
  return frame.call('pasteFiles', target, pasted);
}

async function byClicking(
  context: ActionContext,
  element: Element,
  files: string[],
  sent?: Content[],
): Promise<boolean> {
  const { tab, tabs, signal } = context;
  await context.retryUntilActionable(() => clickOn(tab, element));
  if (!(await tabs.watcher.until(() => tab.chooser !== undefined, CHOOSER_MS, signal)))
    await context.settle();
  return intoChooser(context, files, sent);
}

export const uploadFile = defineAction({
  summary:
    'Give files, or a folder, to ref (an input, button, drop zone or editor), or to the chooser that the last click opened',
  hint: 'to ref, or the open chooser',
  input: { paths: z.array(z.string().min(1).max(4096)).min(1).max(LIMITS.files), ref: ref.optional() },
  output: { uploaded: z.array(ownText) },
  effect: 'interacts',
  writes: true,
  async run(context, input) {
    const files = await Promise.all(input.paths.map((path) => context.files.uploadable(path)));
    if (files.length > 1 && (await Promise.all(files.map((file) => isFolder([file])))).includes(true))
      throw invalid('paths: give one folder, or only files.');
    const byPath = !context.settings.browserEndpoint || (await browserHas(context.tab, files));
    const sent = byPath ? undefined : await contentsOf(files, MAX_SENT_BYTES);
    if (!byPath && !sent)
      throw invalid(
        `paths: the remote browser does not see this machine's files, so it takes no folder, and at most ${MAX_SENT_BYTES / 1e6} MB at once.`,
      );
    context.secrets.typed.noteFiles(files.map((file) => basename(file)));
    const element = input.ref ? context.element(input.ref) : undefined;
    if (element) context.tab.chooser = undefined;
    const given = element
      ? (await intoInput(context, element, files, sent)) ||
        (await byPasting(element, files)) ||
        (byPath && (await byDropping(context, element, files))) ||
        (await byClicking(context, element, files, sent))
      : await intoChooser(context, files, sent);
    if (given) return { uploaded: files.map((file) => basename(file)) };
    const why = element
      ? `${input.ref} was clicked, but opened no file chooser and ${byPath ? 'takes no dropped file' : 'no file can be dropped in a remote browser that does not see it'}.`
      : 'No file chooser is open.';
    throw new TabwardenError(
      'no_file_chooser',
      `${why} Give the ref of the file input, or of what opens it.`,
    );
  },
});
