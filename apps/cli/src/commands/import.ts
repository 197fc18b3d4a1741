import type { Result, Settings } from '@tabwarden/core';
import { absolute, copyLogins, type Imported, readBrowser, toFailure } from '@tabwarden/core/internal';
import type { Command } from '../command.ts';
import { browserIn, importFromBrowser } from '../import/chrome.ts';
import { cookiesOf } from '../import/cookies.ts';
import { readExport } from '../import/file.ts';
import { printable } from '../output.ts';

const say = (message: string): void => console.error(printable(message));

/** `source` is a file, the name or the folder of the user's own browser, or the CDP URL of another. */
export function importLogins(
  settings: Settings,
  source: string,
  signal: AbortSignal = new AbortController().signal,
): Promise<Result<Imported>> {
  const find = browserIn(source, settings, say);
  if (find) return importFromBrowser(settings, find, say, signal);
  return copyLogins(settings, async (wanted, losses) => {
    if (!/^(http|ws)s?:\/\//i.test(source) || !URL.canParse(source)) return readExport(absolute(source));
    const { cookies, items } = await readBrowser(source, wanted, losses, signal);
    return [...cookiesOf(cookies), ...items];
  }).catch(toFailure);
}

type Row = Imported['taken'][number] & { reason?: string };

function describe({ host, cookies, items, databases, reason }: Row): string {
  const counts = Object.entries({ cookie: cookies, 'localStorage item': items, database: databases })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`);
  return `${reason ? 'Left' : 'Took'} ${host}: ${counts.join(', ')}${reason ? ` (${reason})` : ''}`;
}

export const importCommand: Command = {
  summary:
    'Copy the logins of --allow-host into --profile, from your running Chrome, Edge or Chromium, or from a file',
  positionals: ['source'],
  run: ({ positionals: [source = ''], settings }, signal) => importLogins(settings, source.trim(), signal),
  show({ ok, profile, from, taken = [], left = [], notes = [], logins_not_saved: lost }) {
    return [
      from && `From ${from}.`,
      ...[...(taken as Row[]), ...(left as Row[])].map(describe),
      ...(notes as string[]),
      lost,
      ok && `Saved in ${profile}.`,
      ok && from && 'Remote debugging stays on until you switch it off in that browser.',
    ]
      .filter(Boolean)
      .join('\n');
  },
};
