/** The snapshot shows what a person sees: order, state and generated text, with one ref for one thing. */
import { expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const { open, call, value } = browser;

const row = (index: number, cells: Record<number, string>, role = 'gridcell') =>
  `<div role=row aria-rowindex=${index}>${Object.entries(cells)
    .reverse()
    .map(([column, text]) => `<span role=${role} aria-colindex=${column}>${text}</span>`)
    .join('')}</div>`;
const placed = (top: number, text: string) =>
  `<div style="position:absolute;transform:translateY(${top}px)">${text}</div>`;

it.each([
  [
    'generated text, but no icon or separator',
    `<style>@layer a { .owed::before { content: '-' } } .job { &::after { content: ' ' attr(data-state) } } .i::before { content: '\\f00d' } .m::before { content: 'home'; font-family: Icons }
    .s::after { content: '|' } .tip::after { content: 'Hint'; opacity: 0 }</style><p class=owed>40<p class=job data-state=failed>Build<p class="i s">Close<p class="m tip">Start<p><button class=job data-state=on>Sync</button>`,
    ['-40', 'Build failed', 'Close', 'Start', '[e] button: Sync on'],
  ],
  [
    'a link without an address in a clickable row',
    '<table><tr style="cursor:pointer"><td>Ann<td><a data-action=open>Open</a></table>',
    ['[e] row: Ann | [Open](e)'],
  ],
  [
    'one ref for a web component',
    `<x-save role=button id=host>Save</x-save><script>host.attachShadow({ mode: 'open' }).innerHTML = '<button><span>+</span><span><slot></slot></span><span>v</span></button>';
    for (const span of host.shadowRoot.querySelectorAll('span')) span.onclick = () => {}</script>`,
    ['[e] button: +Savev'],
  ],
  [
    'the cross on a chip',
    '<div role=button>Red <i class=icon-close onclick=";">×</i></div>',
    ['[e] button: Red ×', '[e] clickable: ×'],
  ],
  [
    'the items of a tree, each by its own name',
    '<ul role=tree><li role=treeitem aria-expanded=true>Docs<ul role=group><li role=treeitem aria-selected=true>Plan</ul></ul>',
    ['[e] treeitem: Docs (expanded)', '[e] treeitem: Plan (level 2, selected)'],
  ],
  [
    'the state of rows and cells',
    `<style>.unread { font-weight: bold }</style><table role=treegrid><tr><th aria-sort=descending>From<th>Subject
    <tr class=unread aria-level=1 aria-expanded=true><td>Ann<td>Lunch<tr aria-level=2><td>Bob<td aria-selected=true>Yes</table>`,
    [
      '[From](e) (sorted descending) | Subject',
      '[e] row: Ann | Lunch (expanded, bold)',
      '[e] row: Bob | Yes (selected) (level 2)',
    ],
  ],
  [
    'shapes by kind, colour and title',
    '<svg width=200 height=200 aria-label=Plan><circle r=9 fill=red style="cursor:pointer" /><rect width=9 height=9 fill=#00f><title>Hall</title></rect></svg>',
    ['[e] graphic: Plan', '[e] clickable: red circle (inferred)', '[e] hoverable: Hall (blue rectangle)'],
  ],
  [
    'rows whole and in order, under a header that comes last',
    `<div role=grid><div>${row(3, { 1: 'b' })}${row(2, { 1: 'a' })}</div><div>${row(3, { 2: '3', 3: '4' })}${row(2, { 2: '1', 3: '2' })}</div><div>${row(1, { 1: 'Name', 2: 'X', 3: 'Y' }, 'columnheader')}</div></div>`,
    ['Name | X | Y', 'a | 1 | 2', 'b | 3 | 4'],
  ],
  [
    'items in the order that styles give them',
    `<div>${placed(140, 'c')}${placed(100, 'a')}${placed(120, 'b')}</div><div style="display:flex;flex-direction:column-reverse"><p>e<p>d</div><div style="display:grid"><p style="order:1">g<p>f</div>`,
    ['a', 'b', 'c', 'd | e', 'f | g'],
  ],
])('shows %s', async (_, html, lines) => {
  expect(linesOf(await open(html))).toEqual(lines);
});

it("finds generated text in another origin's sheet, also for read", async () => {
  browser.other.routes['/a.css'] = (_, response) =>
    void response.setHeader('content-type', 'text/css').end(`.owed::before { content: '-' }`);
  await open(`<link rel=stylesheet href=${browser.other.origin}/a.css><p class=owed>40`);
  expect(linesOf(await call('read'))).toEqual(['-40']);
});

it.each([
  [
    'table',
    '<table><tr style="cursor:pointer"><td>Ann<td>Oslo<td>A much longer cell in the middle of the row<td>7</table>',
  ],
  [
    'list',
    '<div style="cursor:pointer;display:flex"><div>Ann</div><div>Oslo</div><div style="flex:1">7</div></div>',
  ],
])(
  'finds the cell of a clickable row in a %s, and shows the text that a double click selects',
  async (_, html) => {
    await open(`${html}<script>ondblclick = ({ target }) => window.cell = target.textContent</script>`);
    const ref = /Oslo \[(e\d+)\]/.exec((await call('find', { text: 'oslo' })).content)?.[1];
    expect((await call('click', { ref, double_click: true })).content).toContain('(selected text "Oslo")');
    expect(await value('cell')).toBe('Oslo');
  },
);
