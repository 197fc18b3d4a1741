import { existsSync } from 'node:fs';
import { rm, stat, writeFile } from 'node:fs/promises';
import { basename, extname } from 'node:path';
import { unescape as percentDecoded } from 'node:querystring';
import { cap } from '@tabwarden/policy';
import { mimes } from 'mrmime';
import type { Download } from 'playwright-core';
import { causeOf } from '../../shared/result.ts';
import type { StateWatcher } from '../../shared/waiting.ts';
import type { Interceptor } from '../cdp/interception.ts';
import type { GuardedContext } from '../context/host.ts';
import type { Posted } from '../context/posted.ts';
import type { Notices } from './notices.ts';
import type { Tab } from './tab.ts';

export type Ended = { path: string; bytes: number } | { url: string; message: string };

export interface DownloadFolder {
  /** Creates an empty file of about this name, and gives its path. */
  reserve(filename: string): Promise<string>;
}

const MAX_AT_ONCE = 20;
const MAX_NAME = 60;

/** A name that a page chose, made harmless on every system. */
function safeName(suggested: string): string {
  const name = basename(suggested.replaceAll('\\', '/'))
    .replace(/[<>:"|?*\p{C}]/gu, '_')
    .replace(/^[.\s]+/, '');
  const extension = cap(extname(name), 12);
  return (cap(name.slice(0, name.length - extname(name).length), MAX_NAME) || 'download') + extension;
}

/** The name that a server gave a file, or else the end of its address, with the extension of its type. */
function nameOf({ url, disposition }: Posted, type: string): string {
  const [, encoded] = /filename\*\s*=\s*utf-8'[^']*'([^;]+)/i.exec(disposition) ?? [];
  const [, quoted, bare] = /filename\s*=\s*(?:"([^"]*)"|([^;]+))/i.exec(disposition) ?? [];
  const name = encoded
    ? percentDecoded(encoded)
    : (quoted ?? bare ?? percentDecoded(basename(new URL(url).pathname)));
  const extension = Object.keys(mimes).find((key) => mimes[key] === type);
  const fits = !extension || mimes[extname(name).slice(1).toLowerCase()] === type;
  return fits ? name : `${name || 'download'}.${extension}`;
}

/** Saves every download of a context into the output folder. */
export class Downloads {
  started = 0;
  running = 0;
  last: Ended | undefined;

  constructor(
    private readonly notices: Notices,
    private readonly watcher: StateWatcher,
    private readonly folder: () => DownloadFolder | undefined,
  ) {}

  /** Saves the file that a form was answered with, as a download. */
  async savePosted(posted: Posted): Promise<Ended> {
    const { file, url } = posted;
    this.started++;
    try {
      if (!file) throw new Error('it is the answer to a form, and was too large or too slow to keep');
      const path = await this.reserve(nameOf(posted, file.type));
      await writeFile(path, file.bytes);
      this.last = { path, bytes: file.bytes.length };
    } catch (error) {
      this.last = { url, message: causeOf(error) };
    }
    this.notices.add('path' in this.last ? 'downloads' : 'failed_downloads', this.last);
    return this.last;
  }

  async save(download: Download): Promise<void> {
    this.started++;
    this.running++;
    this.watcher.notify();
    let path: string | undefined;
    try {
      if (this.running > MAX_AT_ONCE) throw new Error(`more than ${MAX_AT_ONCE} downloads at once`);
      path = await this.reserve(download.suggestedFilename());
      // The browser calls every download that it could not finish cancelled, and gives no reason.
      if (await download.failure()) throw new Error('the transfer was cut off or refused');
      if (!existsSync(await download.path()))
        throw new Error(
          'it stays on the machine of the remote browser, which does not share our temporary folder',
        );
      await download.saveAs(path);
      this.last = { path, bytes: (await stat(path)).size };
      this.notices.add('downloads', this.last);
    } catch (error) {
      if (path) await rm(path, { force: true }).catch(() => {});
      this.last = { url: download.url(), message: causeOf(error) };
      this.notices.add('failed_downloads', this.last);
    }
    this.running--;
    this.watcher.notify();
    await download
      .cancel()
      .then(() => download.delete())
      .catch(() => {});
  }

  private reserve(name: string): Promise<string> {
    const folder = this.folder();
    if (!folder) throw new Error('there is no folder to save it in');
    return folder.reserve(safeName(name));
  }
}

/**
 * While `work` runs, a document that the tab opens is saved instead of shown, and the tab stays on its page.
 * The request is the tab's own, so it carries the cookies and meets the guards.
 */
export async function savingDocuments<T>(
  guarded: GuardedContext,
  { main }: Tab,
  /** `refusedWith` gives the error status with which a server answered in the place of a document. */
  work: (refusedWith: () => number | undefined) => Promise<T>,
): Promise<T> {
  let refusedWith: number | undefined;
  const asAttachments: Interceptor = {
    pauses: ['documentResponses'],
    onResponse({ type, frameId, status = 0, header }) {
      if (type !== 'Document' || frameId !== main.id || (status < 400 && status !== 200)) return undefined;
      if (status !== 200) {
        refusedWith = status;
        return 'refuse';
      }
      const parameters = header('content-disposition').replace(/^\s*(inline|attachment)\s*;?/i, '');
      return { setHeader: { name: 'content-disposition', value: `attachment; ${parameters}` } };
    },
  };
  const saving = new AbortController();
  try {
    await guarded.intercept(asAttachments, saving.signal);
    return await work(() => refusedWith);
  } finally {
    saving.abort();
  }
}
