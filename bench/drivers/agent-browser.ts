import { chmod } from 'node:fs/promises';
import { join } from 'node:path';
import { installFromNpm } from '../../testing/install.ts';
import { commandLine } from '../connection.ts';
import { GRID } from '../order-grid.ts';
import { refIn, type Tool } from './driver.ts';

const VERSION = '0.41.2';

const selectorOf = (page: string, role: string, label: string): string =>
  `@${refIn(page, `${role} "${label}`, /ref=(e\d+)/)}`;

export const agentBrowser: Tool = {
  id: 'agent-browser',
  name: 'agent-browser',
  version: VERSION,

  async prepare(chromium) {
    const home = await installFromNpm('agent-browser', VERSION);
    // The native binary, as a global install links it: the package's Node wrapper would add to its start.
    const command = join(home, `bin/agent-browser-${process.platform}-${process.arch}`);
    await chmod(command, 0o755);
    return {
      command,
      args: ['mcp'],
      env: {
        AGENT_BROWSER_EXECUTABLE_PATH: chromium,
        AGENT_BROWSER_NO_VERSION_CHECK: '1',
        // Its daemon outlives an interrupted run.
        AGENT_BROWSER_IDLE_TIMEOUT_MS: '300000',
      },
    };
  },

  async openShell(chromium, url) {
    const command = commandLine({ ...(await this.prepare(chromium)), args: [] });
    await command('open', url);
    return {
      snapshot: () => command('snapshot', '--compact'),
      async findButton(label) {
        const selector = selectorOf(await command('snapshot', '--interactive'), 'button', label);
        return () => command('batch', '--bail', `click ${selector}`, 'read');
      },
      close: () => command('close'),
    };
  },

  drive(server) {
    const call = (tool: string, input = {}): Promise<string> => server.call(`agent_browser_${tool}`, input);
    const snapshot = (): Promise<string> => call('snapshot', { interactive: false, compact: true });
    const controls = (): Promise<string> => call('snapshot');
    const changes = (): Promise<string> =>
      call('snapshot', { interactive: false, compact: true, delta: true });
    const text = (): Promise<string> => call('read');
    return {
      async open(url) {
        await call('open', { url });
        return snapshot();
      },
      snapshot,
      // A delta has the fewest tokens, the plain text comes soonest.
      waysToClick: [changes, text].map((look) => async (label) => {
        const selector = selectorOf(await controls(), 'button', label);
        await look();
        return async () => {
          await call('click', { selector });
          return look();
        };
      }),
      async submitForm(url, fields, submit, nextPage) {
        await call('open', { url });
        const page = await controls();
        for (const { role, label, value } of fields) {
          const selector = selectorOf(page, role, label);
          if (role === 'checkbox') await call('check', { selector });
          else if (role === 'combobox') await call('select', { selector, values: [value] });
          else await call('fill', { selector, text: value });
        }
        await call('click', { selector: selectorOf(page, 'button', submit) });
        if (nextPage) await call('wait_for_text', { text: nextPage });
        // A delta would need a baseline first, which costs more than the whole text.
        return text();
      },
      async *readGrid() {
        for (;;) {
          yield call('scroll', { selector: GRID.scroller, direction: 'down', amount: GRID.drawnPixels });
          yield call('get_text', { selector: GRID.scroller });
        }
      },
      evaluate: (source) => call('eval', { script: `(${source})()` }),
      quit: () => call('close'),
    };
  },
};
