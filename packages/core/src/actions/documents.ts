/** Showing a tab's document, which may be a PDF. */

import type { Frame } from '../browser/cdp/frame.ts';
import { type Ended, savingDocuments } from '../browser/tab/downloads.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { About } from '../injected/views.ts';
import type { Section } from '../shared/page-content.ts';
import { TabwardenError } from '../shared/result.ts';
import { noteShown } from '../snapshot/changes.ts';
import { arrivalLook } from '../snapshot/first-look.ts';
import { withoutKnownMenus } from '../snapshot/menus.ts';
import { pdfText, readPdf, type SavedFile } from '../snapshot/saved-file.ts';
import { header, snapshotText } from '../snapshot/snapshot.ts';
import type { Text } from '../snapshot/text.ts';
import type { ActionContext, Outcome } from './action.ts';
import type { arrival } from './output.ts';

/** Runs `start`, and waits for the file that it asks for. Pages count as files meanwhile. */
export function saveFrom(context: ActionContext, tab: Tab, start: () => Promise<void>): Promise<SavedFile> {
  const { tabs, settings, signal } = context;
  const { downloads, watcher } = tabs;
  const failed = (why: string): TabwardenError => new TabwardenError('download_failed', why);
  return savingDocuments(tabs.guarded, tab, async (refusedWith) => {
    const { started } = downloads;
    const { documents } = tab.navigation;
    const answered = (): boolean =>
      downloads.started > started ||
      refusedWith() !== undefined ||
      !!tabs.refusedVisit ||
      tab.navigation.documents !== documents;
    await start();
    await tab.committed();
    await watcher.until(answered, settings.elementTimeout * 1000, signal);
    if (refusedWith()) throw failed(`The server answered ${refusedWith()}, so nothing was saved.`);
    if (downloads.started === started)
      throw failed('No download started. Use the ref of the link or button that gives the file.');
    if (!(await watcher.until(() => downloads.running === 0, settings.navigationTimeout * 1000, signal))) {
      throw new TabwardenError(
        'timeout',
        `The download is still running after ${settings.navigationTimeout} s. A later result will list it.`,
      );
    }
    const file = downloads.last as Ended;
    if ('message' in file) throw failed(`The download failed: ${file.message}`);
    return file;
  });
}

const pdfs = new WeakMap<Frame, Section[]>();

/** What a tab shows, and if that is a PDF, its text. The PDF is saved on the way. */
export async function inspect(context: ActionContext, tab: Tab): Promise<About & { pdf?: Section[] }> {
  const document = tab.main;
  const about = await document.call('about');
  if (tab.navigation.failure) return { ...about, url: tab.navigation.failure.url };
  if (!about.isPdf) return about;
  const address = about.url.split('#')[0] as string;
  const fetchAgain = (): Promise<void> =>
    address.startsWith('blob:')
      ? document.call('saveOwnAddress', address)
      : tab.navigate(address, context.signal);
  const read = async (): Promise<Section[]> => {
    const { guarded, downloads } = context.tabs;
    const answer = guarded.posted.at(document.id, address);
    const file = await (answer ? downloads.savePosted(answer) : saveFrom(context, tab, fetchAgain));
    return 'path' in file ? readPdf(file) : [{ text: `(the PDF's text could not be read: ${file.message})` }];
  };
  const pdf = pdfs.get(document) ?? (await read());
  pdfs.set(document, pdf);
  return { ...about, pdf };
}

export const withHeader = (about: About, text: Text): Text => ({
  ...text,
  pieces: [header(about), ...text.pieces],
});

/** The result of arriving at a page. */
export async function showPage(context: ActionContext, tab: Tab): Promise<Outcome<typeof arrival>> {
  const look = arrivalLook(context.settings.maxChars);
  const [about, whole] = await Promise.all([inspect(context, tab), snapshotText(tab, { look })]);
  const { title, url, status, pdf } = about;
  const [text] = await Promise.all([withoutKnownMenus(whole, tab, url, context.refs), noteShown(tab)]);
  return {
    title,
    url,
    status,
    content: withHeader(about, pdf ? { pieces: [pdfText(pdf)] } : text),
  };
}
