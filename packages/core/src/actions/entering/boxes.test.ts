import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

process.env.TABWARDEN_TEST_CODE = '493857';
const browser = useBrowser(() => ({
  secrets: { CODE: { env: 'TABWARDEN_TEST_CODE', hosts: [browser.site.origin] } },
}));
const { open, call } = browser;

it.each([
  ['a row of boxes', `<div>${'<input aria-label=Code maxlength=1>'.repeat(6)}</div>`],
  [
    'one field that is drawn as boxes',
    `<div id=slots>${'<div></div>'.repeat(6)}<input aria-label=Code autocomplete=one-time-code
      oninput="[...value].forEach((digit, at) => slots.children[at].textContent = digit)"></div>`,
  ],
])('no digit of a secret shows in %s', async (_, html) => {
  const page = await open(`<h1>Sign in with the code from your phone</h1>${html}<button>Go</button>`);
  const replies = [
    await call('fill', { ref: page.ref('Code'), text: '{{secret:CODE}}' }),
    await call('snapshot'),
    await call('snapshot', { interactive: true }),
    await call('read'),
  ];
  expect(replies[1]?.content).toContain('(filled)');
  for (const { ok, content } of replies)
    expect([ok, content.replace(/<\/?untrusted.*|^(URL|Interactive).*|\be\d+/gm, '').match(/\d/g)]).toEqual([
      true,
      null,
    ]);
});
