import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const { open, call, value } = useBrowser();
const times = (count: number, html: (index: number) => string) =>
  Array.from({ length: count }, (_, index) => html(index)).join('');
const pane = (html: string) =>
  `<div id=pane style="height:200px;overflow:auto;position:relative">${html}</div>`;
const items = (count = 12) => times(count, (n) => `<div style="height:20px">Item ${n}</div>`);
const grid = (attributes: string, rows: number) =>
  `<table ${attributes}><tr><th>Name<th>Age${times(rows, (n) => `<tr><td>Person ${n}<td>${n}`)}</table>`;

it.each([
  ['a grid', grid('aria-rowcount=241', 21), '21 of 240 rows'],
  ['columns', grid('role=grid aria-rowcount=4 aria-colcount=9', 3), '2 of 9 columns'],
  ['a grid of unknown size', grid('aria-rowcount=-1', 3), '3 rows of an unknown number'],
  [
    'a set',
    `<ul role=listbox>${times(5, (n) => `<li role=option aria-setsize=90>Item ${n}`)}</ul>`,
    '5 of 90 items',
  ],
  ['spacers', pane(`<div style="height:0px"></div>${items()}<div style="height:777px"></div>`), '12 items'],
  ['padding', pane(`<div style="padding-top:0px;padding-bottom:5000px">${items()}</div>`), '12 items'],
  [
    'a transform',
    pane(`<div style="height:9000px"><div style="transform:translateY(0px)">${items()}</div></div>`),
    '12 items',
  ],
  [
    'placed rows',
    pane(
      `<div style="height:9000px">${times(12, (n) => `<div style="position:absolute;height:20px;top:${n * 20}px">Item ${n}</div>`)}</div>`,
    ),
    '12 items',
  ],
  [
    'a list that the page scrolls',
    `<div style="height:90000px"><div style="transform:translateY(0px)">${items(50)}</div></div>`,
    '50 items',
  ],
])('every way of reading says that it has a part: %s', async (_, html, extent) => {
  await open(html);
  for (const [action, input] of [['snapshot'], ['read'], ['find', { text: 'absent' }]] as const) {
    const notes = (await call(action, input)).content.match(/\(partial.*/g);
    expect(notes, action).toEqual([expect.stringContaining(extent)]);
  }
});

it('names the pane that scrolls to the rest, by the ref that it has anyway', async () => {
  const { content } = await open(pane(`<div style="padding-top:0px;padding-bottom:5000px">${items()}</div>`));
  expect(content).toContain(`scroll [${/\[(e\d+)\] pane/.exec(content)?.[1]}]`);
});

it('calls nothing a part that is all there', async () => {
  const page = await open(
    [
      grid('aria-rowcount=4 aria-colcount=2', 3),
      `<ul>${times(3, (n) => `<li aria-setsize=3>Item ${n}`)}</ul>`,
      pane(items(100)),
      pane(`<div style="padding:0 0 180px">${items(30)}</div>`),
      pane(`${items(4)}<div style="height:2000px"></div><button>End</button>`),
      pane(`<div style="height:2000px">${items(15)}</div>`),
      pane(
        `<div style="display:flex"><div style="position:sticky;top:0px">${items(12)}</div><div>${items(90)}</div></div>`,
      ),
      pane(
        `<div style="height:600px">${times(30, (n) => `<div style="position:absolute;height:20px;top:${n * 20}px">Item ${n}</div>`)}</div>`,
      ),
      `<textarea style="height:50px">${'line\n'.repeat(200)}</textarea>`,
      `<div contenteditable style="height:100px;overflow:auto">${items(60)}</div>`,
    ].join(''),
  );
  expect(page.content + (await call('read')).content).not.toContain('are drawn');
});

it.each([
  [
    'a home-made editor',
    pane(
      `<div contenteditable aria-label=Code style="padding-top:0px;padding-bottom:7760px">${items()}</div>`,
    ),
  ],
  [
    'an editor whose API is out of reach',
    pane(
      `<div class=cm-content contenteditable role=textbox aria-label=Code>${times(12, (n) => `<div class=cm-line>Item ${n}</div>`)}<div class=cm-gap style="height:7000px"></div></div>`,
    ),
  ],
  [
    'an editor that draws one text',
    pane(
      `<div style="height:8000px"><textarea aria-label=Code style="position:absolute;top:0px;height:200px">${times(12, (n) => `Item ${n}\n`)}</textarea></div>`,
    ),
  ],
])('refuses to replace the text of %s', async (_, html) => {
  const page = await open(html);
  const ref = page.ref('Code');
  for (const { content } of [page, await call('read', { ref })])
    expect(content).toContain('(partial: only the lines');
  expect((await call('fill', { ref, text: 'new' })).message).toContain('would destroy');
  expect((await call('type', { ref, text: 'new', clear: true })).message).toContain('would destroy');
  expect(await value('pane.querySelector("textarea")?.value ?? pane.innerText')).toContain('Item 11');
});
