import { describe, expect, it, vi } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { arrow, calendar, dropdown, trap, WRITES } from '#testing/widget-pages.ts';

const browser = useBrowser({}, { concurrent: true });
const { open, call, value } = browser;
const writes = () => browser.site.requests.filter(({ method }) => method !== 'GET').map(({ url }) => url);
const pressed = () => value('window.pressed ?? []');
const fillDay = (text = '2026-05-20') => call('fill', { target: 'Day', text });
const ICON = '<svg width=12 height=12><path d="M0 0L9 6L0 12"/></svg>';

describe.concurrent('a calendar', () => {
  it.each([
    ['sv', {}],
    [
      'pl',
      { back: arrow(ICON, 'turn(-1)', 'aria-label=Zib'), onward: arrow(ICON, 'turn(1)', 'aria-label=Wug') },
    ],
    [
      'ja',
      {
        back: arrow('«', 'turn(-12)') + arrow('‹', 'turn(-1)'),
        onward: arrow('›', 'turn(1)') + arrow('»', 'turn(12)'),
      },
    ],
    ['de', { back: arrow('Zurück', 'turn(-1)'), onward: arrow('Weiter', 'turn(1)') }],
  ])('in %s is turned both ways, past the buttons that it holds', async (lang, arrows) => {
    await open(calendar({ lang, ...arrows, foot: trap('Clear') + trap('›') }));
    for (const date of ['2027-05-20', '2026-11-03']) {
      expect((await fillDay(date)).message).toBeUndefined();
      expect(await value('day.value')).toBe(date);
    }
    expect(await pressed()).toBe('[]');
  });

  it.each([
    ['no arrows', { back: '', onward: '' }],
    [
      'words in their place',
      { back: trap('Löschen'), onward: trap('Spara', 'class=pull-right') + trap('×') },
    ],
    ['a dead arrow', { onward: arrow('›', 'window.tries = (window.tries ?? 0) + 1') }],
    ['an arrow that leads back', { onward: arrow('›', 'window.tries = (window.tries ?? 0) + 1; turn(-1)') }],
  ])('with %s gets no further input, and nor does the page', async (_, arrows) => {
    await open(trap('Delete account', 'class=pull-right') + trap('Next') + trap('›') + calendar(arrows));
    expect(await fillDay()).toMatchObject({ error: 'not_actionable' });
    expect([await pressed(), writes(), await value('[day.value, window.tries ?? 1]')]).toEqual([
      '[]',
      [],
      '["",1]',
    ]);
  });

  it.each(Object.entries(WRITES))(
    'whose arrow writes by %s sends nothing, and names it',
    async (_, write) => {
      await open(calendar({ onward: arrow('›', write) }), { '/write': 'done' });
      const { error, message } = await fillDay();
      expect([error, writes()]).toEqual(['read_only', []]);
      await call('click', { ref: /\[(e\d+)\] button: ›/.exec(message)?.[1] });
      await vi.waitFor(() => expect(writes()).toEqual(['/write']), 10_000);
    },
  );

  it('does not follow an arrow that is a link to another page', async () => {
    await open(calendar({ onward: '<a href=/elsewhere>›</a>' }));
    expect(await fillDay()).toMatchObject({ error: 'read_only' });
    expect(browser.site.requests.map(({ url }) => url)).not.toContain('/elsewhere');
  });

  it('may ask by GraphQL, and loses none of the writes that the page sends by itself', async () => {
    const query = `fetch('/graphql', { method: 'POST', headers: { 'content-type': 'application/json' }, body: JSON.stringify({ query: '{ free }' }) })`;
    const saving = `<script>sent = 0; saver = setInterval(() => window.asked && fetch('/save/' + 'x'.repeat(++sent), { method: 'POST' }), 20)</script>`;
    await open(calendar({ onward: arrow('›', `asked = true; ${query}.then(() => turn(1))`) }) + saving, {
      '*': 'ok',
    });
    // Each turn of the month waits in vain for this page to come to rest.
    const reply = await fillDay();
    expect([reply.message, reply.blocked]).toEqual([undefined, undefined]);
    const sent = Number(await value('clearInterval(saver), sent'));
    expect(sent).toBeGreaterThan(0);
    await vi.waitFor(
      () => expect(writes().filter((url) => url.startsWith('/save'))).toHaveLength(sent),
      10_000,
    );
  });

  it.each(['Validate', 'Datum prüfen', 'Choose date'])(
    'is not sought behind a button named %s',
    async (name) => {
      await open(
        `<form method=post action=/write><button class=date-picker>${name}</button></form>${trap(name)}`,
      );
      for (const [, ref] of (await call('snapshot')).content.matchAll(/\[(e\d+)\] button/g))
        expect(await call('fill', { ref, text: '2026-05-20' })).toMatchObject({ error: 'not_actionable' });
      expect([await pressed(), writes()]).toEqual(['[]', []]);
    },
  );
});

