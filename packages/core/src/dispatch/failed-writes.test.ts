import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import type { Route } from '#testing/site.ts';
import { answers, inTurn, post, redirects, saveButton } from '#testing/writes.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-writes-'));
afterAll(() => rmSync(folder, { recursive: true }));
const UNLISTED = 'https://tracker.invalid/collect';
const FORM = '<form method=post action=/save><input name=note aria-label=Note><button>Save</button></form>';
const hangsUp: Route = (request) => void request.socket.destroy();
const save = { target: 'Save' };

describe('under an allowlist', () => {
  const browser = useBrowser({ uploadDirs: [folder], navigationTimeout: 5 }, { concurrent: true });
  const { open, call } = browser;

  describe.concurrent('the outcome of a write', () => {
    it.each([
      ['fetch', saveButton(post('/save')), hangsUp],
      ['a form', FORM, hangsUp],
      ['a form that is never answered', FORM, () => {}],
    ])('a save by %s that gets no answer is unknown, and no retry is advised', async (_, html, route) => {
      await open(html, { '/save': route });
      const { error, message } = await call('click', save);
      expect([error, message]).toEqual(['write_failed', expect.stringContaining('may have taken effect')]);
      expect(message).not.toMatch(/try again/i);
    });

    it('a save that fails again fails again', async () => {
      await open(saveButton(post('/save')), { '/save': answers(500) });
      for (let round = 0; round < 5; round++) expect((await call('click', save)).error).toBe('write_failed');
    });

    it('a batch does not go on past a write that fails slowly', async () => {
      await open(`${saveButton(post('/save'))}<button onclick="${post('/next')}">Next</button>`, {
        '/save': answers(500, '', 3500),
      });
      const steps = ['Save', 'Next'].map((target) => ({ action: 'click', target }));
      expect(await call('batch', { steps })).toMatchObject({
        error: 'write_failed',
        results: [{ ok: false }],
      });
      expect(browser.site.requests.map(({ url }) => url)).not.toContain('/next');
    });

    it('close waits for a save that is put off after a slow answer, and fails with it', async () => {
      const page = await open(saveButton(`await fetch('/slow'); setTimeout(() => ${post('/save')}, 2500)`), {
        '/slow': answers(200, '', 400),
        '/save': answers(500),
      });
      expect(await call('click', { ref: page.ref('Save') })).toMatchObject({ ok: true });
      expect(await call('close')).toMatchObject({ error: 'write_failed', http_status: 500 });
    });

    it("a batch fails if an earlier step's write fails during its last", async () => {
      await open(saveButton(`setTimeout(() => ${post('/save')}.then(() => save.after('Over')), 800)`), {
        '/save': answers(500),
      });
      const steps = [
        { action: 'click', ...save },
        { action: 'wait_for', text: 'Over' },
      ];
      expect((await call('batch', { steps })).error).toBe('write_failed');
    });

    it.each([
      [200, undefined],
      [500, 'write_failed'],
    ])("close waits for a timer's write, which gets %i", async (status, error) => {
      await open(saveButton(`setTimeout(() => ${post('/save')}, 2500)`), { '/save': answers(status) });
      expect((await call('click', save)).ok).toBe(true);
      expect((await call('close')).error).toBe(error);
      expect(browser.site.requests.at(-1)).toMatchObject({ method: 'POST' });
      expect(browser.session.holdsContext).toBe(false);
    });

    it.each([
      ['fetch', saveButton(post('/save'))],
      ['XHR', saveButton("const xhr = new XMLHttpRequest(); xhr.open('PUT', '/save'); xhr.send('a')")],
      ['a short timer', saveButton(`setTimeout(() => ${post('/save')}, 100)`)],
      ['fetch after a token', saveButton(`await fetch('/token'); ${post('/save')}`)],
      ['a form', FORM],
      ['a form that is sent on', FORM.replace('/save', '/moved')],
      ['a form into a frame', `${FORM.replace('<form', '<form target=sink')}<iframe name=sink></iframe>`],
      ['a form into a new tab', FORM.replace('<form', '<form target=_blank')],
    ])('a save by %s that gets 500 fails, with the start of the answer', async (_, html) => {
      await open(html, {
        '/save': answers(500, '<style>p {}</style><h1>Disk</h1><p>is full'),
        '/moved': redirects(307, '/save'),
        '/token': '',
      });
      const result = await call('click', save);
      expect(result).toMatchObject({
        ok: false,
        error: 'write_failed',
        http_status: 500,
        content_trusted: false,
      });
      expect(result.message).toMatch(/\/save was answered 500 .*may have taken effect.*Disk is full$/);
      for (const { id } of result.opened_tabs ?? []) await call('close_tab', { tab_id: id });
    });

    it('the report of changes comes with the failure, and a refusal says that it had no effect', async () => {
      await open(saveButton(`save.after('Saved'); ${post('/save')}`), {
        '/save': answers(409, { why: 'Locked' }),
      });
      const result = await call('click', save);
      expect(result).toMatchObject({
        error: 'write_failed',
        changed: true,
        failed_requests: [{ status: 409 }],
      });
      expect(result.message).toMatch(/should not have taken effect.*Locked/);
      expect(result.content).toContain('Saved');
    });

    it('quotes an answer that the page never reads, without a password and in short', async () => {
      await open(`<input type=password id=word aria-label=Word>${saveButton(post('/save', 'word.value'))}`, {
        '/save': (_, response, body) =>
          void response.writeHead(400, { 'cache-control': 'no-store' }).end(`No ${body} ${'x'.repeat(5000)}`),
      });
      await call('fill', { target: 'Word', text: 'hunter2<b>hunter2' });
      const { message } = await call('click', save);
      expect(message).toContain('No [redacted:password] xxx');
      expect(message.length).toBeLessThan(600);
    });

    it('a form that is sent on to an error or a refused host says that it was sent', async () => {
      await open(FORM, { '/save': redirects(303, '/done'), '/done': answers(500, 'Broken') });
      expect(await call('click', save)).toMatchObject({ error: 'write_failed', http_status: 500 });
      await open(FORM, { '/save': redirects(303, UNLISTED) });
      expect(await call('click', save)).toMatchObject({
        error: 'host_not_allowed',
        message: expect.stringContaining('do not repeat the action'),
      });
    });

    it.each([
      ['a page', '<p>Done'],
      ['no content', answers(204)],
      ['a page that has gone', redirects(303, '/gone')],
      [
        'a file',
        (_, response) => void response.writeHead(200, { 'content-disposition': 'attachment' }).end('a'),
      ],
    ])('a form that is answered with %s is ok', async (_, route) => {
      await open(FORM, { '/save': route });
      const result = await call('click', save);
      expect([result.message, result.failed_requests]).toEqual([undefined, undefined]);
    });

    it('a host that is listed by name counts as the site does', async () => {
      browser.other.routes['/save'] = (_, response) =>
        void response.writeHead(500, { 'access-control-allow-origin': '*' }).end();
      await open(saveButton(post(`${browser.other.origin}/save`)));
      expect((await call('click', save)).error).toBe('write_failed');
    });

    it.each([
      ['as it is', 'note.value'],
      ['in a form', 'new URLSearchParams({ a: note.value })'],
      ['in JSON in a form', 'new URLSearchParams({ a: JSON.stringify({ b: note.value }) })'],
      ['in base64', "btoa(unescape(encodeURIComponent('x' + note.value)))"],
      ['in parts', "(() => { const data = new FormData(); data.set('a', note.value); return data })()"],
      ['in a blob', "new Blob([note.value], { type: 'application/json' })"],
    ])("a refused write that carries what was typed %s fails with the guard's code", async (_, body) => {
      await open(saveButton(post(UNLISTED, body)));
      await call('fill', { target: 'Note', text: 'Привет, "мир" & co' });
      expect(await call('click', save)).toMatchObject({
        error: 'host_not_allowed',
        message: expect.stringContaining('was not sent'),
      });
    });

    it.each([500, 403])(
      'another record that is saved does not make up for one that got %i',
      async (status) => {
        const each = `for (const id of [1, 2]) await ${post('/row', 'JSON.stringify({ id })')}`;
        await open(saveButton(each), { '/row': inTurn(answers(status), '') });
        expect((await call('click', save)).message).toMatch(new RegExp(`answered ${status}.*was accepted`));
      },
    );

    it('Enter, an autosave, an upload and a reload fail in the same way', async () => {
      const file = join(folder, 'a.txt');
      writeFileSync(file, 'a');
      const routes = { '/save': answers(500, 'No') };
      await open(
        `<input aria-label=Title oninput="${post('/save', 'value')}"><input type=file aria-label=File onchange="${post('/save', 'files[0]')}">
      <select aria-label=Size onchange="${post('/save', 'value')}"><option>S<option>L</select>${FORM}`,
        routes,
      );
      const errors = [
        await call('fill', { target: 'Title', text: 'Plan' }),
        await call('select', { target: 'Size', values: ['L'] }),
        await call('upload_file', { target: 'File', paths: [file] }),
        await call('type', { target: 'Note', text: 'Hello', submit: true }),
        await call('reload'),
      ].map(({ error }) => error);
      expect(errors).toEqual(Array(5).fill('write_failed'));
    });
  });

  // Whose a request is depends on its timing, so these run alone.
  const query =
    "{ method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ query: '{ a }' }) }";
  const retried = (again: string) => `if (!(await ${post('/stale', "'a=1&token=old'")}).ok) { ${again} }`;
  it.each([
    ['refused analytics', saveButton(`${post(UNLISTED, "'click'")}; ${post('/ok')}`)],
    ['a beacon', saveButton("navigator.sendBeacon('/bad')")],
    ['a poll', `${saveButton(post('/slow'))}<script>setInterval(() => ${post('/bad')}, 150)</script>`],
    [
      'a poll that awaits its answers',
      `${saveButton(post('/slow'))}<script>(async () => { for (;;) { await ${post('/bad')};
        await new Promise((resolve) => setTimeout(resolve, 150)) } })()</script>`,
    ],
    ['what the next page sends as it loads', saveButton("location = '/loads'")],
    [
      'what a new frame sends as it loads',
      saveButton(
        "document.body.insertAdjacentHTML('beforeend', '<iframe src=/loads></iframe>'); await fetch('/slow')",
      ),
    ],
    ['a GraphQL query', saveButton(`fetch('/bad', ${query})`)],
    ['a 401 that is retried', saveButton(retried(post('/stale', "'a=1&token=old'")))],
    [
      'a 401 that is retried with a new token',
      saveButton(
        retried(`await ${post('/ok')}; ${post('/stale', "new URLSearchParams('a=1&token=new')")}`).replace(
          "'a=1&token=old'",
          "new URLSearchParams('a=1&token=old')",
        ),
      ),
    ],
    [
      'a 401 that is retried after a pause',
      saveButton(retried(`setTimeout(() => ${post('/stale', "'a=1&token=old'")}, 900)`)),
    ],
    [
      'a search that the next one replaces',
      saveButton(
        `const stop = new AbortController(); fetch('/slow', { method: 'POST', body: 'a', signal: stop.signal }); setTimeout(() => { stop.abort(); ${post('/slow', "'ab'")} }, 50)`,
      ),
    ],
    [
      'a count that outlives its page',
      saveButton("fetch('/slow', { method: 'POST', keepalive: true }); location = '/ok'"),
    ],
  ])('%s does not fail a good click', async (_, html) => {
    await open(html, {
      '/ok': 'Fine',
      '/bad': answers(500),
      '/slow': answers(200, '', 400),
      '/stale': inTurn(answers(401), ''),
      '/loads': `Next<script>${post('/bad')}</script>`,
    });
    expect((await call('click', save)).message).toBeUndefined();
  });

  it('a tracker that repeats an address with a typed text in it does not fail a later click', async () => {
    await open('<form action=/found><input name=q aria-label=Search></form>', {
      '/found': saveButton(post(UNLISTED, 'location.href')),
    });
    await call('type', { target: 'Search', text: 'garden chairs', submit: true });
    expect((await call('click', save)).message).toBeUndefined();
  });
});

