import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { packages } from '#testing/libraries.ts';

const { open, call, value } = useBrowser();

it('chooses by label, case or value, and lists the options on a miss', async () => {
  const ref = (
    await open(
      '<select id=s aria-label=State><option>Ohio<option value=nd>North Dakota<option>South Dakota<option disabled>Utah</select>',
    )
  ).ref('State');
  expect(await call('select', { ref, text: 'south dakota' })).toMatchObject({
    selected: 'South Dakota',
    ref,
    changed: true,
  });
  expect(await call('select', { ref, text: 'nd' })).toMatchObject({ selected: 'North Dakota' });
  expect(await call('select', { ref, text: 'Texas' })).toMatchObject({
    error: 'no_such_option',
    message: expect.stringContaining('Ohio, North Dakota'),
  });
  expect((await call('select', { ref, text: '*Dakota' })).message).toContain('ambiguous');
  expect(await call('select', { ref, text: 'Utah' })).toMatchObject({ error: 'not_actionable' });
  expect(await value('s.value')).toBe('nd');
});

it('chooses several, and notices a choice that the page undoes', async () => {
  const page = await open(
    '<select multiple aria-label=Tags><option>a<option>b<option>c</select><select aria-label=Plan onchange="this.value=`Free`"><option>Free<option>Pro</select>',
  );
  expect(await call('select', { ref: page.ref('Tags'), values: ['a', 'c'] })).toMatchObject({
    selected: ['a', 'c'],
  });
  expect(await call('select', { ref: page.ref('Plan'), text: 'Pro' })).toMatchObject({
    error: 'value_rejected',
    message: expect.stringContaining('"Free"'),
  });
});

it('reports the page that a choice leads to', async () => {
  const page = await open(
    '<form action=/sorted><select name=by aria-label=Sort onchange="form.submit()"><option>Name<option>Date</select></form>',
    { '/sorted': '<h1>By date</h1>' },
  );
  expect(await call('select', { ref: page.ref('Sort'), text: 'Date' })).toMatchObject({
    ok: true,
    content: expect.stringContaining('# By date'),
  });
});

it.each([
  ['with roles', 'role=combobox', 'role=option'],
  ['without roles', 'style="cursor:pointer"', ''],
])('chooses in a dropdown %s whose options are added to the body', async (_, box, option) => {
  const page = await open(`<div id=box ${box} aria-label=Team>Choose</div><p>Sales</p><script>
    const close = () => document.querySelector('ul')?.remove();
    box.onclick = () => { document.body.insertAdjacentHTML('beforeend', '<ul><li ${option}>Sales<li ${option}>Support</ul>');
      document.querySelector('ul').onclick = (event) => { box.textContent = event.target.textContent; close(); } };
    onkeydown = close;</script>`);
  expect(await call('select', { ref: page.ref('Team'), text: 'Legal' })).toMatchObject({
    error: 'no_such_option',
    message: expect.stringContaining('Sales, Support'),
  });
  expect(await call('select', { ref: page.ref('Team'), text: 'Sales' })).toMatchObject({ selected: 'Sales' });
  expect(await value('box.textContent')).toBe('Sales');
});

it('chooses in Select2, also what only its search finds', async () => {
  const page = await open(
    `<link rel=stylesheet href=/node_modules/select2/dist/css/select2.css>
    <script src=/node_modules/jquery/dist/jquery.js></script><script src=/node_modules/select2/dist/js/select2.js></script>
    <label for=a>Fruit</label><select id=a style="width:200px"><option>Apple<option>Pear</select>
    <label for=b>City</label><select id=b style="width:200px"></select>
    <label for=c>Tags</label><select id=c multiple style="width:200px"><option>red<option>green<option>blue</select>
    <script>$('#a, #c').select2(); $('#b').select2({ minimumInputLength: 2, ajax: { url: '/cities', delay: 250, dataType: 'json' } })</script>`,
    { '*': packages, '/cities': '{"results": [{"id": 7, "text": "Oslo"}]}' },
  );
  const [fruit, city, tags, ...others] = [...page.content.matchAll(/\[(e\d+)\] combobox/g)].map(
    (match) => match[1],
  );
  expect(others, page.content).toEqual([]);
  expect((await call('select', { ref: fruit, text: 'Kiwi' })).message).toContain('Apple, Pear');
  expect((await call('select', { ref: fruit, text: 'Pear' })).message).toBeUndefined();
  expect((await call('select', { ref: city, text: 'Oslo' })).message).toBeUndefined();
  expect((await call('select', { ref: tags, values: ['red', 'blue'] })).message).toBeUndefined();
  expect(await value('[a.value, b.value, $(c).val()]')).toBe('["Pear","7",["red","blue"]]');
});

