import { expect, test } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';
import { refOf } from '#testing/mcp.ts';

const { open, call, value } = useBrowser();

const INSIDE = `<label>Name <input id=field></label><select aria-label=Size><option>S<option>M</select>
  <label><input type=checkbox> Agree</label><button type=button onclick="this.append('d')">Save</button>`;
const SHAPES = {
  plain: `<form>${INSIDE}</form>`,
  clickable: `<form style="cursor:pointer" onclick="">Card ${INSIDE}</form>`,
  'a row': `<div role=grid><form role=row><div role=cell>Ann</div><div role=cell>${INSIDE}</div></form></div>`,
  'a dialog': `<p>Page</p><form role=dialog aria-modal=true style="position:fixed;inset:0">${INSIDE}</form>`,
  "a summary's parent": `<form><summary>More</summary>${INSIDE}</form>`,
  'a pane': `<form style="height:40px;overflow:auto">${INSIDE}<p style="height:400px">End</p></form>`,
  'a list item among its like': `<ul><form role=listitem>Ann ${INSIDE}</form><form role=listitem>Bo</form></ul>`,
};

/** Names a field after every member that a form or a control has, and a picture after each of the document's. */
const SHADOW_EVERYTHING = `<script>{
  const names = new Set(['constructor', 'then', 'toJSON', 'toString']);
  for (const tag of ['form', 'input', 'select', 'a', 'details']) for (const name in document.createElement(tag)) names.add(name);
  const make = (tag, name) => Object.assign(document.createElement(tag), { name, hidden: true });
  const pictures = [];
  for (const name in document) pictures.push(make('img', name));
  for (const form of document.forms) form.append(...[...names].map((name) => make('input', name)));
  document.body.append(...pictures);
}</script>`;

async function work(html) {
  const page = await open(html);
  const ref = (name) => refOf(page, name);
  const results = [
    page,
    await call('fill', { ref: ref('Name'), text: 'Ada' }),
    await call('select', { ref: ref('Size'), text: 'M' }),
    await call('click', { ref: ref('Agree') }),
    await call('hover', { ref: ref('Save') }),
    await call('click', { ref: ref('Save') }),
    await call('scroll', { ref: ref('Name') }),
    await call('snapshot', { interactive: true }),
    await call('find', { text: 'agree' }),
    await call('read'),
    await call('press_key', { ref: ref('Name'), key: 'End' }),
    await call('drag', { source_ref: ref('Save'), target_ref: ref('Name') }),
    await call('screenshot', { ref: ref('Name') }),
  ];
  expect(await value('field.value')).toBe('Ada');
  expect(await value('field.form')).toMatch(/^<form/);
  return results.map((result) => [result.message ?? result.ok, ...linesOf(result)]);
}

test.each(Object.entries(SHAPES))(
  'no name of a field changes how a form works when it is %s',
  async (_, html) => {
    const usual = await work(html);
    expect(usual.map(([ok]) => ok)).toEqual(usual.map(() => true));
    expect(await work(html + SHADOW_EVERYTHING)).toEqual(usual);
  },
);

test('reads a value that may be a node and is none, as the range around the lines in a pane is', async () => {
  const page = await open(`<div style="position:relative;height:100px;overflow:auto">
    <div style="position:absolute;top:20px;height:3000px">${'Words<br>'.repeat(6)}</div></div>`);
  expect(page.content).toContain('Words');
});
