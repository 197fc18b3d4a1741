import { expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';

const { open, call, value } = useBrowser({}, { concurrent: true });

const slider = (
  script: string,
  max = 100,
) => `<div id=s role=slider tabindex=0 aria-label=Level aria-valuemin=0 aria-valuemax=${max} aria-valuenow=20
  style="position:absolute;left:60px;width:20px;height:20px"></div><script>set = (to) => s.ariaValueNow = Math.max(0, Math.min(${max}, to)); ${script}</script>`;
const keys = (step: number) =>
  `s.onkeydown = ({ key }) => set(+s.ariaValueNow + ({ ArrowRight: ${step}, ArrowLeft: ${-step} }[key] ?? 0))`;

it.each([
  ['arrows', keys(2)],
  ['arrows from right to left', keys(-2)],
  ['the pointer alone', 'onpointermove = (e) => e.buttons && set(Math.round((e.clientX - 10) / 3))'],
])('sets a slider that takes %s', async (_, script) => {
  const page = await open(slider(script));
  expect(linesOf(page)).toEqual(['[e] slider: Level = "20" (0 to 100)']);
  expect(await call('fill', { ref: page.ref('Level'), text: '72 %' })).toMatchObject({ ok: true });
  expect(await value('s.ariaValueNow')).toBe('72');
});

it.concurrent('says what a slider holds when it cannot take the value', async () => {
  const ref = (await open(slider(keys(5)))).ref('Level');
  for (const [text, words] of [
    ['200', 'from 0 to 100. It still holds 20'],
    ['loud', 'still holds 20'],
    ['33', 'holds 35 now'],
  ])
    expect(await call('fill', { ref, text })).toMatchObject({
      error: 'value_rejected',
      message: expect.stringContaining(words),
    });
});

it.concurrent('writes a date as the hint asks, and into the parts of a field', async () => {
  const part = (name: string) =>
    `<span role=spinbutton contenteditable aria-label=${name} onfocus="textContent = ''">--</span>`;
  const page = await open(
    `<input id=a aria-label=Born placeholder=DD.MM.YYYY><div id=b role=group aria-label=Due>${['Month', 'Day', 'Year'].map(part).join('/')}</div>`,
  );
  for (const name of ['Born', 'Due'])
    expect(await call('fill', { ref: page.ref(name), text: '2026-03-15' })).toMatchObject({ ok: true });
  expect(await value('[a.value, b.innerText]')).toBe('["15.03.2026","03/15/2026"]');
  expect(await call('fill', { ref: page.ref('Due'), text: '14:30' })).toMatchObject({
    error: 'value_rejected',
  });
});

it.concurrent('makes items in a tag box, and never sends its form', async () => {
  const page =
    await open(`<form onsubmit="window.sent = 1; return false"><div class=tag-box><input aria-label=Topics
    onkeydown="if (event.key === 'Enter' && value !== 'bad') { this.before(Object.assign(document.createElement('i'), { textContent: value })); value = '' }"></div><button>Send</button></form>`);
  expect(await call('select', { ref: page.ref('Topics'), values: ['a', 'bad'] })).toMatchObject({
    error: 'no_such_option',
    message: expect.stringContaining('Only "a"'),
  });
  expect(await value('[document.querySelector(".tag-box").innerText, window.sent]')).toBe('["a",null]');
});

it.concurrent('chooses past a stand-in for screen readers, in a list that draws only a part', async () => {
  const page =
    await open(`<div id=box role=combobox aria-label=Room aria-controls=fake aria-expanded=false onclick="ariaExpanded = true; popup.hidden = false; draw()">None</div>
    <div id=popup hidden><div id=fake role=listbox style="height:0;width:0;overflow:hidden"><div role=option>Room 90</div></div>
    <div id=pane style="height:100px;overflow:hidden" onscroll="draw()" onclick="box.textContent = event.target.textContent; box.ariaExpanded = false; popup.hidden = true"></div></div>
    <script>draw = (first = Math.floor(pane.scrollTop / 20)) => pane.innerHTML = '<div style="height:2000px;box-sizing:border-box;padding-top:' + first * 20 + 'px">' +
      [0, 1, 2, 3, 4].map((at) => '<div style="height:20px">Room ' + (first + at) + '</div>').join('')</script>`);
  expect(await call('select', { ref: page.ref('Room'), text: 'Room 90' })).toMatchObject({
    selected: 'Room 90',
  });
  expect(await value('box.textContent')).toBe('Room 90');
});

it.each([
  ['the clipboard API', `navigator.clipboard.writeText('ab-12')`],
  ['a selection', `source.select(); document.execCommand('copy')`],
  [
    'a copy event',
    `document.oncopy = (e) => { e.clipboardData.setData('text/plain', 'ab-12'); e.preventDefault(); e.stopPropagation() }; document.execCommand('copy')`,
  ],
])('pastes what a button copied by %s', async (_, script) => {
  const page = await open(
    `<input id=source value=ab-12><button onclick="${script}">Copy</button><input id=into aria-label=Into>`,
  );
  expect(await call('click', { ref: page.ref('Copy') })).toMatchObject({
    copied: 'ab-12',
    content_trusted: false,
  });
  await call('press_key', { ref: page.ref('Into'), key: 'Control+v' });
  expect(await value('into.value')).toBe('ab-12');
});
