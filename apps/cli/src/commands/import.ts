import { importLogins } from '@tabwarden/core';
import type { Command } from '../command.ts';

interface Row {
  host: string;
  cookies: number;
  items: number;
  databases: number;
  reason?: string;
}

function describe({ host, cookies, items, databases, reason }: Row): string {
  const counts = Object.entries({ cookie: cookies, 'localStorage item': items, database: databases })
    .filter(([, count]) => count > 0)
    .map(([noun, count]) => `${count} ${noun}${count === 1 ? '' : 's'}`);
  return `${reason ? 'Left' : 'Took'} ${host}: ${counts.join(', ')}${reason ? ` (${reason})` : ''}`;
}

export const importCommand: Command = {
  summary:
    "Copy the logins of --allow-host into --profile, from a storageState file, a cookies.txt, a cookie extension's JSON or a running browser",
  positionals: ['file or CDP URL'],
  run: ({ positionals: [source = ''], settings }, signal) => importLogins(settings, source, { signal }),
  show({ ok, profile, taken = [], left = [], logins_not_saved: lost }) {
    const rows = [...(taken as Row[]), ...(left as Row[])].map(describe);
    return [...rows, ...(lost ? [lost] : []), ...(ok ? [`Saved in ${profile}.`] : [])].join('\n');
  },
};