describe('with every host allowed', () => {
  const browser = useBrowser({ allowHosts: ['*'], allowPrivate: true, allowHttp: true });

  it("another site's failure is only listed, unless the action was in its frame", async () => {
    const { other, open, call } = browser;
    other.routes['/save'] = (_, response) =>
      void response.writeHead(500, { 'access-control-allow-origin': '*' }).end();
    other.routes['/framed'] = `<button onclick="${post('/save')}">Pay</button>`;
    await open(`${saveButton(post(`${other.origin}/save`))}<iframe src="${other.origin}/framed"></iframe>`);
    expect(await call('click', save)).toMatchObject({ ok: true, failed_requests: [{ status: 500 }] });
    expect((await call('click', { target: 'Pay' })).error).toBe('write_failed');
  });
});

describe('read-only', () => {
  const { open, call } = useBrowser({ readOnly: true });

  it.each([
    ['fetch', saveButton(post('/save'))],
    ['a form', FORM],
    ['a form into a frame', `${FORM.replace('<form', '<form target=sink')}<iframe name=sink></iframe>`],
  ])('a save by %s fails with read_only', async (_, html) => {
    await open(html);
    const result = await call('click', save);
    expect(result.error).toBe('read_only');
    expect(result.raw).not.toContain('taken effect');
  });

  it('so does one that a service worker passes on', async () => {
    const worker =
      'onactivate = () => clients.claim(); onfetch = (event) => event.respondWith(fetch(event.request))';
    const script =
      "navigator.serviceWorker.oncontrollerchange = () => save.after('Ready'); navigator.serviceWorker.register('/worker.js')";
    await open(`${saveButton(post('/save'))}<script>${script}</script>`, {
      '/worker.js': (_, response) => void response.setHeader('content-type', 'text/javascript').end(worker),
    });
    await call('wait_for', { text: 'Ready' });
    expect((await call('click', save)).error).toBe('read_only');
  });
});

