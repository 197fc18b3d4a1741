import { join } from 'node:path';
import { installFromNpm } from '../../testing/install.ts';
import { GRID } from '../order-grid.ts';
import { refIn, type Tool } from './driver.ts';

const VERSION = '0.0.86';

const refOf = (page: string, role: string, label: string): string =>
  refIn(page, `${role} "${label}`, /\[ref=(\w+)\]/);

export const playwrightMcp: Tool = {
  id: 'playwright',
  name: 'Playwright MCP',
  version: VERSION,

  async prepare(chromium) {
    const home = await installFromNpm('@playwright/mcp', VERSION);
    return {
      command: process.execPath,
      args: [
        ...[join(home, 'cli.js'), '--headless', '--isolated', '--executable-path', chromium],
        // By default each action also writes a snapshot to a file, echoes its code and waits 500 ms.
        ...['--snapshot-mode', 'none', '--codegen', 'none', '--timeout-settle', '0'],
      ],
    };
  },

  drive(server) {
    const snapshot = (): Promise<string> => server.call('browser_snapshot', {});
    const open = async (url: string): Promise<string> => {
      await server.call('browser_navigate', { url });
      return snapshot();
    };
    const click = async (target: string, nextPage?: string): Promise<string> => {
      await server.call('browser_click', { target });
      if (nextPage) await server.call('browser_wait_for', { text: nextPage });
      return snapshot();
    };
    return {
      open,
      snapshot,
      waysToClick: [
        async (label) => {
          const ref = refOf(await snapshot(), 'button', label);
          return () => click(ref);
        },
      ],
      async submitForm(url, fields, submit, nextPage) {
        const page = await open(url);
        await server.call('browser_fill_form', {
          fields: fields.map(({ role, label, value }) => ({
            target: refOf(page, role, label),
            name: label,
            type: role,
            value,
          })),
        });
        return click(refOf(page, 'button', submit), nextPage);
      },
      async *readGrid(page) {
        yield server.call('browser_click', { target: refOf(page, 'gridcell', GRID.firstStop) });
        for (;;) {
          yield server.call('browser_press_key', { key: 'PageDown' });
          yield server.call('browser_press_key', { key: 'PageDown' });
          yield snapshot();
        }
      },
      evaluate: (source) => server.call('browser_evaluate', { function: source }),
    };
  },
};
