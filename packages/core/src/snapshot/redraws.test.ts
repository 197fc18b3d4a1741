import fc from 'fast-check';
import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const { open, call } = browser;
const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const SEED = Number(process.env.PROPERTY_SEED ?? 20_261);

/**
 * Draws a list as the server orders, so that no call of ours sees a redraw before the click.
 * A click reports the record that the node then stands for.
 */
const PAGE = `<main id=app></main><script>
  const BUTTON = '<button>Delete</button>';
  const NAMES = {
    text: (name) => name,
    button: (name) => '<button>' + name + '</button>',
    input: (name) => '<input value="' + name + '">',
    link: (name) => '<a href="#">' + name + '</a>',
    picture: (name) => '<img width=9 height=9 alt="' + name + '">',
  };
  const join = (cells, tag) => cells.map((cell) => '<' + tag + '>' + cell + '</' + tag + '>').join('');
  const LAYOUTS = {
    table: ['tbody', (cells) => '<tr>' + join([...cells, BUTTON], 'td')],
    list: ['ul', (cells) => '<li>' + join(cells, 'span') + BUTTON],
    cards: ['div', (cells) => '<div class=item>' + join(cells, 'p') + '<footer>' + BUTTON + '</footer></div>'],
    grid: ['div', (cells) => '<div role=row>' + BUTTON + join(cells, 'div') + '</div>'],
  };
  function morph(from, to) {
    if (from.nodeType === 3) return (from.data = to.data);
    for (const { name, value } of to.attributes) from.setAttribute(name, value);
    to.childNodes.forEach((child, at) => morph(from.childNodes[at], child));
  }
  let list;
  function draw({ layout, naming, mode, records }) {
    const [tag, row] = LAYOUTS[layout];
    const fresh = document.createElement(tag);
    fresh.innerHTML = records.map(({ group, name, count }) => row([group, NAMES[naming](name), count + ' notes'])).join('');
    if (mode === 'first') app.replaceChildren((list = document.createElement(tag)));
    const old = [...list.children];
    const rows = [...fresh.children].map((made, at) => {
      const kept = mode === 'reuse' ? old[at] : mode === 'keyed' && old.find(({ record }) => record === records[at].id);
      if (kept) morph(kept, made);
      return Object.assign(kept || made, { record: records[at].id });
    });
    list.replaceChildren(...rows);
  }
  addEventListener('click', (event) => fetch('/hit?' + event.composedPath().find(({ record }) => record).record));
  (async () => { for (;;) draw(await (await fetch('/orders')).json()); })();
</script>`;

const SPELLINGS = {
  word: (n) => `${[...String(n)].map((digit) => 'BCDFGHKLMN'[digit]).join('a')}ova`,
  item: (n) => `Item ${n}`,
  phrase: (n) => `Order ${n} from Oslo`,
  code: (n) => `INV-${n}`,
  number: (n) => String(1000 + n),
};
const look = fc.record({
  layout: fc.constantFrom('table', 'list', 'cards', 'grid'),
  naming: fc.constantFrom('text', 'button', 'input', 'link', 'picture'),
  spelling: fc.constantFrom(...Object.keys(SPELLINGS)),
});
const edit = fc.tuple(
  fc.constantFrom('insert', 'remove', 'reorder', 'replace', 'rename', 'count', 'turn'),
  fc.nat(9),
  fc.nat(9),
);
const redraw = fc.record({
  mode: fc.constantFrom('reuse', 'keyed', 'anew'),
  edits: fc.array(edit, { maxLength: 3 }),
  seen: fc.boolean(),
});
const groups = fc.array(fc.constantFrom('Acme', 'Beta', 'Cyan', 'Dune'), { minLength: 1, maxLength: 6 });

it('an old ref acts on its own record or fails, however a list is redrawn', {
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
    const create = (group) => ({ id: ++made, group, name: spell(made), count: 2 });
    let records = firstCells.map(create);
    await draw({ ...style, mode: 'first', records });
    const refs = [...(await call('snapshot')).content.matchAll(/\[(e\d+)\] button: Delete/g)];
    const [ref, mine] = [refs[pick % refs.length][1], { ...records[pick % refs.length] }];
    let wasAlwaysThere = true;
    for (const { mode, edits, seen } of redraws) {
      for (const [kind, a, b] of edits) {
        const [from, to] = [a % records.length, b % records.length];
        if (kind === 'insert') records.splice(from, 0, create(records[to].group));
        if (kind === 'remove' && records.length > 1) records.splice(from, 1);
        if (kind === 'reorder') records.splice(to, 0, ...records.splice(from, 1));
        if (kind === 'replace') records[from] = create(records[from].group);
        if (kind === 'rename') records[from].name = spell(++made);
        if (kind === 'count') records[from].count++;
        if (kind === 'turn') records = records.map(({ group }) => create(group));
      }
      await draw({ ...style, mode, records });
      if (seen) await call('snapshot');
      wasAlwaysThere &&=
        records.length > 1 && records.some((record) => JSON.stringify(record) === JSON.stringify(mine));
    }
    browser.site.requests.length = 0;
    const { ok, error } = await call('click', { ref });
    const hits = browser.site.requests.map(({ url }) => url).filter((url) => url.startsWith('/hit'));
    expect([error, hits]).toEqual(ok ? [undefined, [`/hit?${mine.id}`]] : ['unknown_ref', []]);
    // Refusing is safe, but a record that never changed must be found.
    if (wasAlwaysThere && firstCells.length > 1) expect(ok).toBe(true);
    outcomes.add(ok);
  }

  const redraws = fc.array(redraw, { minLength: 1, maxLength: 3 });
  await fc.assert(fc.asyncProperty(look, groups, redraws, fc.nat(9), run), {
    seed: SEED,
    numRuns: 30 * SCALE,
    endOnFailure: true,
  });
  expect(outcomes.size).toBe(2);
});
