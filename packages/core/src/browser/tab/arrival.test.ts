import { afterAll, describe, expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';
import { useGoals } from '#testing/goals.ts';
import { refOf } from '#testing/mcp.ts';
import { startSecureSite, trustingBrowser } from '#testing/secure-site.ts';
import type { Route } from '#testing/site.ts';

const secure = await startSecureSite('localhost');
afterAll(secure.close);

const START = `<title>Rules</title><p>The first rule is to be kind. ${'More words. '.repeat(200)}`;
const cutAfter =
  (headers: object, text = START): Route =>
  (_, response) => {
    response.writeHead(200, { 'content-type': 'text/html', ...headers }).write(text);
    setTimeout(() => response.destroy(), 50);
  };
const short = cutAfter({ 'content-length': 99_999 });
const CUT = { ok: true, incomplete: expect.stringContaining('cut off') };

describe('in the browser tool', () => {
  const browser = useBrowser({ allowHosts: ['localhost', '127.0.0.1'], allowHttp: true, allowPrivate: true });
  const { open, call, value } = browser;
  const go = (route: Route) => {
    const path = `/route-${Object.keys(browser.site.routes).length}`;
    browser.site.routes[path] = route;
    return call('navigate', { url: browser.site.origin + path });
  };

  describe('an address for another program', () => {
    const COUNT = '<button onclick="this.append(1)">Count</button>';
    const redirect: Route = (_, response) =>
      void response.writeHead(303, { location: 'mailto:a@b.example' }).end();

    it.each([
      ['a link', '<a href="mailto:a@b.example">Go</a>'],
      ['a link to a new tab', '<a href="mailto:a@b.example" target=_blank>Go</a>'],
      [
        'a link that stops its click',
        '<a href="mailto:a@b.example" onclick="event.stopPropagation()">Go</a>',
      ],
      ['a script', '<button onclick="location.href = `mailto:a@b.example`">Go</button>'],
      ['a new window', '<button onclick="window.open(`mailto:a@b.example`)">Go</button>'],
      ['a form', '<form action="mailto:a@b.example" method=post><button>Go</button></form>'],
      ['a redirect', '<a href=/redirect>Go</a>'],
      ['a redirect in a new tab', '<a href=/redirect target=_blank>Go</a>'],
      ["a form's redirect", '<form action=/redirect method=post><button>Go</button></form>'],
      ['a frame', '<iframe src=/link></iframe>'],
      ['a sandboxed frame', '<iframe src=/link sandbox=allow-scripts></iframe>'],
      ["another site's frame", '<iframe src=OTHER/link></iframe>'],
      ["another site's frame, for the top", '<iframe src=OTHER/top></iframe>'],
    ])('is reported, and the page stays: %s', async (_, html) => {
      const routes = {
        '/redirect': redirect,
        '/link': '<p>Inside</p><a href="mailto:a@b.example">Go</a>',
        '/top': '<p>Inside</p><a href="mailto:a@b.example" target=_top>Go</a>',
      };
      Object.assign(browser.other.routes, routes);
      const page = await open(html.replace('OTHER', browser.other.origin) + COUNT, routes);
      if (html.includes('iframe')) await call('wait_for', { text: 'Inside' });
      const before = await call('snapshot');
      const clicked = await call('click', { ref: refOf(before, 'Go') });
      expect(clicked).toMatchObject({
        error: 'insecure_scheme',
        message: expect.stringMatching(/^mailto:a@b.example\S* is an address for another program.*stays/),
      });
      expect(clicked.opened_tabs).toBeUndefined();
      expect(linesOf(await call('snapshot'))).toEqual(linesOf(before));
      expect((await call('click', { ref: page.ref('Count') })).content).toContain('Count1');
      expect((await call('tabs')).tabs).toHaveLength(1);
    });

    it('is left to a page that handles the click itself', async () => {
      const page = await open(
        '<a href="tel:1">Go</a><script>onclick = (event) => { event.preventDefault(); event.target.append(1) }</script>',
      );
      expect(await call('click', { ref: page.ref('Go') })).toMatchObject({ ok: true, changed: true });
    });

    it('does not fail the visit to a page that calls for it', async () => {
      expect(
        await go('<title>Join</title><p>Meeting</p><script>onload = () => location = "meet://7"</script>'),
      ).toMatchObject({
        ok: true,
        title: 'Join',
        blocked: [{ url: 'meet://7' }],
      });
    });
  });

  describe('a failure names its cause', () => {
    it.each([
      [401, /401 Unauthorized.*login/],
      [403, /403 Forbidden/],
      [404, /404 Not Found/],
      [500, /500 Internal Server Error.*later/],
      [204, /204 No Content/],
    ])('an empty %i', async (status, message) => {
      expect(await go((_, response) => void response.writeHead(status).end())).toMatchObject({
        error: 'navigation_failed',
        message: expect.stringMatching(message),
      });
    });

    it('a bad certificate, every time', async () => {
      for (const _ of [1, 2]) {
        const { message } = await call('navigate', { url: secure.origin });
        expect(message).toContain('certificate is not trusted');
      }
    });

    it('but a URL in quotes is no failure', async () => {
      const { url } = await open('<p>Here</p>');
      expect(await call('navigate', { url: `"${url}"` })).toMatchObject({ ok: true, url });
    });
  });

  describe('a response that is cut off', () => {
    const reset =
      (ms: number): Route =>
      ({ socket }) => {
        socket.write(`HTTP/1.1 200 OK\r\ncontent-type: text/html\r\n\r\n${START}`);
        if (ms > 0) setTimeout(() => socket.resetAndDestroy(), ms);
        else socket.resetAndDestroy();
      };

    it.each([
      ['short of its length', short],
      ['without its last chunk', cutAfter({})],
      ['by a reset', reset(50)],
      ['by a reset that comes with the data', reset(0)],
      ['in a text file', cutAfter({ 'content-type': 'text/plain' })],
    ])('%s says so for as long as it is shown', async (_, route) => {
      expect(await go(route)).toMatchObject(CUT);
      for (const action of ['snapshot', 'read']) expect(await call(action)).toMatchObject(CUT);
      expect(await open('<p>Whole</p>')).not.toHaveProperty('incomplete');
    });

    it('is told from one that is still arriving', async () => {
      let finish: () => void;
      await open('<a href=/slow>Go</a>', {
        '/slow': (_, response) => {
          response.writeHead(200, { 'content-type': 'text/html' }).write(START);
          finish = () => response.end('<p>The end');
        },
      });
      await value('void setTimeout(() => (location = "/slow"), 700)');
      await expect
        .poll(async () => (await call('read')).incomplete, { timeout: 10_000 })
        .toContain('still arriving');
      finish();
      expect(await call('wait_for', { text: 'The end' })).toMatchObject({ ok: true });
      await expect.poll(async () => (await call('read')).incomplete).toBeUndefined();
    });

    it('is not one that ends with its connection', async () => {
      const whole = await go(
        ({ socket }) => void socket.end(`HTTP/1.1 200 OK\r\ncontent-type: text/html\r\n\r\n${START}`),
      );
      expect([whole.title, whole.incomplete]).toEqual(['Rules', undefined]);
    });

    it('after a click, and in a new tab', async () => {
      const page = await open('<a href=/cut>Here</a> <a href=/cut target=_blank>There</a>', {
        '/cut': short,
      });
      const { opened_tabs } = await call('click', { ref: page.ref('There') });
      expect(await call('click', { ref: page.ref('Here') })).toMatchObject(CUT);
      expect(await call('tabs', { tab_id: opened_tabs[0].id })).toMatchObject(CUT);
      await call('close_tab');
    });

    it.each(['site', 'other'] as const)('in a frame (%s)', async (name) => {
      browser[name].routes['/cut'] = short;
      await open(`<iframe src="${browser[name].origin}/cut"></iframe>`);
      await expect
        .poll(async () => (await call('snapshot')).incomplete, { timeout: 10_000 })
        .toMatch(/^The frame .*cut off/);
      await value('document.querySelector("iframe").remove()');
      expect(await call('snapshot')).not.toHaveProperty('incomplete');
    });

    it.each([
      ['application/zip', { 'content-length': 99_999 }],
      ['application/zip', {}],
      ['application/pdf', { 'content-length': 99_999 }],
    ])('in a file of %s saves nothing (%j)', async (type, headers) => {
      const result = await go(cutAfter({ 'content-type': type, ...headers }, `%PDF-1.4 ${START}`));
      expect(result).toMatchObject({ error: 'download_failed', message: expect.stringContaining('cut off') });
      expect(result.downloads).toBeUndefined();
    });
  });

  describe('a document that a script has emptied', () => {
    it.each(['document.open()', 'document.documentElement.remove()', 'document.body.remove()'])(
      'is an empty page after %s',
      async (script) => {
        const page = await open('<p>Old</p><button>Go</button>');
        await value(`void ${script}`);
        for (const [action, input] of [
          ['read', {}],
          ['snapshot', {}],
          ['snapshot', { interactive: true }],
          ['find', { text: 'Old' }],
          ['scroll', { scroll_y: 100 }],
          ['press_key', { key: 'Tab' }],
          ['screenshot', { full_page: true }],
          ['wait_for', { text_gone: 'Old' }],
        ] as const) {
          const result = await call(action, input);
          expect([action, result.message, result.content.includes('Old')]).toEqual([
            action,
            undefined,
            false,
          ]);
        }
        expect(await call('click', { ref: page.ref('Go') })).toMatchObject({ error: 'unknown_ref' });
      },
    );

    it('works as any other once it is written', async () => {
      const written =
        '<button onclick="setTimeout(() => this.append(1), 200)">Count</button><form><input required aria-label=Name><button>Send</button></form><a href=tel:1 target=_blank>Call</a>';
      const page = await open(
        `<button onclick="document.open(); document.write(text); document.close()">Write</button><script>text = ${JSON.stringify(written)}</script>`,
      );
      await call('click', { ref: page.ref('Write') });
      const now = await call('snapshot');
      expect((await call('click', { ref: refOf(now, 'Count') })).content).toContain('Count1');
      expect((await call('click', { ref: refOf(now, 'Send') })).invalid).toHaveLength(1);
      expect((await call('click', { ref: refOf(now, 'Call') })).message).toContain('tel:1');
    });
  });
});

describe('over https', async () => {
  const trusting = await trustingBrowser();
  afterAll(trusting.remove);
  const { call } = useBrowser({ allowHosts: [secure.origin], executablePath: trusting.path });

  it('a response that is cut off says so', async () => {
    secure.routes['/cut'] = ({ stream }, response) => {
      response.write(START);
      setTimeout(() => stream.session?.destroy(new Error('cut')), 100);
    };
    expect(await call('navigate', { url: `${secure.origin}/cut` })).toMatchObject(CUT);
  });
});

describe('in a goal', () => {
  const goals = useGoals();

  it('a page that is cut off is named', async () => {
    goals.serve({ '/': short });
    expect(await goals.call('browse_for', { goal: 'What is the last rule?' })).toMatchObject(CUT);
  });

  it.each([
    [401, { error: 'login_required' }],
    [404, { error: 'navigation_failed', http_status: 404 }],
  ])('an empty %i is named', async (status, failure) => {
    goals.serve({ '/': (_, response) => void response.writeHead(status).end() });
    expect(await goals.call('browse_for', { goal: 'What is the last rule?' })).toMatchObject(failure);
  });
});
