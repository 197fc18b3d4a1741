import { readFileSync } from 'node:fs';
import { basename } from 'node:path';
import { expect, it } from 'vitest';
import { allParts, linesOf, useBrowser } from '#testing/browser.ts';

const browser = useBrowser({ maxChars: 2000 });
const { open, call, value } = browser;
const PASSWORD = 'Zq7/horse:Kx9?staple';

async function typePassword(html = '', password = PASSWORD) {
  const page = await open(`<input type=password id=field aria-label=Password>${html}`);
  await call('fill', { ref: page.ref('Password'), text: password });
  return page;
}

it.each([
  ['', 'redacted-password.txt'],
  ['report for ', 'report for redacted-password.txt'],
  ['a'.repeat(54), `${'a'.repeat(54)}redacted-password.txt`],
])('saves a download that is named %j and the password under a redacted name', async (start, name) => {
  const page = await typePassword(
    `<a href="data:text/plain,kept" onclick="this.download = '${start}' + field.value + '.txt'">Save</a>`,
    start.length > 50 ? 'Wv5xj8Qk2mmB' : PASSWORD,
  );
  const [{ path }] = (await call('click', { ref: page.ref('Save') })).downloads;
  expect([basename(path), readFileSync(path, 'utf8')]).toEqual([name, 'kept']);
});

it('redacts a password over links, buttons and cells, and keeps their refs', async () => {
  await typePassword();
  const page = await open(`<p><b>Zq7/ho</b>rse:Kx9?staple<p><a href=/a>Zq7/horse</a>:Kx9?staple
    <p><button>Zq7/hor</button><button>se:Kx9?staple</button><table><tr><td>Zq7/horse:<td>Kx9?staple<td>next</table>`);
  expect(linesOf(page).map((line) => line.replaceAll('[redacted:password]', '#'))).toEqual([
    '#',
    '[#](e)#',
    '[e] button: #',
    '[e] button: #',
    '# | # | next',
  ]);
  expect((await call('read')).raw).not.toMatch(/Zq7|rse|staple/);
  expect(await call('find', { text: 'staple' })).toMatchObject({ total: 0 });
});

it('redacts a long token whose lines run over the end of a part', async () => {
  const token = Array.from({ length: 150 }, (_, at) => `Qz${at}xK7w`).join('');
  await open(`${'<p>Some ordinary words</p>'.repeat(65)}${token.replace(/.{40}/g, '<p>$&')}<p>End</p>
    <script>localStorage.token = '${token}'</script>`);
  const text = (await allParts(browser, 'snapshot')).map(({ raw }) => raw).join();
  expect([text.includes('End'), text.includes('xK7w')]).toEqual([true, false]);
});

it.each(['localStorage', 'sessionStorage'])('redacts a token in %s in the call that set it', async (area) => {
  await open('<p>Start');
  expect(
    await value(`${area}.clear();
      ${area}.state = JSON.stringify({ draft: 'Dear Ann', theme: 'solarized-dark-contrast', token: crypto.randomUUID() })`),
  ).toBe('{"draft":"Dear Ann","theme":"solarized-dark-contrast","token":"[redacted:token]"}');
});

it("redacts a frame's token, and one that was removed again", async () => {
  const show = 'document.write(sessionStorage.token = crypto.randomUUID())';
  browser.site.routes['/frame'] = `<script>${show.replace('session', 'local')}</script>`;
  await open(`<script>${show}; sessionStorage.clear()</script><iframe src="/frame"></iframe>`);
  await expect
    .poll(async () => linesOf(await call('snapshot')))
    .toEqual(['[redacted:token]', '[redacted:token]']);
});

it('gives a URL without its credentials, in a form that can be opened', async () => {
  const { origin, routes } = browser.site;
  routes['/open'] = 'Open';
  const arrived = await call('navigate', { url: `${origin.replace('//', '//ann:hunter 2@')}/open` });
  expect([arrived.url, arrived.raw.includes('hunter')]).toEqual([`${origin}/open`, false]);
});
