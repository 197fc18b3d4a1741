import { expect, onTestFinished, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { guardedHost } from '#testing/guarded-host.ts';

const browser = useBrowser();

test('Playwright keeps no request of the navigations of a tab or its frames', async () => {
  const { site, other } = browser;
  site.routes['/framing'] = `<iframe src="${other.origin}/framed"></iframe>`;
  other.routes['/framed'] = '<p>Framed';
  const host = guardedHost({ allowHosts: [site.origin, other.origin] });
  onTestFinished(host.close);
  const { page } = await host.open();
  for (const visit of [1, 2, 3]) await page.goto(`${site.origin}/framing?${visit}`);
  expect(await page.frames()[1]?.textContent('p')).toBe('Framed');
  expect(await page.requests()).toEqual([]);
});

test.each([
  ['is refused', 'http://localhost:1/'],
  ['has no content', '/nothing'],
  ['becomes a download', '/file'],
])('a screenshot does not wait for a navigation that %s', async (_, href) => {
  const page = await browser.open(`<title>Stays</title><a href="${href}">Leave</a>`, {
    '/nothing': (_, response) => response.writeHead(204).end(),
    '/file': (_, response) => response.writeHead(200, { 'content-disposition': 'attachment' }).end('file'),
  });
  await browser.call('click', { ref: page.ref('Leave') });
  expect(await browser.call('screenshot')).toMatchObject({ ok: true, images: [{ mimeType: 'image/png' }] });
  expect(await browser.value('document.title')).toContain('Stays');
});
