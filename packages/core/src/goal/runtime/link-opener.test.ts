import { createGoalTools, type Options } from '@tabwarden/core';
import { describe, expect, test } from 'vitest';
import { filler, useGoals } from '#testing/goals.ts';
import { forMembers, redirect, SESSION_ID, useSignedInGoals } from '#testing/signed-in-goals.ts';
import type { Route } from '#testing/site.ts';
import { loginAt, OPEN_WEB, startAgent, startWeb, stateWith } from '#testing/web.ts';

const goal = 'What are the opening hours?';
const ANSWER = 'The opening hours are 9:00 to 17:00.';
const found = { status: 'found', findings: expect.stringContaining(ANSWER) };
const SHIP = '/orders/12/ship';
const link = (href: string): string => `<a href="${href}">Opening hours</a>`;
const PAGES = {
  '/enter': '<form><input name=user><input type=password></form>',
  [SHIP]: `Shipped<script>fetch('/api/ship?' + localStorage.token)</script>`,
};

describe('signed in, with follow for /help/', () => {
  const goals = useSignedInGoals((origin) => ({ follow: [`${origin}/help/*`] }));
  function ask(routes: Record<string, Route>, url = '/') {
    goals.serve({ ...PAGES, ...routes });
    return goals.call('browse_for', { url, goal });
  }

  test('the start URL has the logins wherever it leads, and links, robots.txt and sitemaps have none', async () => {
    const home = forMembers(`${link(SHIP)}<a href=/about>About</a>`);
    const result = await ask({ '/': redirect('/home'), '/home': home, '/about': ANSWER });
    expect(result).toMatchObject(found);
    expect(result).not.toHaveProperty('note');
    expect(goals.visited()).toEqual(expect.arrayContaining([SHIP, '/robots.txt', '/sitemap.xml']));
    expect(goals.signedIn()).toEqual(['/', '/home']);
  });

  test('a named link is shown signed in, and is not fetched ahead', async () => {
    expect(await ask({ '/': link('/help/a'), '/help/a': forMembers(ANSWER) })).toMatchObject(found);
    expect(goals.visited().filter((path) => path === '/help/a')).toHaveLength(1);
  });

  test.each<[string, Route]>([
    ['a redirect', redirect(SHIP)],
    ['a script', `<script>location = '${SHIP}'</script>`],
  ])('where %s leads from a named link is opened signed out', async (_, route) => {
    expect(await ask({ '/': link('/help/a'), '/help/a': route, [SHIP]: ANSWER })).toMatchObject(found);
    expect(goals.signedIn()).toEqual(['/', '/help/a']);
  });

  test.each([
    ['form', `<form action=${SHIP}><input name=q></form>`],
    ['script', `<input type=search onchange="fetch('${SHIP}?' + localStorage.token)">`],
  ])('the search of a %s is made signed out', async (_, box) => {
    await ask({ '/': box });
    expect(goals.visited().join()).toContain(`${SHIP}?`);
    expect(goals.signedIn()).toEqual(['/']);
  });

  const worker = `<script>navigator.serviceWorker.register('/help/sw.js', { scope: '/' })</script>`;
  test.each([
    ['goes to a link', `location = '${SHIP}'`, ''],
    ['opens it in a window', `window.open('${SHIP}')`, ''],
    ['fetches it', `fetch('${SHIP}')`, `<a href=${SHIP}>Ship</a>`],
    [
      'goes there through a service worker',
      `navigator.serviceWorker.ready.then(() => (location = '${SHIP}'))`,
      worker,
    ],
  ])('a tab that %s is stopped, and the result says so', async (_, script, more) => {
    const result = await ask({
      '/': `<button role=tab onclick="${script}">Hours</button>${more}`,
      [SHIP]: forMembers('Shipped'),
      '/help/sw.js': (_, response) =>
        void response
          .writeHead(200, { 'content-type': 'text/javascript', 'service-worker-allowed': '/' })
          .end('onfetch = (event) => event.respondWith(fetch(event.request))'),
    });
    expect(goals.signedIn()).not.toContain(SHIP);
    expect(result.skipped).toEqual([{ url: goals.site.origin + SHIP, error: 'not_followed' }]);
  });

  test("a tab of the start page loads the page's own data signed in", async () => {
    const load = `fetch('/part').then((r) => r.text()).then((text) => (out.textContent = text))`;
    const page = `<button role=tab onclick="${load}">Hours</button><p id=out></p>`;
    expect(await ask({ '/': page, '/part': forMembers(ANSWER) })).toMatchObject(found);
  });

  test('names the links that need the logins, and the setting', async () => {
    const status =
      (code: number): Route =>
      (_, response) =>
        void response.writeHead(code).end('No');
    const walls = { '/a': forMembers(ANSWER), '/b': status(401), '/c': status(403), '/d': PAGES['/enter'] };
    const result = await ask({ '/': Object.keys(walls).map(link).join(' '), ...walls });
    expect(result.skipped).toHaveLength(4);
    for (const path of Object.keys(walls))
      expect(result.skipped).toContainEqual({ url: goals.site.origin + path, error: 'not_followed' });
    expect(result.note).toContain('--follow');
    expect(result.note).not.toContain('saw no other link');
  });

  test('says so too when a page only shows less to strangers', async () => {
    const result = await ask({ '/': '<a href=/a>Shop</a>', '/a': filler(3) });
    expect(result).toMatchObject({ status: 'not_found', note: expect.stringContaining('--follow') });
  });

  test('a page that was opened signed out cannot show the cookie', async () => {
    const result = await ask({
      '/': link('/a'),
      '/a': `The opening hours are 9:00 to 17:00 for ${SESSION_ID}.`,
    });
    expect(result.findings).toContain('for [redacted:cookie]');
  });

  test('a form that edits a user is read', async () => {
    const form = `<form><p>${ANSWER}</p><input value=ann><input type=password><input type=password></form>`;
    const routes = {
      '/': link('/help/7'),
      '/help/7': redirect('/help/7/edit'),
      '/help/7/edit': forMembers(form),
    };
    expect(await ask(routes)).toMatchObject(found);
  });

  describe('from a site with no login', () => {
    function research(routes: Record<string, Route>) {
      Object.assign(goals.outside.routes, routes);
      return ask(
        { '/sso': forMembers(`<script>location = '${goals.outside.origin}/in'</script>`) },
        goals.outside.origin,
      );
    }
    const setting =
      (html: string): Route =>
      (_, response) => {
        response.setHeader('set-cookie', 'seen=yes');
        return html;
      };
    const needsCookie: Route = ({ headers }) => (headers.cookie ? ANSWER : filler(2));

    test('the cookies of the start page last', async () => {
      const result = await research({ '/': setting(link('/a')), '/a': needsCookie });
      expect(result).toMatchObject(found);
      expect(result).not.toHaveProperty('note');
    });

    test('they do not if the start led through a login', async () => {
      const routes = {
        '/': redirect(`${goals.site.origin}/sso`),
        '/in': setting(link('/a')),
        '/a': needsCookie,
      };
      expect(await research(routes)).toMatchObject({ note: expect.stringContaining('--follow') });
      expect(goals.signedIn()).toEqual(['/sso']);
    });

    test('a redirect to the signed-in site gets no login', async () => {
      await research({ '/': link('/a'), '/a': redirect(goals.site.origin + SHIP) });
      expect(goals.visited()).toContain(SHIP);
      expect(goals.signedIn()).toEqual([]);
    });

    test('a later page cannot frame the signed-in site', async () => {
      const page = `<p>${ANSWER}</p><iframe src="${goals.site.origin}${SHIP}"></iframe>`;
      expect(await research({ '/': link('/a'), '/a': page })).toMatchObject(found);
      expect(goals.visited()).toEqual([]);
    });
  });
});

