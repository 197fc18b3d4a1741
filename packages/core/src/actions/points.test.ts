import { describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const { open, call, value } = browser;
const PAD = `<canvas aria-label=Pad width=300 height=200 style="display:block"></canvas><script>log = []; pad = document.querySelector('canvas');
  for (const type of ['pointerdown', 'pointermove', 'pointerup']) pad.addEventListener(type, (e) => (e.buttons || type === 'pointerup') && log.push(Math.round(e.offsetX) + ',' + Math.round(e.offsetY)))</script>`;

it('clicks with any button and modifiers, and lets the modifiers go', async () => {
  const page = await open(
    `<label><input type=checkbox> Box</label><a href=/next>Next</a><script>log = [];
    for (const type of ['click', 'auxclick', 'contextmenu']) addEventListener(type, (e) => log.push([type, e.ctrlKey, e.shiftKey].join()))</script>`,
    { '/next': '<title>Next</title>' },
  );
  const ref = page.ref('Box');
  expect(await call('click', { ref, button: 'Right' })).toMatchObject({ ok: true });
  await call('click', { ref, modifiers: 'ctrl+shift' });
  await call('click', { ref });
  expect(JSON.parse(await value('log')).filter((event) => !event.startsWith('aux'))).toEqual([
    'contextmenu,false,false',
    'click,true,true',
    'click,false,false',
  ]);
  for (const input of [{ button: 'middle' }, { modifiers: ['Control'] }])
    expect((await call('click', { ref: page.ref('Next'), ...input })).opened_tabs).toHaveLength(1);
  for (const input of [{ button: 'back' }, { modifiers: ['a'] }])
    expect(await call('click', { ref, ...input })).toMatchObject({ error: 'invalid_input' });
});

describe('a point', () => {
  it('inside a ref says what it hit, and does not go through a cover', async () => {
    const page = await open(
      `${PAD}<p style="position:fixed;left:200px;top:0;width:200px;height:90px;background:red">Offer</p>`,
    );
    const ref = page.ref('Pad');
    expect(await call('click', { ref, x: 30, y: 40 })).toMatchObject({
      clicked: ref,
      hit: `[${ref}] graphic: Pad`,
      content_trusted: false,
    });
    expect((await call('click', { ref, x: 250, y: 40 })).message).toContain('covered by "Offer"');
    expect(await call('click', { ref, x: 301, y: 0 })).toMatchObject({ error: 'invalid_input' });
    expect(await value('log')).toBe('["30,40","30,40"]');
  });

  it('of a screenshot goes into a zoomed frame of another site', async () => {
    browser.other.routes['/inner'] =
      `<body style="margin:0"><button style="position:absolute;left:50px;top:20px;width:10px;height:10px;padding:0" aria-label=Dot onclick="ariaLabel = event.clientX + ',' + event.clientY"></button>`;
    await open(
      `<body style="margin:0;zoom:2"><iframe style="border:5px solid" src="${browser.other.origin}/inner"></iframe>`,
    );
    expect(await call('click', { x: 120, y: 60 })).toMatchObject({ error: 'stale_screenshot' });
    await call('screenshot');
    expect((await call('hover', { x: 120, y: 60 })).hit).toMatch(/button: Dot$/);
    expect((await call('click', { x: 120, y: 60 })).content).toContain('button: 55,25');
  });

  it('is one of the last picture, also of an element or the whole page', async () => {
    const page = await open(`<body style="margin:0"><div style="height:1500px"></div>${PAD}`);
    await call('screenshot', { full_page: true });
    await call('click', { x: 10, y: 1520 });
    await call('screenshot', { ref: page.ref('Pad') });
    await call('click', { x: 7, y: 9 });
    expect(await call('click', { x: 400, y: 9 })).toMatchObject({ error: 'invalid_input' });
    expect(await value('[...new Set(log)]')).toBe('["10,20","7,9"]');
  });

  it.each([
    ['scrolled', () => call('scroll')],
    ['scrolled in a pane', () => value('pane.scrollTop = 5')],
    ['navigated', () => call('reload')],
    ['changed its address', () => value('history.pushState(0, "", "/moved")')],
    ['been resized', () => call('resize', { width: 900, height: 700 })],
  ])('is refused once the page has %s', async (_, change) => {
    await open(`<body style="height:3000px"><div id=pane style="height:100px;overflow:auto">${PAD}</div>`);
    await call('screenshot');
    await change();
    expect(await call('click', { x: 50, y: 50 })).toMatchObject({ error: 'stale_screenshot' });
    expect(await value('log')).toBe('[]');
  });
});

it('drags along a path, and checks all of it first', async () => {
  const ref = (await open(PAD)).ref('Pad');
  const drag = (input) =>
    call('drag', { source_ref: ref, target_ref: ref, from_x: 10, from_y: 10, ...input });
  for (const path of [['10,20', '999,20'], ['10'], 'up'])
    expect(await drag({ path })).toMatchObject({ error: 'invalid_input' });
  for (const path of [
    ['100,10', '100,90', '20,90'],
    '100,10 100,90 20,90',
    [
      [100, 10],
      [100, 90],
      [20, 90],
    ],
  ]) {
    await drag({ path });
    expect(await value('log.splice(0).join(" ")')).toMatch(/^10,10 (\d+,10 )+100,90 (\d+,90 )+20,90$/);
  }
});

it('draws refs on a screenshot, and leaves the page alone', async () => {
  const page = await open(
    `<button style="margin:40px">Seen</button><iframe src=/framed></iframe><p style="margin-top:2000px"><button>Below</button>
    <script>changes = 0; new MutationObserver(() => changes++).observe(document, { subtree: true, childList: true, attributes: true }); onload = () => changes = 0</script>`,
    { '/framed': '<a href=#>Framed</a>' },
  );
  const [plain, drawn] = [await call('screenshot'), await call('screenshot', { annotate: true })];
  expect(drawn.content.match(/\[e\d+\].*/g)).toEqual([
    `[${page.ref('Seen')}] button: Seen`,
    `[${page.ref('Framed')}] link: Framed`,
  ]);
  expect(await value('changes')).toBe('0');
  const cornerIn = ({ images: [{ data }] }) =>
    value(`fetch('data:image/png;base64,${data}').then((r) => r.blob()).then(createImageBitmap).then((picture) => {
      const { x, y } = document.querySelector('button').getBoundingClientRect(), pen = new OffscreenCanvas(999, 999).getContext('2d');
      pen.drawImage(picture, 0, 0); return pen.getImageData(x + 1, y - 12, 1, 1).data.join() })`);
  expect([await cornerIn(plain), await cornerIn(drawn)]).toEqual(['255,255,255,255', '194,24,91,255']);
});

it('scrolls the nearest pane that can move that way', async () => {
  const page = await open(
    `<div id=outer style="height:200px;overflow:auto"><div id=inner style="overflow-x:auto"><p style="width:3000px"><button>Deep</button></div>
    <iframe src=/flat></iframe><p style="height:3000px"></div>`,
    { '/flat': '<button>Framed</button>' },
  );
  await call('scroll', { ref: page.ref('Deep'), scroll_x: 70 });
  for (const name of ['Deep', 'Deep', 'Framed']) await call('scroll', { ref: page.ref(name), scroll_y: 100 });
  expect(await value('[inner.scrollLeft, outer.scrollTop, scrollY]')).toBe('[70,300,0]');
});
