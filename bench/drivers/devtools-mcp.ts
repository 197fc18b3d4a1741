import { join } from 'node:path';
import { installFromNpm } from '../../testing/install.ts';
import { GRID } from '../order-grid.ts';
import { refIn, type Tool } from './driver.ts';

const VERSION = '1.13.0';

const uidOf = (page: string, role: string, label: string): string =>
  refIn(page, `${role} "${label}`, /uid=(\w+)/);

export const devtoolsMcp: Tool = {
  id: 'devtools',
  name: 'chrome-devtools-mcp',
  version: VERSION,

  async prepare(chromium) {
    const home = await installFromNpm('chrome-devtools-mcp', VERSION);
    return {
      command: process.execPath,
      args: [
        join(home, 'out/Default/gen/src/bin/chrome-devtools-mcp.js'),
        ...['--headless', '--isolated', '--executable-path', chromium, '--viewport', '1280x720'],
        ...['--no-usage-statistics', '--no-performance-crux'],
      ],
      env: { CHROME_DEVTOOLS_MCP_NO_UPDATE_CHECKS: '1' },
    };
  },

  drive(server) {
    const call = (tool: string, input: object = {}): Promise<string> =>
      server.call(tool, { pageId: 1, ...input });
    const snapshot = (): Promise<string> => call('take_snapshot');
    const open = async (url: string): Promise<string> => {
      await call('navigate_page', { url });
      return snapshot();
    };
    const click = (uid: string): Promise<string> => call('click', { uid, includeSnapshot: true });
    return {
      open,
      snapshot,
      waysToClick: [
        async (label) => {
          const uid = uidOf(await snapshot(), 'button', label);
          return () => click(uid);
        },
      ],
      async submitForm(url, fields, submit, nextPage) {
        const page = await open(url);
        const elements = fields.map(({ role, label, value }) => ({ uid: uidOf(page, role, label), value }));
        await call('fill_form', { elements });
        const uid = uidOf(page, 'button', submit);
        if (!nextPage) return click(uid);
        await call('click', { uid });
        return call('wait_for', { text: [nextPage] });
      },
      async *readGrid(page) {
        yield call('click', { uid: uidOf(page, 'gridcell', GRID.firstStop) });
        for (;;) {
          yield call('press_key', { key: 'PageDown' });
          yield call('press_key', { key: 'PageDown', includeSnapshot: true });
        }
      },
      evaluate: (source) => call('evaluate_script', { function: source, waitForStableDom: false }),
    };
  },
};
