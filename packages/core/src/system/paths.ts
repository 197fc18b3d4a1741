/** What can be told of a path from its text alone. */
import { PLATFORM, type Platform, pathsOf } from './platform.ts';

/** Windows takes these for devices, in any folder and with any extension. */
const DEVICE_NAME = /^(?=(con|prn|aux|nul|conin\$|conout\$|(com|lpt)[\d¹²³]) *(\.|$))/i;

export function isWithin(path: string, folder: string, platform: Platform = PLATFORM): boolean {
  const { relative, isAbsolute, sep } = pathsOf(platform);
  const way = relative(folder, path);
  return way.split(sep)[0] !== '..' && !isAbsolute(way);
}

/** Whether the path lies in the folder, with no hidden name on the way there. */
export function isShownIn(path: string, folder: string, platform: Platform = PLATFORM): boolean {
  const { relative, sep } = pathsOf(platform);
  const names = relative(folder, path).split(sep);
  return isWithin(path, folder, platform) && !names.some((name) => name.startsWith('.'));
}

/** Whether a folder is a whole drive or holds the home folder, and so is no project's own. */
export function isTooWide(folder: string, home: string, platform: Platform = PLATFORM): boolean {
  return pathsOf(platform).dirname(folder) === folder || isWithin(home, folder, platform);
}

/**
 * Whether the system may be asked about an absolute path that an agent gave. For `\\host\share`, Windows would
 * connect to that host and sign in, past the proxy. So that is only for the shares of the `known` folders.
 */
export function mayLookUp(path: string, known: readonly string[], platform: Platform = PLATFORM): boolean {
  if (platform !== 'win32') return true;
  const { parse } = pathsOf(platform);
  const isLocal = /^[a-z]:\\/i.test(path);
  const isKnown = known.some((folder) => isWithin(path, folder, platform));
  // After the drive, a colon opens a hidden stream of a file.
  return (isLocal || isKnown) && !path.slice(parse(path).root.length).includes(':');
}

/** A relative path with each name changed into one that the system keeps as an ordinary file. */
export function storable(way: string, platform: Platform = PLATFORM): string {
  if (platform !== 'win32') return way;
  return way
    .split('\\')
    .map((name) => name.replace(/[<>:"|?*\p{Cc}]|[. ]$/gu, '_').replace(DEVICE_NAME, '_'))
    .join('\\');
}
