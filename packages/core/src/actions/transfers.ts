import { readFile, stat } from 'node:fs/promises';
import { basename } from 'node:path';
import { lookup } from 'mrmime';
import * as z from 'zod';
import { unlessGone } from '../browser/cdp/frame.ts';
import type { Element } from '../browser/tab/pointer.ts';
import { clickOn, pointAt } from '../browser/tab/pointer.ts';
import { checkedVisit } from '../session/visits.ts';
import { invalid, TabwardenError } from '../shared/result.ts';
import { CHOOSER_MS } from '../shared/time-limits.ts';
import { type ActionContext, defineAction } from './action.ts';
import { saveFrom } from './documents.ts';
import { LIMITS, ref, url } from './fields.ts';
import { downloads, ownText } from './output.ts';

const MAX_PASTED_BYTES = 20_000_000;

const isFolder = async ([first]: string[]): Promise<boolean> => (await stat(first as string)).isDirectory();

async function intoChooser({ tab }: ActionContext, files: string[]): Promise<boolean> {
  const { chooser } = tab;
  if (!chooser) return false;
  if (files.length > 1 && !chooser.isMultiple())
    throw invalid(`paths: this file chooser takes one file, not ${files.length}.`);
  const takesFolder = (await tab.bounded(chooser.element().getAttribute('webkitdirectory'))) !== null;
  if (takesFolder !== (await isFolder(files)))
    throw invalid(`paths: this file chooser takes ${takesFolder ? 'one folder' : 'files, not a folder'}.`);
  tab.checkWanted();
  tab.chooser = undefined;
  await tab.bounded(chooser.setFiles(files));
  return true;
}

async function intoInput(
  { settings }: ActionContext,
  { frame, target }: Element,
  files: string[],
): Promise<boolean> {
  // A remote browser cannot read our paths, but a chooser sends the files themselves.
  if (
    !(await frame.call('hasFileInput', target, files.length, await isFolder(files))) ||
    settings.browserEndpoint
  )
    return false;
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
  const sizes = await Promise.all(files.map(async (file) => (await stat(file)).size));
  if ((await isFolder(files)) || sizes.reduce((sum, size) => sum + size) > MAX_PASTED_BYTES) return false;
  if (!(await frame.call('takesPastes', target))) return false;
  const contents = files.map(async (file) => ({
    name: basename(file),
    type: lookup(file) ?? '',
    data: await readFile(file, 'base64'),
  }));
  return frame.call('pasteFiles', target, await Promise.all(contents));
}

async function byClicking(context: ActionContext, element: Element, files: string[]): Promise<boolean> {
  const { tab, tabs, signal } = context;
  await context.retryUntilActionable(() => clickOn(tab, element));
  if (!(await tabs.watcher.until(() => tab.chooser !== undefined, CHOOSER_MS, signal)))
    await context.settle();
  return intoChooser(context, files);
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
    context.secrets.typed.noteFiles(files.map((file) => basename(file)));
    const element = input.ref ? context.element(input.ref) : undefined;
    if (element) context.tab.chooser = undefined;
    const given = element
      ? (await intoInput(context, element, files)) ||
        (await byPasting(element, files)) ||
        (await byDropping(context, element, files)) ||
        (await byClicking(context, element, files))
      : await intoChooser(context, files);
    if (given) return { uploaded: files.map((file) => basename(file)) };
    const why = element
      ? `${input.ref} was clicked, but opened no file chooser and takes no dropped file.`
      : 'No file chooser is open.';
    throw new TabwardenError(
      'no_file_chooser',
      `${why} Give the ref of the file input, or of what opens it.`,
    );
  },
});

/** Clicks for a file. One that the page opens in a window is saved, and the window closed. */
async function clickForFile(context: ActionContext, element: Element): Promise<void> {
  const { tab, tabs, policy, signal } = context;
  const [before, { started }] = [tabs.all(), tabs.downloads];
  await context.retryUntilActionable(() => clickOn(tab, element));
  await context.settle();
  const opened = tabs.all().find((other) => !before.includes(other));
  if (!opened || tabs.downloads.started > started) return;
  await opened.committed();
  const { isFile, url: address = '' } = (await unlessGone(opened.main.call('about'))) ?? {};
  if (!isFile) return;
  const posted = tabs.guarded.posted.at(opened.main.id, address);
  if (posted) await tabs.downloads.savePosted(posted);
  else if (address.startsWith('blob:')) await element.frame.call('saveOwnAddress', address);
  else await tab.navigate(checkedVisit(policy, address), signal);
  await tabs.closeTab(opened);
}

export const download = defineAction({
  summary: 'Save the file behind ref or url',
  input: { ref: ref.optional(), url: url.optional() },
  output: { downloads },
  effect: 'interacts',
  check: (input) => !input.ref === !input.url && 'ref or url is required, and only one of them.',
  async run(context, input) {
    const { tab } = context;
    const element = input.ref ? context.element(input.ref) : undefined;
    const address = element ? await element.frame.call('fileAddress', element.target) : input.url;
    const ownData = element !== undefined && address !== undefined && /^(blob|data):/.test(address);
    const checked = address && !ownData && checkedVisit(context.policy, address);
    await saveFrom(context, tab, async () => {
      if (checked) await tab.navigate(checked, context.signal);
      else if (ownData) await element.frame.call('saveOwnAddress', address);
      else await clickForFile(context, element as Element);
    });
    return {};
  },
});
