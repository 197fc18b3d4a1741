/** `import chrome`: which browser is meant, and the copy from it. */
import { statSync } from 'node:fs';
import { homedir } from 'node:os';
import { type Result, type Settings, TabwardenError } from '@tabwarden/core';
import {
  absolute,
  browserNamed,
  copyLogins,
  findOffer,
  type Imported,
  type Offer,
  PLATFORM,
  readOwnBrowser,
  toFailure,
  userDataFolders,
} from '@tabwarden/core/internal';
import { cookiesOf } from './cookies.ts';

type Say = (message: string) => void;

function kindOf(path: string): 'file' | 'folder' | undefined {
  try {
    return statSync(path).isDirectory() ? 'folder' : 'file';
  } catch {
    return undefined;
  }
}

/** How to find the browser that `source` means, by its name or its user data folder. Nothing if it means a file. */
export function browserIn(
  source: string,
  { browserEndpoint }: Settings,
  say: Say,
): (() => Promise<Offer>) | undefined {
  const known = userDataFolders(PLATFORM, process.env, homedir());
  const [name, path] = [browserNamed(source, known), absolute(source)];
  const kind = kindOf(path);
  if (kind === 'file') {
    if (name) say(`Reading the file ${path}. For the browser of that name, run this in another folder.`);
    return undefined;
  }
  if (name && browserEndpoint) {
    const endpoint = new URL(browserEndpoint);
    return async () => ({ browser: `the browser at ${endpoint.host}`, endpoint });
  }
  if (name) return () => findOffer(name, known);
  // Any other folder is more likely a file's path that was cut short.
  const isUserData = ['Local State', 'DevToolsActivePort'].some((file) => kindOf(absolute(file, path)));
  return isUserData ? () => findOffer({ folder: path }, known) : undefined;
}

export async function importFromBrowser(
  settings: Settings,
  find: () => Promise<Offer>,
  say: Say,
  signal: AbortSignal,
): Promise<Result<Imported>> {
  let source: { from: string; notes: string[] } | undefined;
  const result = await copyLogins(
    settings,
    async (wanted) => {
      const { cookies, items, ...rest } = await readOwnBrowser(await find(), wanted, say, signal).catch(
        (error) => {
          throw signal.aborted
            ? new TabwardenError('aborted', 'It was stopped, and nothing was copied.')
            : error;
        },
      );
      source = rest;
      return [...cookiesOf(cookies), ...items];
    },
    "Sign in there, or click the window of the browser's profile that is signed in, and import again",
  ).catch(toFailure);
  return { ...result, ...source };
}
