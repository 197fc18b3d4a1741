import { existsSync, readFileSync } from 'node:fs';
import { fileURLToPath } from 'node:url';
import { commandLine } from '../connection.ts';
import { refIn, type Tool } from './driver.ts';

const APP = new URL('../../apps/mcp-server/', import.meta.url);

function built(app: string): string {
  const main = fileURLToPath(new URL(`../${app}/dist/main.js`, APP));
  if (!existsSync(main)) throw new Error(`${main} is missing. Build it with: npm run setup`);
  return main;
}

/** A reply starts with one line of JSON. */
export function headOf(reply: string): { next_cursor?: string; session?: string } {
  return JSON.parse(reply.split('\n', 1)[0] as string);
}

/** A snapshot's part without its line of JSON, its fence and its header. */
export function pageText(reply: string): string {
  return reply
    .split('\n')
    .slice(2, -1)
    .join('\n')
    .replace(/^Page: .*\nURL: .*\n/, '');
}

export function tabwardenRef(snapshot: string, role: string, label: string): string {
  return refIn(snapshot, `] ${role}: ${label}`, new RegExp(`\\[(e\\d+)\\] ${role}: ${label}`));
}

export const tabwarden: Tool = {
  id: 'tabwarden',
  name: 'Tabwarden',
  version: JSON.parse(readFileSync(new URL('package.json', APP), 'utf8')).version,

  async prepare(chromium, ...origins) {
    const hosts = origins.flatMap((origin) => ['--allow-host', origin]);
    return {
      command: process.execPath,
      args: [built('mcp-server'), '--isolated', '--executable-path', chromium, ...hosts, '--max-pages', '1'],
    };
  },

  async openShell(chromium, url) {
    const command = commandLine({ command: process.execPath, args: [built('cli')] });
    const page = await command(
      'navigate',
      url,
      '--executable-path',
      chromium,
      '--allow-host',
      new URL(url).origin,
    );
    return {
      snapshot: () => command('snapshot'),
      async findButton(label) {
        const ref = tabwardenRef(page, 'button', label);
        return () => command('click', ref);
      },
      close: () => command('close'),
    };
  },

  drive(server) {
    const browser = (input: Record<string, unknown>): Promise<string> => server.call('browser', input);
    const open = (url: string): Promise<string> => browser({ action: 'navigate', url });
    const snapshot = (): Promise<string> => browser({ action: 'snapshot' });
    return {
      open,
      snapshot,
      async rest(first) {
        const parts: string[] = [];
        for (let cursor = headOf(first).next_cursor; cursor; ) {
          const part = await browser({ action: 'snapshot', cursor });
          parts.push(part);
          cursor = headOf(part).next_cursor;
        }
        return parts;
      },
      waysToClick: [
        async (label) => {
          const ref = tabwardenRef(await snapshot(), 'button', label);
          return () => browser({ action: 'click', ref });
        },
      ],
      async submitForm(url, fields, submit) {
        const page = await open(url);
        const steps = fields.map(({ role, label, value }) => ({
          action: role === 'combobox' ? 'select' : 'fill',
          ref: tabwardenRef(page, role, label),
          text: value,
        }));
        const click = { action: 'click', ref: tabwardenRef(page, 'button', submit) };
        return browser({ action: 'batch', steps: [...steps, click] });
      },
      async *readGrid() {
        let cursor: string | undefined;
        do {
          const part = await browser({ action: 'extract', cursor });
          yield part;
          cursor = headOf(part).next_cursor;
        } while (cursor);
      },
      browseFor: (url, goal) => server.call('browse_for', { url, goal }),
    };
  },
};
