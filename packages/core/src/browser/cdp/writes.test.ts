import { setTimeout as delay } from 'node:timers/promises';
import { expect, it, onTestFinished, vi } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { refOf } from '#testing/mcp.ts';
import { Frame } from './frame.ts';

const browser = useBrowser();
const { open, call } = browser;
const fails =
  (ms = 0) =>
  async (_, response) =>
    void response.writeHead(await delay(ms, 500)).end();
const json = (answer) => (_, response) =>
  void response.setHeader('content-type', 'application/json').end(JSON.stringify(answer));
const post = (path: string) => `fetch('${path}', { method: 'POST' })`;
const button = (script: string) => `<button onclick="${script}">Save</button><button>Dead</button>`;
const failed = (path: string) => [{ method: 'POST', url: browser.site.origin + path, status: 500 }];

/** A route that answers when the test says so. */
function held() {
  const { promise, resolve } = withResolvers();
  return {
    route: (_, response) => resolve(response),
    answer: async (status) => (await promise).writeHead(status).end(),
  };
}

function withResolvers() {
  let resolve = (_) => {};
  return { promise: new Promise((given) => (resolve = given)), resolve };
}

it.each([
  ['GraphQL', { query: '{ tasks { id } }' }, { query: 'mutation { tick }' }],
  ['plain', { task: 0 }, { task: 1 }],
])('follows a %s write to an address that the page polls', async (_, poll, write) => {
  const page = await open(
    `<label><input type=checkbox id=box>Done</label><script>
      const send = (body) => fetch('/api', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify(body) });
      setInterval(() => send(${JSON.stringify(poll)}), 60);
      box.onchange = async () => (box.checked = (await send(${JSON.stringify(write)})).ok)</script>`,
    {
      '/api': (request, response, body) =>
        body === JSON.stringify(poll) ? '' : fails(400)(request, response),
    },
  );
  await expect.poll(() => browser.site.requests.length).toBeGreaterThan(10);
  expect(await call('click', { ref: page.ref('Done') })).toMatchObject({
    error: 'write_failed',
    failed_requests: failed('/api'),
  });
});

it('does not blame a click for a poll that first goes out before the step has reached the page', async () => {
  const page = await open(
    `${button("this.after('Saved')")}<script>setInterval(() => window.due && (window.due = !${post('/poll')}), 20)</script>`,
    { '/poll': fails() },
  );
  await call('click', { ref: page.ref('Save') });
  // The next step's calls are slow to arrive, and keep their order.
  const { call: inPage } = Frame.prototype;
  let polled: Promise<void> | undefined;
  const slow = vi.spyOn(Frame.prototype, 'call').mockImplementation(async function (this: Frame, ...args) {
    if (args[0] === 'begin')
      polled ??= this.cdp
        .send('Runtime.evaluate', { expression: 'window.due = true' })
        .then(() => vi.waitFor(() => expect(browser.site.requests.at(-1)?.url).toBe('/poll'), 20_000));
    await polled;
    return inPage.apply(this, args);
  });
  onTestFinished(() => slow.mockRestore());
  const { message } = await call('click', { ref: page.ref('Save') });
  expect([message, browser.site.requests.at(-1)?.url]).toEqual([undefined, '/poll']);
});

it.each(['snapshot', 'navigate', 'close'])('reports a late failure with the next %s', async (action) => {
  const save = held();
  const page = await open(button(`this.after('Saved'); ${post('/save')}`), {
    '/save': save.route,
    '/away': 'Away',
  });
  const clicked = await call('click', { ref: page.ref('Save') });
  expect(clicked).toMatchObject({ ok: true, pending_requests: [{ method: 'POST' }] });
  const next = call(action, action === 'navigate' ? { url: `${browser.site.origin}/away` } : {});
  await delay(200);
  await save.answer(500);
  expect([(await next).failed_requests, (await next).pending_requests]).toEqual([failed('/save'), undefined]);
  expect((await call('tabs')).failed_requests).toBeUndefined();
});

it('reports a write that begins after its action has ended', async () => {
  const page = await open(button(`setTimeout(() => ${post('/autosave')}.then(() => fetch('/seen')), 1000)`), {
    '/autosave': fails(),
    '/seen': '',
  });
  await call('click', { ref: page.ref('Save') });
  await expect.poll(() => browser.site.requests.at(-1)?.url).toBe('/seen');
  expect((await call('click', { ref: page.ref('Dead') })).failed_requests).toEqual(failed('/autosave'));
});

it('follows many writes of one action, and those of each step of a batch', async () => {
  const each =
    "(async () => { for (let id = 0; id < 30; id++) await fetch('/row', { method: 'POST', body: id }) })()";
  const page = await open(button(each), {
    '/row': (request, response, id) => (id % 2 ? fails()(request, response) : ''),
  });
  const steps = ['Save', 'Dead'].map((name) => ({ action: 'click', ref: page.ref(name) }));
  expect((await call('batch', { steps })).failed_requests).toHaveLength(15);
});

it.each([
  ['a beacon', "navigator.sendBeacon('/save')"],
  ['a worker', "new Worker('/worker.js')"],
  ['a form that targets a frame', 'document.forms[0].submit()'],
])('reports the failure of %s', async (_, script) => {
  const page = await open(
    `${button(script)}<form method=post action=/save target=sink></form><iframe name=sink></iframe>`,
    {
      '/save': fails(),
      '/worker.js': (_, response) =>
        void response.setHeader('content-type', 'text/javascript').end(post('/save')),
    },
  );
  const reported = [(await call('click', { ref: page.ref('Save') })).failed_requests];
  const next = async () => (reported[0] ??= (await call('tabs')).failed_requests);
  await expect.poll(next).toEqual(failed('/save'));
});

it('reports the failure of a write in a frame of another site', async () => {
  Object.assign(browser.other.routes, { '/framed': button(post('/save')), '/save': fails(100) });
  await open(`<iframe src="${browser.other.origin}/framed"></iframe>`);
  const ref = refOf(await call('snapshot'), 'Save');
  expect((await call('click', { ref })).failed_requests).toMatchObject([{ status: 500 }]);
});

it.each([
  [{ errors: [{ message: 'Locked' }], data: null }, true],
  [{ success: false, message: 'Locked' }, true],
  [{ errors: [], error: null, data: 1 }, false],
])('reads the answer %j, whose status is 200', async (answer, refused) => {
  const page = await open(button(`${post('/save')}.then((reply) => reply.json())`), {
    '/save': json(answer),
  });
  const { failed_requests } = await call('click', { ref: page.ref('Save') });
  expect(failed_requests).toEqual(
    refused ? [expect.objectContaining({ error: expect.stringContaining('Locked') })] : undefined,
  );
});

it('says that the fate of a write is unknown when the page leaves it behind', async () => {
  const page = await open(button(`${post('/save')}; setTimeout(() => (location = '/away'), 100)`), {
    '/save': held().route,
    '/away': 'Away',
  });
  expect((await call('click', { ref: page.ref('Save') })).failed_requests).toMatchObject([
    { status: null, error: expect.stringContaining('may or may not have taken effect') },
  ]);
});
