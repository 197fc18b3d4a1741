import { env } from 'node:process';
import fc from 'fast-check';
import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const { open, call } = browser;
const SCALE = Number(env.PROPERTY_SCALE ?? 1);
const SEED = Number(env.PROPERTY_SEED ?? 20_261);

/**
 * Draws records as the server orders, so that no call of ours sees a redraw before the click.
 * A click reports the record that the node then stands for.
 */
const PAGE = `<main id=app></main><script>
  const NAMES = {
    text: (name) => name,
    button: (name) => '<button>' + name + '</button>',
    input: (name) => '<input value="' + name + '">',
    link: (name) => '<a href="#">' + name + '</a>',
    picture: (name) => '<img width=9 height=9 alt="' + name + '">',
  };
  const join = (cells, tag) => cells.map((cell) => '<' + tag + '>' + cell + '</' + tag + '>').join('');
  const LAYOUTS = {
    table: ['table', (cells, button) => '<tr>' + join([...cells, button], 'td')],
    list: ['ul', (cells, button) => '<li>' + join(cells, 'span') + button],
    cards: ['div', (cells, button) => '<div class=item>' + join(cells, 'p') + '<footer>' + button + '</footer></div>'],
    grid: ['div', (cells, button) => '<div role=row>' + button + join(cells, 'div') + '</div>'],
    nested: ['div', ([first, ...rest], button) => '<div><div>' + join(rest, 'div') + '</div><div><p>' + first + ' <span>' + button + '</span></p></div></div>'],
    panes: ['div', ([first, name, ...rest], button) => '<section><p>' + button + '</p><h2>' + name + '</h2>' + join([first, ...rest], 'p') + '</section>'],
    dialogs: ['div', (cells, button) => '<div role=dialog><ul>' + join(cells, 'li') + '</ul><ul><li>' + button + '</ul></div>'],
  };
  function morph(from, to) {
    if (from.nodeType === 3) return from.data === to.data || (from.data = to.data);
    for (const { name, value } of to.attributes) from.setAttribute(name, value);
    to.childNodes.forEach((child, at) => morph(from.childNodes[at], child));
  }
  let list;
  let seconds = 0;
  function draw({ layout, naming, mode, records, verb, clock }) {
    const [tag, row] = LAYOUTS[layout];
    const fresh = document.createElement(tag === 'table' ? 'tbody' : tag);
    const cellsOf = ({ group, name, sum }) => [group, NAMES[naming](name), sum, ...(clock ? ['<time>' + seconds + '</time>'] : [])];
    fresh.innerHTML = records.map((record) => row(cellsOf(record), '<button class=act>' + verb + '</button>')).join('');
    if (mode === 'first') app.replaceChildren((list = document.createElement(tag)));
    const old = [...list.children];
    const rows = [...fresh.children].map((made, at) => {
      const kept = mode === 'reuse' ? old[at] : mode === 'keyed' && old.find(({ record }) => record.id === records[at].id);
      if (kept) morph(kept, made);
      return Object.assign(kept || made, { record: records[at] });
    });
    list.replaceChildren(...rows);
  }
  async function tick() {
    for (let times = 0; times < 3; times++) {
      seconds++;
      for (const time of document.querySelectorAll('time')) time.textContent = seconds;
      await new Promise((resolve) => setTimeout(resolve));
    }
  }
  addEventListener('click', (event) => {
    const { record } = event.composedPath().find(({ record }) => record);
    fetch('/hit?' + encodeURIComponent(JSON.stringify(record)));
  });
  (async () => {
    for (;;) {
      const order = await (await fetch('/orders')).json();
      draw(order);
      if (order.clock && order.mode !== 'first') await tick();
    }
  })();
</script>`;

const spelled = (letters: string) => (n: number) =>
  [...String(n)].map((digit) => [...letters][digit]).join('');