describe('with approval', () => {
  let decide = (_: boolean): void => {};
  const browser = useBrowser({ writes: 'ask' });
  const onApproval = () => new Promise<boolean>((resolve) => (decide = resolve));
  async function decided(html: string, route: Route, approve: boolean) {
    await browser.open(html, { '/save': route });
    const { approval } = await browser.session.call({ action: 'click', ...save }, { onApproval });
    decide(approve);
    return browser.call('wait_for', { approval });
  }

  describe.each([
    ['fetch', saveButton(post('/save'))],
    ['a form', FORM],
  ])('a save by %s', (_, html) => {
    it('fails in wait_for if the server refuses it', async () => {
      expect(await decided(html, answers(500, 'No'), true)).toMatchObject({
        error: 'write_failed',
        http_status: 500,
      });
      expect(await decided(html, 'Done', true)).toMatchObject({ ok: true, http_status: 200 });
    });

    it('that is refused was not sent, and nothing says otherwise', async () => {
      const refused = await decided(html, '', false);
      expect(refused).toMatchObject({
        error: 'approval_denied',
        message: expect.stringContaining('was not sent'),
      });
      expect(refused.raw + (await browser.call('snapshot')).raw).not.toContain('taken effect');
    });
  });

  it('an approved form that comes back is invalid', async () => {
    const marked = FORM.replace('name=note', 'name=note aria-invalid=true');
    expect((await decided(FORM, marked, true)).error).toBe('form_invalid');
  });
});
