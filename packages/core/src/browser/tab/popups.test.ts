import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const { open, call } = browser;

it('reports a window that a page opens just before new_tab, and not the new tab', async () => {
  for (const ms of [0, 5, 10, 20, 40]) {
    let release = (): void => {};
    const waiting = new Promise<void>((ready) => {
      browser.site.routes['/go'] = (_, response) => {
        release = () => void response.end();
        ready();
      };
    });
    await open(
      `<script>onload = () => setTimeout(() => fetch('/go').then(() => open('/popup')), 100)</script><button>A</button>`,
      { '/popup': 'Popup' },
    );
    await waiting;
    setTimeout(release, ms);
    const made = await call('new_tab');
    const opened = [...(made.opened_tabs ?? [])];
    const look = async () => opened.push(...((await call('tabs')).opened_tabs ?? []));
    await expect.poll(look, { timeout: 5000 }).toBe(1);
    expect(opened).toMatchObject([{ url: `${browser.site.origin}/popup` }]);
    for (const tab_id of [opened[0].id, made.tab_id]) await call('close_tab', { tab_id });
  }
});