it('does not take an open list for the choice that it holds', async () => {
  const page =
    await open(`<div role=combobox onclick="menu.hidden = false">Labels<div id=menu role=listbox hidden>
    <div role=option>dead</div><div role=option onclick="this.className = 'checked'">live</div></div></div>`);
  expect(await call('select', { ref: page.ref('Labels'), text: 'dead' })).toMatchObject({
    error: 'value_rejected',
  });
  expect((await call('select', { ref: page.ref('Labels'), text: 'live' })).content).toContain(
    'live (checked)',
  );
});

it('does not press what is no dropdown', async () => {
  const page = await open('<a href=/away>Away</a>');
  expect(await call('select', { ref: page.ref('Away'), text: 'x' })).toMatchObject({
    error: 'not_actionable',
  });
});

const listbox = (onclick: string) =>
  `<ul role=listbox aria-label=Colours aria-multiselectable=true onclick="const all = [...children], one = event.target; ${onclick}">
  ${['Red', 'Dark red', 'Blue'].map((name) => `<li role=option aria-selected=false>${name}`).join('')}</ul>`;
const CLEAR = 'all.forEach((option) => option.ariaSelected = false);';
const TOGGLE = `one.ariaSelected = one.ariaSelected !== 'true'`;

it.each([
  ['needs Control', `if (!event.ctrlKey && !event.metaKey) ${CLEAR} ${TOGGLE}`],
  ['toggles', TOGGLE],
])('chooses several in a listbox that %s', async (_, onclick) => {
  const ref = (await open(listbox(onclick))).ref('Colours');
  expect(await call('select', { ref, values: ['Red', 'Blue'] })).toMatchObject({ selected: ['Red', 'Blue'] });
  expect(
    await value('[...document.querySelectorAll("[aria-selected=true]")].map((li) => li.innerText)'),
  ).toBe('["Red","Blue"]');
});

it('says which of several choices hold', async () => {
  const ref = (await open(listbox(`${CLEAR} ${TOGGLE}`))).ref('Colours');
  expect((await call('select', { ref, values: ['Red', 'Dark red'] })).message).toContain(
    'now holds "Dark red"',
  );
  expect((await call('select', { ref, values: ['Blue', 'Green'] })).message).toContain(
    'Only "Blue" was chosen',
  );
});

it("runs a menu's item once, and reads a menu's tick by opening it again", async () => {
  const page = await open(`<button aria-haspopup=menu onclick="menu.hidden = !menu.hidden">Actions</button>
    <div id=menu role=menu hidden onclick="hidden = true"><div role=menuitem onclick="runs++">Delete</div>
    <div id=wrap role=menuitemcheckbox aria-checked=false onclick="ariaChecked = ariaChecked !== 'true'">Wrap</div>
    <div role=menuitemcheckbox aria-checked=false>Dead</div></div><script>runs = 0; onkeydown = () => menu.hidden = true</script>`);
  const ref = page.ref('Actions');
  for (const text of ['Delete', 'Wrap', 'Wrap'])
    expect(await call('select', { ref, text })).toMatchObject({ selected: text });
  expect(await call('select', { ref, text: 'Dead' })).toMatchObject({ error: 'value_rejected' });
  expect(await value('[runs, wrap.ariaChecked, menu.hidden]')).toBe('[1,"true",true]');
});
