import { describe, expect, test } from 'vitest';
import { filler, useGoals } from '#testing/goals.ts';
import type { Route } from '#testing/site.ts';

const GOAL = 'Do you offer pet insurance?';
const ANSWER = 'Pet insurance is offered through Acme.';
const PAGE = `<p>${ANSWER}</p>${filler(4)}`;
const found = { status: 'found', findings: expect.stringContaining(ANSWER) };
const menu = (count: number) =>
  Array.from({ length: count }, (_, n) => `<a href="/p${n}">Topic ${n}</a> `).join('');
const send =
  (status: number, headers: object, body = ''): Route =>
  (_, response) =>
    void response.writeHead(status, { 'content-type': 'text/plain', ...headers }).end(body);

describe('by default', () => {
  const goals = useGoals();
  /** The paths that were fetched ahead, and not shown. */
  let ahead: string[] = [];
  function ask(routes: Record<string, Route>, goal = GOAL, keywords?: string[]) {
    ahead = [];
    goals.serve(routes);
    const note = ({ url, headers }) => headers['sec-fetch-dest'] === 'empty' && ahead.push(url);
    goals.site.server.on('request', note);
    return goals.call('browse_for', { goal, keywords }).finally(() => goals.site.server.off('request', note));
  }

  test('looks behind links that share no word with the goal, and shows only the page that it quotes', async () => {
    const result = await ask({
      '/': menu(30),
      '/p25': PAGE,
      '*': filler(4),
    });
    expect(result).toMatchObject({ ...found, pages: 2, sources: [`${goals.site.origin}/p25`] });
  });

  test('reads a page whose text stands in a wrapper that is named after its side bar', async () => {
    const wrapped = `<script></script><div class=with-sidebar>${filler(40)}${PAGE}</div>`;
    expect(await ask({ '/': menu(30), '/p25': wrapped, '*': filler(4) })).toMatchObject({
      ...found,
      pages: 2,
    });
  });

  test('quotes an answer that lacks a word of the goal', async () => {
    const routes = { '/': '<a href=/benefits>Benefits</a>', '/benefits': ANSWER };
    const result = await ask(routes, 'Does the company offer pet insurance?');
    expect(result).toMatchObject({
      status: expect.stringMatching(/^(found|partial)$/),
      findings: found.findings,
    });
  });

  test('fetches the results of a search for each keyword, and leaves out their filters', async () => {
    const find: Route = ({ url = '' }) =>
      `<a href="${url}&sort=new">Newest</a> ${url === '/find?q=animals' ? '<a href=/7>Article 7</a>' : 'Nothing'}`;
    const routes = { '/': '<form action=/find><input name=q></form>', '/find': find, '/7': PAGE };
    const keywords = ['vet', 'dogs', 'cats', 'perks', 'cover', 'animals'];
    expect(await ask(routes, GOAL, keywords)).toMatchObject({ ...found, pages: 3 });
    expect(goals.visited().filter((path) => path.includes('sort'))).toEqual([]);
  });

  test('fetches nothing when the first page answers', async () => {
    expect(await ask({ '/': PAGE + menu(3) })).toMatchObject(found);
    expect(goals.visited()).toEqual(['/']);
  });

  test('follows a teaser, although it has every word of the goal', async () => {
    const routes = {
      '/': '<h2><a href=/pets>Pet insurance</a></h2><p>Pet insurance is offered to all staff.</p>',
      '/pets': PAGE,
    };
    expect((await ask(routes, 'Is pet insurance offered?')).findings).toEqual(found.findings);
  });

  test('keeps to its budget, and says how much it read and what to raise', async () => {
    const result = await ask({ '/': menu(99), '*': filler(4) });
    expect(result).toMatchObject({ status: 'not_found', fetches: 40 });
    expect(result.note).toMatch(/41 of at least 100 pages.*--max-fetches \(40\)/);
    expect(ahead.filter((path) => path.startsWith('/p'))).toHaveLength(40);
  });

  test('text that only the HTML has is no answer', async () => {
    const result = await ask({ '/': menu(1), '/p0': `<style>p{display:none}</style>${PAGE}` });
    expect(result).toMatchObject({ status: 'not_found', findings: '', pages: 2 });
  });

  test.each([
    ['draws', ''],
    ['adds to', filler(5)],
  ])('shows a page that a script %s', async (_, rest) => {
    const drawn = `${rest}<body><script>document.body.append(atob('${btoa(ANSWER)}'))</script>`;
    expect(await ask({ '/': menu(2), '/p0': filler(4), '/p1': drawn })).toMatchObject(found);
  });

  test('follows a route in the fragment', async () => {
    const script = `onhashchange = () => (out.textContent = '${ANSWER}')`;
    expect(
      await ask({ '/': `<a href="#/perks">Perks</a><p id=out></p><script>${script}</script>` }),
    ).toMatchObject(found);
  });

  test('asks for no link that is a button, and fetches none that robots.txt forbids', async () => {
    const acting = `<a href="/y" data-method=post>Y</a>`;
    const robots = send(200, {}, 'User-agent: *\nDisallow: /p1');
    expect(
      await ask({ '/': acting + menu(2), '/robots.txt': robots, '/p0': filler(4), '/p1': PAGE }),
    ).toMatchObject(found);
    expect(ahead).toEqual(['/robots.txt', '/llms.txt', '/sitemap.xml', '/p0']);
    expect(goals.visited().filter((path) => !ahead.includes(path))).toEqual(['/', '/p1']);
  });

  test('a redirect off the allowlist is not followed', async () => {
    await ask({ '/': menu(1), '/p0': send(302, { location: `${goals.outside.origin}/there` }) });
    expect([ahead.includes('/p0'), goals.outside.requests]).toEqual([true, []]);
  });

  test.each([
    ['/llms.txt', '# Site\n- [Perks](/unlinked): what we offer'],
    ['/sitemap.xml', '<sitemapindex><sitemap><loc>/more.xml</loc></sitemap></sitemapindex>'],
  ])('finds a page that only %s leads to', async (path, text) => {
    const more = send(200, {}, `<urlset><url><loc>${goals.site.origin}/unlinked</loc></url></urlset>`);
    expect(
      await ask({ '/': filler(2), [path]: send(200, {}, text), '/more.xml': more, '/unlinked': PAGE }),
    ).toMatchObject(found);
  });

  test('leaves a site alone that asks for a long pause', async () => {
    const result = await ask({
      '/': menu(30),
      '/robots.txt': send(404, {}),
      '/llms.txt': '',
      '/sitemap.xml': '',
      '*': send(429, { 'retry-after': '120' }),
    });
    expect(result).toMatchObject({ status: 'not_found', note: expect.stringContaining('fewer requests') });
    expect(goals.visited().filter((path) => path.startsWith('/p'))).toHaveLength(4);
  });

  test('goes on after a short pause', async () => {
    let asked = 0;
    const busyOnce: Route = (request, response, body) =>
      asked++ > 0 ? PAGE : send(503, { 'retry-after': '0' })(request, response, body);
    expect(await ask({ '/': menu(1), '/p0': busyOnce })).toMatchObject({ ...found, fetches: 2 });
  });

  test('follows a menu that stands in a frame', async () => {
    const routes = {
      '/': '<frameset cols="30%,*"><frame src=/menu><frame src=/p0 name=main></frameset>',
      '/menu': `<base target=main>${menu(3)}`,
    };
    expect(await ask({ ...routes, '/p2': PAGE, '*': filler(4) })).toMatchObject(found);
  });

  test('quotes whole rows of an ARIA grid under their headers', async () => {
    const row = (role: string, cells: string) =>
      `<div role=row style="display:flex">${cells
        .split(' ')
        .map((cell) => `<div role=${role}>${cell}</div>`)
        .join('')}</div>`;
    const grid =
      row('columnheader', 'Id Customer Status Total') +
      row('gridcell', '1 Acme paid 10.5') +
      row('gridcell', '3 Hooli paid 30.5');
    const { findings } = await ask({ '/': `<div role=grid>${grid}</div>` }, 'What is the total of Hooli?');
    expect(findings).toMatch(/## Id \| Customer \| Status \| Total\n[^#]*3 \| Hooli \| paid \| 30\.5/);
  });

  test('quotes a list with the line that introduces it', async () => {
    const list = '<p>Bring these documents to the interview.</p><ul><li>A passport<li>Two photos</ul>';
    const { findings } = await ask(
      { '/': filler(30) + list + filler(30) },
      'Which documents do I bring to the interview?',
    );
    expect(findings).toContain('Bring these documents to the interview.\nA passport\nTwo photos');
  });
});
