import { setTimeout as delay } from 'node:timers/promises';
import { describe, expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser({ navigationTimeout: 5 });
const { open, call, value } = browser;
const after = (ms: number, text: string) => () => delay(ms, text);
const never = () => new Promise(() => {});
const render = 'fetch("/data").then((reply) => reply.text()).then((text) => app.textContent = text)';

describe('settling', () => {
  it.each([
    ['a slow fetch', render, 800],
    ['a timer and a fetch', `setTimeout(() => ${render}, 800)`, 0],
  ])('returns an app that renders after %s', async (_, script, ms) => {
    expect(
      linesOf(
        await open(`<div id=app>Loading…</div><script>${script}</script>`, { '/data': after(ms, 'Ready') }),
      ),
    ).toEqual(['Ready']);
  });

  it('still waits for a request after the page has made over a thousand by itself', async () => {
    const flood =
      'for (let n = 0; n < 110; n++) await Promise.all(Array.from({ length: 10 }, () => fetch("/poll").then((reply) => reply.text())))';
    let finish = () => {};
    const finished = new Promise<void>((resolve) => (finish = resolve));
    const page = await open(
      `<button onclick='${render}'>Go</button><p id=app>Old</p>
      <script>setTimeout(async () => { ${flood}; fetch('/done'); }, 4000)</script>`,
      { '/data': after(400, 'New'), '/poll': 'same', '/done': () => String(finish()) },
    );
    await finished;
    expect((await call('click', { ref: refOf(page, 'Go') })).content).toContain('+ New');
  });

  it('waits for the chain of timers and requests that a click starts', async () => {
    const page = await open(
      `<button onclick='setTimeout(() => fetch("/first").then(() => ${render}), 100)'>Go</button><p id=app>Old</p>`,
      { '/first': after(200, ''), '/data': after(200, 'New') },
    );
    expect(linesOf(await call('click', { ref: page.ref('Go') }))).toEqual(['- Old', '+ New']);
  });

  it('is not held up by a page that polls, streams and animates for ever', async () => {
    const page = await open(
      `<style>@keyframes spin { to { rotate: 1turn } }</style><p id=c style="animation:spin 1s infinite"></p><button onclick="this.textContent='Done'">Go</button><script>
      new EventSource('/stream'); (async () => { for (;;) await fetch('/poll?' + Date.now()) })();
      (function draw() { c.textContent = performance.now(); requestAnimationFrame(draw) })()</script>`,
      {
        '/poll': after(30, ''),
        '/stream': (_, response) =>
          void response.writeHead(200, { 'content-type': 'text/event-stream' }).write(':\n\n'),
      },
    );
    await call('wait_for', { time: 0.3 });
    const clicked = await call('click', { ref: page.ref('Go') });
    expect([clicked.changed, clicked.loading]).toEqual([true, undefined]);
  });

  it('says when it gave up, and reports what came later with the next result', async () => {
    let answer = () => {};
    const page = await open(
      `<button onclick='${render}.then(() => alert("Saved"))'>Go</button><button>Dead</button><p id=app></p>`,
      { '/data': () => new Promise((resolve) => (answer = () => resolve('Late'))) },
    );
    expect(await call('click', { ref: page.ref('Go') })).toMatchObject({ loading: true, changed: false });
    answer();
    await delay(500);
    const next = await call('click', { ref: page.ref('Dead') });
    expect(next).toMatchObject({ changed: false, dialogs: [{ type: 'alert', message: 'Saved' }] });
    expect(linesOf(next)).toEqual(['(changed by itself:)', '+ Late']);
  });

  it.each([
    ['soon', 200],
    ['late', undefined],
  ])('does not miss what a load handler does after a picture that comes %s', async (_, ms) => {
    let answer = () => {};
    const page = await open(
      `${'<p>Some words that fill the page.'.repeat(9)}<button id=b>Old</button><img src=/picture>
      <script>onload = () => b.outerHTML = '<button>New</button>'</script>`,
      { '/picture': () => (ms ? delay(ms, '') : new Promise((resolve) => (answer = () => resolve('')))) },
    );
    answer();
    const told = page.loading ? await call('wait_for', { text: 'New' }) : page;
    expect(told.content).toMatch(/\[e\d+\] button: New/);
    if (!ms) expect(page.loading).toBe(true);
  });

  it.each([
    ['navigate', 'out.textContent = "Later"', '+ Later'],
    ['snapshot', 'out.textContent = "Later"', '+ Later'],
    ['navigate', 'location = "/elsewhere"', 'Another page'],
  ])('after %s, reports with the next result that the page did `%s`', async (action, script, shown) => {
    let order = () => {};
    await open(
      `<p id=out>Now</p>${'<p><b>Filler</b>'.repeat(600)}<script>setTimeout(() => fetch('/order').then(() => { ${script}; fetch('/done') }), 300)</script>`,
      {
        '/order': () => new Promise((resolve) => (order = () => resolve(''))),
        '/done': '',
        '/elsewhere': 'Another page',
      },
    );
    if (action === 'snapshot') await call('snapshot');
    const asked = (path: string) => browser.site.requests.some(({ url }) => url === path);
    await expect.poll(() => asked('/order'), { timeout: 5000 }).toBe(true);
    order();
    await expect.poll(() => asked('/done') || asked('/elsewhere'), { timeout: 5000 }).toBe(true);
    expect(linesOf(await call('wait_for', { time: 0 }))).toContain(shown);
  });

  it.each([
    ['go_back', 'onpopstate'],
    ['navigate', 'onhashchange'],
  ])('shows after %s the view that %s draws a moment later', async (action, handler) => {
    const page = await open(`<a href=#two>Two</a><p id=view></p>
      <script>${handler} = () => setTimeout(() => view.textContent = 'View ' + (location.hash || '#one'), 50)</script>`);
    await call('click', { ref: page.ref('Two') });
    const moved = await call(action, action === 'navigate' ? { url: `${page.url}#one` } : {});
    expect(linesOf(moved)).toContain('View #one');
  });

  it('lists a request of the click that failed', async () => {
    const page = await open('<button onclick="fetch(`/gone`, { method: `POST` })">Save</button>');
    expect((await call('click', { ref: page.ref('Save') })).failed_requests).toMatchObject([
      { method: 'POST', status: 404 },
    ]);
  });
});

describe('navigation', () => {
  it('moves through the history, and says when there is none', async () => {
    await call('new_tab');
    expect(await call('go_back')).toMatchObject({ error: 'navigation_failed' });
    const first = await open(
      '<title>One</title><button onclick="history.pushState(0, ``, `/pushed`)">Push</button>',
    );
    expect(await call('click', { ref: first.ref('Push') })).toMatchObject({
      changed: true,
      url: `${browser.site.origin}/pushed`,
    });
    expect(await call('go_back')).toMatchObject({ url: first.url });
    await open('<title>Two</title>');
    expect(await call('go_back')).toMatchObject({ title: 'One' });
    expect(await call('go_forward')).toMatchObject({ title: 'Two' });
    expect(await call('reload')).toMatchObject({ title: 'Two', status: 200 });
    await call('close_tab');
  });

  it('returns to the tab that was active before the one that closes', async () => {
    const { tab_id: first } = await call('new_tab');
    const { tab_id: second } = await call('new_tab');
    await call('tabs', { tab_id: first });
    await call('new_tab');
    expect(await call('close_tab')).toMatchObject({ active_tab: first });
    expect(await call('close_tab')).toMatchObject({ active_tab: second });
    await call('close_tab');
  });

  it('follows redirects of every kind to the page', async () => {
    const page = await open('<script>location.replace("/a")</script>', {
      '/a': '<meta http-equiv=refresh content="0;url=/b">',
      '/b': (_, response) => void response.writeHead(302, { location: '/c' }).end(),
      '/c': '<title>There</title>',
    });
    expect(page.title).toBe('There');
  });

  it('reports an error status, a dead server and a silent one, and goes on', async () => {
    const go = (path: string) => call('navigate', { url: browser.site.origin + path });
    Object.assign(browser.site.routes, {
      '/silent': never,
      '/dead': (request) => void request.socket.destroy(),
    });
    expect(await go('/nothing')).toMatchObject({ ok: true, status: 404 });
    expect(await go('/dead')).toMatchObject({ error: 'navigation_failed' });
    expect(await go('/silent')).toMatchObject({ error: 'timeout' });
    expect((await open('<title>Alive</title>')).title).toBe('Alive');
  });
});

describe('dialogs and tabs', () => {
  it('gives an answer to as many dialogs as were counted, and none to an alert', async () => {
    const page = await open(
      `<button onclick="alert('Careful'); this.after([confirm('Refund?'), confirm('Really?'), confirm('More?')])">Ask</button>`,
    );
    await call('handle_dialog', { count: 2 });
    expect((await call('click', { ref: page.ref('Ask') })).content).toContain('true,true,false');
  });

  it('dismisses a dialog unless the next one was armed', async () => {
    const ref = (
      await open(
        '<button onclick="this.after(prompt(`Name?`) ?? `none`)">Ask</button><script>alert("Hello")</script>',
      )
    ).ref('Ask');
    expect(await call('handle_dialog', { prompt_text: 'Ann' })).toMatchObject({
      handler_set: true,
      recent_dialogs: expect.arrayContaining([{ type: 'alert', message: 'Hello' }]),
    });
    expect(await call('click', { ref })).toMatchObject({
      dialogs: [{ type: 'prompt', accepted: true }],
      content: expect.stringContaining('Ann'),
    });
    expect(await call('click', { ref })).toMatchObject({
      dialogs: [{ accepted: false }],
      content: expect.stringContaining('none'),
    });
  });

  it.each(['navigate', 'close'])(
    'lets %s leave a page with an unload warning, and reports it',
    async (action) => {
      const page = await open(
        '<input aria-label=Draft><script>onbeforeunload = (event) => event.preventDefault()</script>',
        { '/away': 'Away' },
      );
      await call('type', { ref: page.ref('Draft'), text: 'x' });
      const left = await call(action, action === 'navigate' ? { url: `${browser.site.origin}/away` } : {});
      expect(left).toMatchObject({ ok: true, dialogs: [{ type: 'beforeunload', accepted: true }] });
    },
  );

  it('reports a popup, switches to it, and survives its closing itself', async () => {
    const page = await open(
      '<a href=/pop target=_blank>Link</a><button onclick="window.open(`/pop`)">Script</button>',
      {
        '/pop':
          '<title>Pop</title><script>alert("Hi")</script><button onclick="window.close()">Close</button>',
      },
    );
    for (const name of ['Link', 'Script']) {
      const { opened_tabs, changed } = await call('click', { ref: page.ref(name) });
      expect([changed, opened_tabs]).toMatchObject([true, [{ url: `${browser.site.origin}/pop` }]]);
      const popup = await call('tabs', { tab_id: opened_tabs[0].id });
      expect(popup).toMatchObject({ active_tab: opened_tabs[0].id, title: 'Pop' });
      expect((await call('click', { ref: page.ref(name) })).message).toContain('Switch to it');
      const closed = await call('click', { ref: /\[(e\d+)\] button: Close/.exec(popup.content)?.[1] });
      expect(closed).toMatchObject({ ok: true, closed_tabs: [opened_tabs[0].id], url: page.url });
    }
    expect(await value('location.href')).toBe(page.url);
  });
});