const SPELLINGS = {
  latin: (n) => `${spelled('BCDFGHKLMN')(n)}ova`,
  cyrillic: (n) => `${spelled('БВГДЖЗКЛМН')(n)}ова`,
  han: spelled('山田中村川本小林木井'),
  arabic: spelled('بتثجحخدذرز'),
  item: (n) => `Artikel ${n}`,
  count: (n) => `${n} notes`,
  time: (n) => `9:${n}`,
  code: (n) => `INV-${n}`,
  number: (n) => String(n),
};
const look = fc.record({
  layout: fc.constantFrom('table', 'list', 'cards', 'grid', 'nested', 'panes', 'dialogs'),
  naming: fc.constantFrom('text', 'button', 'input', 'link', 'picture'),
  spelling: fc.constantFrom(...Object.keys(SPELLINGS)),
  verb: fc.constantFrom('Delete', 'Next', 'Löschen', 'Удалить', '支払う', 'ادفع', 'Frumble', 'Zorp 7'),
  clock: fc.boolean(),
});
const edit = fc.tuple(
  fc.constantFrom('insert', 'remove', 'reorder', 'replace', 'rename', 'regroup', 'reprice', 'turn'),
  fc.nat(9),
  fc.nat(9),
);
const redraw = fc.record({
  mode: fc.constantFrom('reuse', 'keyed', 'anew'),
  edits: fc.array(edit, { maxLength: 3 }),
  seen: fc.boolean(),
});
const groups = fc.array(fc.constantFrom('Acme', 'Öppen', '保留', 'Blick'), { minLength: 1, maxLength: 6 });

it('an old ref hits the record that was shown, or nothing, however a page is redrawn', {
  timeout: 60_000 * SCALE,
}, async () => {
  let order: (drawing: unknown) => void;
  const orders = () => new Promise((resolve) => (order = (drawing) => resolve(JSON.stringify(drawing))));
  async function draw(drawing) {
    await expect.poll(() => order, { interval: 2 }).toBeDefined();
    const send = order;
    send(drawing);
    await expect.poll(() => order, { interval: 2 }).not.toBe(send);
  }
  await open(PAGE, { '/hit': '', '/orders': orders });
  let made = 0;
  const outcomes = new Set();

  async function run({ spelling, ...style }, firstCells, redraws, pick) {
    const spell = SPELLINGS[spelling];
    const create = (group) => ({ id: ++made, group, name: spell(made), sum: '10,00 €' });
    let records = firstCells.map(create);
    await draw({ ...style, mode: 'first', records: [] });
    await draw({ ...style, mode: 'first', records });
    const refs = [
      ...(await call('snapshot')).content.matchAll(RegExp(`\\[(e\\d+)\\] button: ${style.verb}`, 'g')),
    ];
    const [ref, mine] = [refs[pick % refs.length][1], JSON.stringify(records[pick % refs.length])];
    let wasAlwaysThere = true;
    for (const { mode, edits, seen } of redraws) {
      for (const [kind, a, b] of edits) {
        const [from, to] = [a % records.length, b % records.length];
        if (kind === 'insert') records.splice(from, 0, create(records[to].group));
        if (kind === 'remove' && records.length > 1) records.splice(from, 1);
        if (kind === 'reorder') records.splice(to, 0, ...records.splice(from, 1));
        if (kind === 'replace') records[from] = create(records[from].group);
        if (kind === 'rename') records[from].name = spell(++made);
        if (kind === 'regroup') records[from].group = records[to].group;
        if (kind === 'reprice') records[from].sum = `1${b},00 €`;
        if (kind === 'turn') records = records.map(({ group }) => create(group));
      }
      await draw({ ...style, mode, records });
      if (seen) await call('snapshot');
      wasAlwaysThere &&= records.length > 1 && records.some((record) => JSON.stringify(record) === mine);
    }
    browser.site.requests.length = 0;
    const { ok, error } = await call('click', { ref });
    const hits = browser.site.requests.flatMap(({ url }) => /^\/hit\?(.*)/.exec(url)?.[1] ?? []);
    expect([error, hits.map(decodeURIComponent)]).toEqual(ok ? [undefined, [mine]] : ['unknown_ref', []]);
    // Refusing is safe, but a record that never changed must be found.
    if (wasAlwaysThere && firstCells.length > 1) expect(ok).toBe(true);
    outcomes.add(ok);
  }

  // Digits that change three times running are ticking.
  const redraws = fc.array(redraw, { minLength: 1, maxLength: 2 });
  await fc.assert(fc.asyncProperty(look, groups, redraws, fc.nat(9), run), {
    seed: SEED,
    numRuns: 50 * SCALE,
    endOnFailure: true,
  });
  expect(outcomes.size).toBe(2);
});