describe.concurrent('a list', () => {
  it.each([
    ['plain options', '<div role=option>Meier Bau Nord</div>', '<div role=option>Huber</div>'],
    ['a highlighted part', '<div role=option><span>Meier Bau</span><span> Nord</span></div>', ''],
    ['two lines', '<div role=option><div>Meier Bau</div><div>Nord</div></div>', ''],
    [
      'a highlighted part and no roles',
      '<div style="display:flex"><mark>Meier Bau</mark>Nord</div>',
      '<div>Huber</div>',
    ],
    [
      'two lines and no roles',
      '<div><div>Meier Bau</div><div>Nord</div></div>',
      '<div><div>Huber</div><div>Süd</div></div>',
    ],
    ['one item of two lines', '<div><div>Meier Bau</div><small>Nord</small></div>', ''],
  ])('with %s takes a part of a name only with *', async (_, ...options) => {
    await open(dropdown(options));
    expect(await call('select', { target: 'Customer', text: 'Meier Bau' })).toMatchObject({
      error: 'no_such_option',
      message: expect.stringContaining('The nearest: "Meier Bau Nord"'),
    });
    expect(await value('[pick.textContent, popup.hidden]')).toBe('["None",true]');
    expect(await call('select', { target: 'Customer', text: 'meier*' })).toMatchObject({
      selected: 'Meier Bau Nord',
    });
  });

  it.each([
    ['select', '<select id=f aria-label=Customer><option>Huber<option>Meier Bau Nord</select>'],
    [
      'datalist',
      '<input id=f aria-label=Customer list=l value=Huber><datalist id=l><option>Meier Bau Nord</datalist>',
    ],
    [
      'field whose Enter takes the first suggestion',
      `<div><input id=f aria-label=Customer value=Huber oninput="l.hidden = !'Meier Bau Nord'.startsWith(value)"
        onkeydown="if (event.key === 'Enter') window.pressed = ['Enter']"><ul id=l hidden><li><b>Meier Bau</b> Nord</ul></div>`,
    ],
  ])('in a %s is left as it was after a miss', async (_, html) => {
    await open(html);
    for (const input of [{ text: 'Meier Bau' }, { values: ['Meier Bau'] }])
      expect(await call('select', { target: 'Customer', ...input })).toMatchObject({
        error: 'no_such_option',
      });
    expect([await value('f.value'), await pressed()]).toEqual(['Huber', '[]']);
  });

  it('is not what the page shows elsewhere meanwhile', async () => {
    const banner = `<div id=banner hidden style="margin-top:400px">Undo? ${trap('Sales')}</div>`;
    await open(
      dropdown(['<div>Legal</div><div>Support</div>'], { onOpen: 'banner.hidden = false' }) + banner,
    );
    expect(await call('select', { target: 'Customer', text: 'Sales' })).toMatchObject({
      error: 'no_such_option',
    });
    await open(`<div role=combobox aria-label=Dead onclick="due = true">None</div><p id=news hidden>${trap('Sales')}</p>
      <script>setInterval(() => (news.hidden = !window.due), 20)</script>`);
    expect(await call('select', { target: 'Dead', text: 'Sales' })).toMatchObject({
      error: 'no_such_option',
    });
    expect(writes()).toEqual([]);
  });

  it('is searched through its submenus without writing, and must have the item once', async () => {
    const branch = (name: string, more = '') =>
      `<div role=menuitem aria-haspopup=menu onclick="nextElementSibling.hidden = false; ${more}">${name}</div>
      <div role=menu hidden><div role=menuitem onclick="pressed = [textContent]">Mail</div></div>`;
    await open(`<button aria-haspopup=menu onclick="menu.hidden = false">Do</button>
      <div id=menu role=menu hidden>${branch('Share')}${branch('Export', `window.armed && ${WRITES.fetch}`)}</div>`);
    expect((await call('select', { target: 'Do', text: 'Mail' })).message).toContain(
      'Share > Mail, Export > Mail',
    );
    await call('reload');
    await value('armed = true');
    expect(await call('select', { target: 'Do', text: 'Mail' })).toMatchObject({
      error: 'read_only',
      message: expect.stringMatching(/\[e\d+\] menuitem: Export/),
    });
    expect([await pressed(), writes()]).toEqual(['[]', []]);
  });
});

describe.concurrent('a field in a dialog', () => {
  const tagBox = (then: string) =>
    `<div><input aria-label=Etiketter onkeydown="if (event.key === 'Enter') { ${then} }"></div>`;
  const ADD = `this.before(Object.assign(document.createElement('i'), { textContent: value })); value = '';`;

  it.each([
    ['a modal <dialog>', (html: string) => `<dialog id=d>${html}</dialog><script>d.showModal()</script>`],
    [
      'a box that any Escape closes',
      (html: string) => `<div id=d style="position:fixed;inset:20%">${html}</div>
        <script>d.open = true; onkeydown = ({ key }) => (d.open &&= key !== 'Escape')</script>`,
    ],
  ])('takes a tag and misses an option, and %s stays', async (_, around) => {
    await open(around(tagBox(ADD) + dropdown(['<div>Ann</div><div>Bob</div>'])));
    expect(await call('select', { target: 'Etiketter', text: 'röd' })).toMatchObject({ selected: 'röd' });
    expect(await call('select', { target: 'Customer', text: 'Cy' })).toMatchObject({
      error: 'no_such_option',
    });
    expect(await value('[d.open, popup.hidden, d.querySelector("i").textContent]')).toBe('[true,true,"röd"]');
  });

  it('may save a tag that it shows, but Enter sends nothing else', async () => {
    await open(tagBox(WRITES.fetch), { '/write': 'done' });
    expect(await call('select', { target: 'Etiketter', text: 'röd' })).toMatchObject({ error: 'read_only' });
    expect(writes()).toEqual([]);
    await open(tagBox(ADD + WRITES.fetch));
    expect(await call('select', { target: 'Etiketter', text: 'röd' })).toMatchObject({ ok: true });
    expect(writes()).toEqual(['/write']);
  });
});