describe('with a number of fetches', () => {
  const goals = useSignedInGoals((origin) => ({ follow: [`${origin}/help/*`], maxFetches: 5 }));

  test('named links are fetched signed in, and each hop is judged', async () => {
    const routes = { '/help/a': redirect(SHIP), '/help/b': forMembers(ANSWER + filler(4)) };
    goals.serve({ ...PAGES, ...routes, '/': '<a href=/help/a>A</a> <a href=/help/b>B</a>' });
    expect(await goals.call('browse_for', { goal })).toMatchObject({ ...found, fetches: 2, pages: 2 });
    expect(goals.signedIn().sort()).toEqual(['/', '/help/a', '/help/b']);
  });
});

describe('with no allowlist', () => {
  function agent(options: Options = {}) {
    const { engine, call } = startAgent({
      ...OPEN_WEB,
      storageState: stateWith(loginAt('bank')),
      ...options,
    });
    const [browseFor] = createGoalTools(engine);
    return { call, browse: async (url: string) => browseFor?.handler({ url, goal }) };
  }

  test('only the start and a named link get the login', async () => {
    const web = await startWeb({ 'bank/': `${link(SHIP)} ${link('/help/a')}` });
    await agent({ follow: [web.url('bank', '/help/*')] }).browse(web.url('bank'));
    expect(web.seenBy('bank')).toContain(`GET ${SHIP}`);
    const signedIn = web.seenBy('bank').filter((line) => line.includes('sid='));
    expect(signedIn).toEqual(['GET / sid=bank-login', 'GET /help/a sid=bank-login']);
  });

  test('a link that redirects to a signed-in site gets no login, and does not bind the caller', async () => {
    const web = await startWeb();
    web.routes['blog/'] = link(`/out?to=${web.url('bank', SHIP)}`);
    const { browse, call } = agent();
    await browse(web.url('blog'));
    expect(web.seenBy('bank')).toContain(`GET ${SHIP}`);
    expect(web.seenBy('bank').join()).not.toContain('sid=');
    expect(await call('navigate', { url: web.url('news') })).toMatchObject({ ok: true });
  });
});

describe('with reuseContext', () => {
  const goals = useGoals(() => ({ reuseContext: true, allowWrites: true }));

  test('what an earlier goal has stored is a login', async () => {
    goals.serve({
      ...PAGES,
      '/form': `<form onsubmit="localStorage.token = 'ann'"><button>Send</button></form>`,
      '/': `${link(SHIP)}<script>document.title = localStorage.token</script>`,
    });
    await goals.call('submit_form', { url: '/form', fields: {} });
    expect(await goals.call('browse_for', { goal })).toMatchObject({ title: 'ann' });
    expect(goals.visited()).toContain('/api/ship?undefined');
    expect(await goals.call('screenshot_page', { url: SHIP })).toMatchObject({ ok: true });
    expect(goals.visited().filter((path) => path === '/api/ship?ann')).toHaveLength(1);
  });
});
