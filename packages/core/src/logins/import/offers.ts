/** Finds the user's own browser among those that offer remote debugging. */
import { once } from 'node:events';
import { readFile, stat } from 'node:fs/promises';
import { connect } from 'node:net';
import { join } from 'node:path';
import { invalid, TabwardenError } from '../../shared/result.ts';
import { CONNECT_REMOTE_MS } from '../../shared/time-limits.ts';
import type { UserData } from '../../system/user-data.ts';

/** A browser that can be asked. One that was given by its address has no folder. */
export interface Offer {
  browser: string;
  folder?: string;
  endpoint: URL;
}

type Announced = UserData & { endpoint?: URL; at?: number; unreadable?: string };

const plain = (name: string): string =>
  name
    .toLowerCase()
    .replace(/[\s_-]/g, '')
    .replace(/^(google|microsoft|ms)|(stable|browser)$/g, '');

/** The browser that a word such as `google-chrome` or `Edge` stands for, if any. */
export const browserNamed = (word: string, known: UserData[]): string | undefined =>
  known.find(({ browser }) => plain(browser) === plain(word))?.browser;

/** The file has a port and a path, on a line each. It stays when the browser ends or stops offering. */
async function announcedIn(data: UserData): Promise<Announced> {
  const file = join(data.folder, 'DevToolsActivePort');
  try {
    const [, port, path] = /^(\d+)\s+(\/devtools\/browser\S*)/.exec(await readFile(file, 'utf8')) ?? [];
    const endpoint = (port && URL.parse(`ws://127.0.0.1:${port}${path}`)) || undefined;
    return { ...data, endpoint, at: (await stat(file)).mtimeMs };
  } catch (error) {
    const { code } = error as NodeJS.ErrnoException;
    return code === 'ENOENT' || code === 'ENOTDIR' ? data : { ...data, unreadable: `${file} (${code})` };
  }
}

/** It sends nothing, so the browser shows no prompt. */
async function isListening({ hostname: host, port }: URL): Promise<boolean> {
  const socket = connect({ host, port: Number(port) });
  return once(socket, 'connect', { signal: AbortSignal.timeout(CONNECT_REMOTE_MS) })
    .then(
      () => true,
      () => false,
    )
    .finally(() => socket.destroy());
}

async function offersAmong(meant: Announced[], all: Announced[]): Promise<Offer[]> {
  // By address, since two paths may lead to one folder.
  const offers = new Map<string, Offer>();
  // Every browser tries the same port first, and takes any path there. So a port is that of the latest file to name it.
  const latestFirst = all.toSorted((one, other) => (other.at ?? 0) - (one.at ?? 0));
  for (const { browser, folder, endpoint } of meant) {
    const holder = latestFirst.find((other) => other.endpoint?.port === endpoint?.port);
    if (endpoint && holder?.endpoint?.href === endpoint.href && (await isListening(endpoint)))
      offers.set(endpoint.href, { browser, folder, endpoint });
  }
  return [...offers.values()];
}

function noneOffers(who: string, meant: Announced[]): TabwardenError {
  const page = `${who.startsWith('Edge') ? 'edge' : 'chrome'}://inspect/#remote-debugging`;
  const unreadable = meant.flatMap((one) => one.unreadable ?? []);
  const stale = meant.flatMap(({ endpoint, folder }) => (endpoint ? folder : []));
  const sentences = [
    `No ${who === 'Chrome' ? 'Chrome, Edge or Chromium' : who} offers remote debugging, so nothing was copied.`,
    stale.length > 0 && `The one in ${stale.join(' and in ')} did, but has ended or switched it off.`,
    unreadable.length > 0 && `${unreadable.join(' and ')} cannot be read.`,
    `In the running browser (version 144 or later), open ${page}, switch on "Allow remote debugging for this browser instance", and run this again.`,
    'If it is on, add the address that the page shows, as in --browser-endpoint http://127.0.0.1:9222.',
  ];
  return new TabwardenError('browser_not_found', sentences.filter(Boolean).join(' '));
}

/**
 * The one browser that is meant. If none of that very name offers itself, `Edge` stands for its other channels too, and
 * `Chrome` for every browser.
 */
export async function findOffer(meant: string | { folder: string }, known: UserData[]): Promise<Offer> {
  const isName = typeof meant === 'string';
  const unknown = isName || known.some(({ folder }) => folder === meant.folder) ? [] : [meant];
  const all = await Promise.all(
    [...known, ...unknown.map((one) => ({ browser: 'the browser', ...one }))].map(announcedIn),
  );
  const named = all.filter(({ browser, folder }) => (isName ? browser === meant : folder === meant.folder));
  const akin = isName
    ? all.filter(({ browser }) => meant === 'Chrome' || `${browser} `.startsWith(`${meant} `))
    : named;
  const exact = await offersAmong(named, all);
  const offers = exact.length > 0 ? exact : await offersAmong(akin, all);
  const [offer, second] = offers;
  if (!offer) throw noneOffers(isName ? meant : `browser in ${meant.folder}`, akin);
  if (!second) return offer;
  const choices = offers.map(({ browser, folder }) =>
    offers.filter((other) => other.browser === browser).length > 1
      ? `tabwarden import "${folder}"`
      : `tabwarden import ${browser.toLowerCase().replace(' ', '-')}`,
  );
  throw invalid(
    `Several browsers offer remote debugging, so none was asked. Choose one: ${choices.join(', or ')}.`,
  );
}
