import { expect, onTestFinished, test, vi } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { parseTotp } from '../config/totp.ts';

const SEED = 'JBSWY3DPEHPK3PXP';
const totp = parseTotp(SEED);
vi.stubEnv('PORTAL_SEED', `otpauth://totp/Portal?secret=${SEED}`);
const browser = useBrowser({ secrets: { CODE: { env: 'PORTAL_SEED', hosts: ['127.0.0.1'], totp: true } } });
const FORM = '<form action="/verify"><input name="code" aria-label="Code"></form>';

/** Moves the clock forward to this many milliseconds into a code's 30 seconds, and gives the start of those. */
function setClock(ms: number): number {
  const now = Date.now;
  const start = Math.ceil(now() / 30_000) * 30_000;
  const ahead = start + ms - now();
  Date.now = () => now() + ahead;
  onTestFinished(() => void Object.assign(Date, { now }));
  return start;
}

test.each([
  ['the current code is typed', 0, 0],
  ['in its last seconds, the next one is', 29_000, 30_000],
])('%s, and neither it nor the seed shows', async (_, ms, codeAt) => {
  const page = await browser.open(FORM, {
    '/verify': ({ url }) => `<p>You sent ${url}. The key is ${SEED}, or jbsw y3dp ehpk 3pxp.`,
  });
  const code = totp?.generate({ timestamp: setClock(ms) + codeAt }) as string;
  const { raw } = await browser.call('type', {
    ref: page.ref('Code'),
    text: '{{secret:CODE}}',
    submit: true,
  });
  expect(browser.site.requests.map(({ url }) => url)).toContain(`/verify?code=${code}`);
  expect(raw).toContain('code=[redacted:CODE]. The key is [redacted:CODE], or [redacted:CODE].');
  expect(raw).not.toContain(code);
});

test('another host gets no code', async () => {
  browser.other.routes['/'] = FORM;
  const page = await browser.call('navigate', { url: browser.other.origin });
  const ref = /\[(e\d+)\] textbox/.exec(page.content)?.[1];
  setClock(0);
  expect(await browser.call('fill', { ref, text: '{{secret:CODE}}' })).toMatchObject({
    error: 'secret_not_allowed',
  });
});
