import { expect, test } from 'vitest';
import * as z from 'zod';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const { signal } = new AbortController();

test("run takes an action of the caller's own, and gives its fields back redacted and whole", async () => {
  const { session, open, call } = browser;
  const page = await open('<title>Home</title><input type=password aria-label=Key>');
  await call('fill', { ref: page.ref('Key'), text: 'hunter22' });
  const action = {
    summary: 'Count',
    input: { times: z.number() },
    effect: 'reads',
    run: async (context, { times }) => ({
      own: context.session === session,
      title: await context.patiently(() => context.tab.page.title()),
      content: 'hunter22 '.repeat(times),
    }),
  };
  expect(await session.run(action, { times: '2000' })).toMatchObject({
    ok: true,
    own: true,
    title: 'Home',
    content: '[redacted:password] '.repeat(2000),
  });
  expect(await session.run(action, {})).toMatchObject({ ok: false, error: 'invalid_input' });
});

test('enqueue takes its turn among the calls, and tabs gives the open tabs', async () => {
  const { session, open, call } = browser;
  const { url } = await open('<p>One</p>');
  const order = [];
  await Promise.all([
    call('wait_for', { time: 0.1 }).then(() => order.push('call')),
    session.enqueue({}, async (own) => (await session.tabs(own)).activeUrl).then((at) => order.push(at)),
  ]);
  expect(order).toEqual(['call', url]);
});

test('the other members reach the state that calls use', async () => {
  const { session, open, call, value } = browser;
  const page = await open('<input id=f aria-label=Note>');
  session.serve(signal);
  const tabs = await session.tabs(signal);
  expect(session.refs.resolve(page.ref('Note'), await tabs.active(), tabs.all()).target.ref).toBe(
    page.ref('Note'),
  );
  session.clipboard = 'pasted';
  await call('press_key', { key: 'Control+v', ref: page.ref('Note') });
  expect([await value('f.value'), session.clipboard]).toEqual(['pasted', 'pasted']);
  const cursor = session.cursors.add(async () => ({ ok: true, mine: 1 }));
  expect(await call('snapshot', { cursor })).toMatchObject({ mine: 1 });
  session.secrets.notePassword('swordfish');
  expect(session.redact('swordfish')).toBe('[redacted:password]');
  await expect(session.files.reserve('../out')).rejects.toMatchObject({ code: 'path_not_allowed' });
  await session.learnCookies();
  expect(await session.afterCall()).toEqual({ notices: {}, url: page.url });
  await session.closeBrowser();
  expect(session.holdsContext).toBe(false);
});
