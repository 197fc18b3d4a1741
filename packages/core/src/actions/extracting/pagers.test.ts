import { describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { NUMBERS, paged, pagerOf, step, trap, WRITES } from '#testing/widget-pages.ts';
import { answers, post } from '#testing/writes.ts';

const browser = useBrowser({}, { concurrent: true });
const { open, call, value } = browser;
const writes = ({ site } = browser) =>
  site.requests.filter(({ method }) => method !== 'GET').map(({ url }) => url);
const list = (pager: string, more = {}) => paged({ total: 7, size: 3, pager, ...more });
const refIn = (note: string, name: string) => new RegExp(`\\[(e\\d+)\\] \\w+: ${name}`).exec(note)?.[1];
const ICON = '<svg width=12 height=12></svg>';
const TABLE = '<table><tr><th>Name<th>Sum<tr><td>a<td>1<tr><td>b<td>2</table>';

describe("a list's own pager", () => {
  it.each([
    ['Nästa', list(pagerOf(step('Föregående', -1), step('Nästa', 1)))],
    ['Mehr laden', list(pagerOf(step('Mehr laden', 1, 'hidden')), { grows: true })],
    [
      'a last row',
      list(
        `(page, end) => { if (page < end) rows.querySelector('tbody').innerHTML += '<tr><td colspan=2>' + ${step('Show more', 1)}; return '' }`,
        { grows: true },
      ),
    ],
    ['arrows, to a page with one card', list(pagerOf(step('‹', -1), step('›', 1)), { cards: true })],
    [
      'named icons between others',
      list(
        pagerOf(
          `'<span>' + from + '-' + to + ' of 7</span>'`,
          step(ICON, -2),
          step('<img alt=Next width=12 height=12 src=data:,>', 1),
          step(ICON, 2),
        ),
      ),
    ],
    ['numbers among unknown words', list(pagerOf(step('Zib', -1), NUMBERS, step('Wug', 1)))],
    ['arrows', list(pagerOf(step('«', -9), step('‹', -1), step('›', 1), step('»', 2)))],
    [
      'icons beside a range',
      list(pagerOf(`'<span>7 件中 ' + from + '～' + to + '</span>'`, step(ICON, -1), step(ICON, 1))),
    ],
  ])('is followed by %s', async (_, html) => {
    await open(html + trap('Delete all'));
    expect(await call('extract')).toMatchObject({ total: 3, complete: false });
    const { total, complete, note } = await call('extract', { pages: 5 });
    expect([total, complete, note, writes()]).toEqual([7, true, undefined, []]);
  });

  it.each([false, true])('gives three pages that are drawn in place, as cards: %s', async (cards) => {
    const range = `'<span>' + from + '-' + to + ' of 57</span>'`;
    await open(paged({ total: 57, size: 20, cards, pager: pagerOf(range, step('Next', 1)) }));
    expect(await call('extract', { pages: 3 })).toMatchObject({ total: 57, complete: true });
  });

  it.each(['Next', 'Weiter', '›'])('is never the button %s of a form that posts', async (name) => {
    await open(`${TABLE}<form method=post action=/write>page 1 <button>${name}</button></form>`);
    const { complete, note } = await call('extract', { pages: 3 });
    expect([complete, refIn(note, name), writes()]).toEqual([false, expect.any(String), []]);
  });

  it.concurrent.each(Object.entries(WRITES))('cannot write by %s, and is named', async (_, write) => {
    await open(TABLE + trap('Next', '', write));
    const { total, complete, note } = await call('extract', { pages: 3 });
    expect([total, complete, refIn(note, 'Next'), writes()]).toEqual([2, false, expect.any(String), []]);
    expect([note, await value('pressed')]).toEqual([expect.stringContaining('was not sent'), '["Next"]']);
  });

  it.concurrent('cannot write by a timer that it sets on a slow answer', async () => {
    const late = `fetch('/slow').then(() => setTimeout(() => ${post('/write')}, 800))`;
    await open(`${TABLE}<button onclick="${late}">Next</button>`, { '/slow': answers(200, '', 400) });
    const { note } = await call('extract', { pages: 3 });
    expect([note, writes()]).toEqual([expect.stringContaining('was not sent'), []]);
  });

  it('goes on without its beacon, and lets a field save as it is left', async () => {
    await open(
      `<input aria-label=Note onblur="window.saves && fetch('/save', { method: 'POST' })"><h2>Items</h2>${list(pagerOf(step('›', 1, 'disabled', WRITES.beacon)))}`,
      { '/save': 'ok' },
    );
    await call('fill', { target: 'Note', text: 'x' });
    await value('saves = true');
    expect(await call('extract', { pages: 5 })).toMatchObject({ total: 7, complete: true });
    expect(writes()).toEqual(['/save']);
  });

  it('keeps no other session from writing', async () => {
    const other = browser.engine.openSession();
    const { origin } = browser.site;
    browser.site.routes['/other'] = trap('Send');
    await other.call({ action: 'navigate', url: `${origin}/other` });
    await open(
      list(pagerOf(step('›', 1).replace(';go(', `fetch(\\'/rows\\').then(() => go(`).replace(')">', '))">'))),
      {
        '/write': 'ok',
        '/rows': async () => String((await other.call({ action: 'click', target: 'Send' })).ok),
      },
    );
    expect(await call('extract', { pages: 2 })).toMatchObject({ total: 6 });
    expect(writes()).toEqual(['/write']);
    await other.close();
  });
});

describe('complete', () => {
  it.each([
    [
      'nothing could be a pager',
      `<nav><a href=/>Home</a></nav>${TABLE}<h2>Account</h2>${trap('Delete')}<footer><a href=/terms>Terms</a></footer>`,
    ],
    ['a stated total was reached', `${TABLE}<p>Visar 1 till 2 av 2 rader</p>${trap('Exportera')}`],
  ])('is true where %s', async (_, html) => {
    await open(html);
    expect(await call('extract', { pages: 3 })).toMatchObject({ total: 2, complete: true });
  });

  it('takes no count of pages for a count of rows', async () => {
    const counter = `'<span>Sida ' + page + ' av ' + end + '</span>'`;
    await open(paged({ total: 8, size: 2, pager: pagerOf(counter, step('›', 1)) }));
    expect(await call('extract', { pages: 2 })).toMatchObject({ total: 4, complete: false });
    await open(paged({ total: 8, size: 2, pager: pagerOf(`'<p>1-2, 2 per page</p>'`, step('›', 1)) }));
    expect(await call('extract')).toMatchObject({ total: 2, complete: false });
  });

  it('is false where a control with unknown words is left, which is not tried', async () => {
    await open(TABLE + trap('Wug'));
    const { complete, note } = await call('extract', { pages: 3 });
    expect([complete, refIn(note, 'Wug'), await value('window.pressed ?? 0')]).toEqual([
      false,
      expect.any(String),
      '0',
    ]);
  });
});

describe('next', () => {
  const posting = list(pagerOf(step('Wug', 1, 'hidden', WRITES.fetch)));

  it('is a ref that holds over redraws, or a name, and may write', async () => {
    await open(posting, { '/write': 'ok' });
    const next = refIn((await call('extract')).note, 'Wug');
    expect(await call('extract', { next, pages: 5 })).toMatchObject({ total: 7, complete: true });
    await open(posting);
    expect(await call('extract', { next: 'wug' })).toMatchObject({ total: 7, complete: true });
    expect(writes()).toHaveLength(4);
  });

  it('is found again after a navigation, among namesakes, and knows a late start', async () => {
    const at = (url: string) => Number(url.at(-1));
    const link = (url: string) => (at(url) < 3 ? `<a href="?${at(url) + 1}">Wug</a>` : '');
    await open('', {
      '/list': ({ url = '' }) => link(url) + TABLE.replace('>a<', `>${at(url)}<`) + link(url),
    });
    for (const [start, total] of [
      [1, 6],
      [2, 4],
    ]) {
      const { content } = await call('navigate', { url: `${browser.site.origin}/list?${start}` });
      const next = /\b(e\d+)\b/.exec(content)?.[1];
      expect(await call('extract', { next })).toMatchObject({ total, complete: start === 1 });
    }
  });

  it('fails when its write does', async () => {
    await open(posting, { '/write': (_, response) => void response.writeHead(500).end() });
    expect(await call('extract', { next: 'Wug' })).toMatchObject({
      error: 'write_failed',
      message: expect.stringContaining('500'),
    });
    expect(writes()).toHaveLength(1);
  });

  describe('under rules', () => {
    const ruled = useBrowser(() => ({
      rules: [`ask write ${ruled.site.origin}/write`, `deny write ${ruled.site.origin}/closed`],
    }));

    it('waits for approval as a click does, and fails when it is denied', async () => {
      await ruled.open(posting, { '/write': 'ok' });
      let answer = (_: boolean) => {};
      const options = { onApproval: () => new Promise<boolean>((resolve) => (answer = resolve)) };
      const held = await ruled.session.call({ action: 'extract', next: 'Wug' }, options);
      expect([held.error, writes(ruled)]).toEqual(['approval_pending', []]);
      answer(true);
      expect(await ruled.call('wait_for', { approval: held.approval })).toMatchObject({ ok: true });
      expect(writes(ruled)).toEqual(['/write']);
      await ruled.open(posting.replaceAll('/write', '/closed'));
      expect(await ruled.call('extract', { next: 'Wug' })).toMatchObject({ error: 'rule_denied' });
    });
  });

  describe('under --read-only', () => {
    const sealed = useBrowser({ readOnly: true });

    it.each([posting, TABLE + trap('Wug', '', WRITES.form)])('cannot write (%#)', async (html) => {
      await sealed.open(html);
      expect(await sealed.call('extract', { next: 'Wug' })).toMatchObject({ error: 'read_only' });
      expect(writes(sealed)).toEqual([]);
    });
  });
});
