import { describe, expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const { open, call } = browser;

/** A route that answers when it is told to. */
function held(text: string) {
  let answer = () => {};
  const answered = new Promise<string>((resolve) => (answer = () => resolve(text)));
  return { route: () => answered, answer };
}

/** Opens a page in the only tab, and has it run a script between calls, until that asks for `/slow`. */
async function waitingForSlow(script: string) {
  const [start, slow] = [held(''), held('Paid')];
  await call('close');
  await open(
    `<form method=post action=/slow></form><p id=out>Unpaid</p>
    <script>const start = new EventSource('/start'); start.onerror = () => { start.close(); ${script} }</script>`,
    { '/start': start.route, '/slow': slow.route, '/': 'Home' },
  );
  const [{ id }] = (await call('tabs')).tabs;
  start.answer();
  await expect
    .poll(() => browser.site.requests.map(({ url }) => url), { timeout: 10_000 })
    .toContain('/slow');
  return { id, answer: slow.answer };
}

describe.each([
  ['loads its next page', 'document.forms[0].submit()'],
  [
    'is held up by its script',
    `const request = new XMLHttpRequest(); request.open('GET', '/slow', false); request.send();
    out.textContent = request.responseText`,
  ],
])('a tab that %s', (_, script) => {
  it.each([
    ['a page', () => ({ url: browser.site.origin }), undefined],
    ['no page', () => ({}), undefined],
    ['a page that is refused', () => ({ url: 'https://unlisted.example' }), 'host_not_allowed'],
  ])('goes on after new_tab with %s', async (_, input, error) => {
    const { id, answer } = await waitingForSlow(script);
    expect((await call('new_tab', input())).error).toBe(error);
    answer();
    const shown = async () => linesOf(await call('tabs', { tab_id: id }));
    await expect.poll(shown, { timeout: 10_000 }).toEqual(['Paid']);
  });
});
