import { describe, expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';
import { packages } from '#testing/libraries.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser({}, { concurrent: true });
const { open, call, value } = browser;

describe('click', () => {
  const link = '<a href=# onclick="window.hit=1; return false">Deep</a>';
  const gap = '<div style="height:3000px"></div>';
  it.each([
    ['far down', gap + link],
    ['in a scrolling pane', `<div style="height:200px;overflow:auto">${gap}${link}${gap}</div>`],
    [
      'under a sticky header',
      `<header style="position:sticky;top:0;height:450px;background:red"></header>${gap}${link}${gap}`,
    ],
    ['on a page that scrolls smoothly', `<style>html{scroll-behavior:smooth}</style>${gap}${link}`],
  ])('reaches a link %s', async (_, html) => {
    expect(await call('click', { ref: (await open(html)).ref('Deep') })).toMatchObject({ ok: true });
    expect(await value('hit')).toBe('1');
  });

  it.concurrent('names a banner that covers the button, and its buttons', async () => {
    const page =
      await open(`<button>Buy</button><div style="position:fixed;top:0;left:0;right:0;height:200px;background:#fff">
      We use cookies <button onclick="this.parentNode.remove()">Accept</button><button>Reject</button></div>`);
    const { error, message } = await call('click', { ref: page.ref('Buy') });
    expect(error).toBe('not_actionable');
    for (const part of ['We use cookies', `[${page.ref('Accept')}] button: Accept`, page.ref('Reject')])
      expect(message).toContain(part);
    await call('click', { ref: page.ref('Accept') });
    expect(await call('click', { ref: page.ref('Buy') })).toMatchObject({ ok: true });
  });

  it.concurrent('does not press what slides under the pointer', async () => {
    const page = await open(`<button onmouseover="trap.hidden = false">Keep</button>
      <button id=trap hidden onclick="window.hit=1" style="position:fixed;inset:0;width:300px;height:99px">Delete</button>`);
    expect(await call('click', { ref: page.ref('Keep') })).toMatchObject({ error: 'not_actionable' });
    expect(await value('window.hit')).toBe('undefined');
  });

  it.concurrent.each([
    ['a passkey', 'navigator.credentials.get({ publicKey: { challenge: new Uint8Array(16) } })'],
    ['the screen', 'navigator.mediaDevices.getDisplayMedia()'],
    ['HTTP authentication', 'fetch(`/locked`)'],
  ])('still clicks after the page has asked for %s', async (_, ask) => {
    browser.other.routes['/locked'] = (_, response) =>
      void response.writeHead(401, { 'www-authenticate': 'Basic realm=x' }).end();
    browser.other.routes['/asks'] =
      `<button onclick="${ask}">Ask</button><button onclick="this.append(1)">Count</button>`;
    const page = await call('navigate', { url: `${browser.other.origin}/asks` });
    await call('click', { ref: refOf(page, 'Ask') });
    await call('wait_for', { time: 0.6 });
    expect((await call('click', { ref: refOf(page, 'Count') })).content).toContain('Count1');
  });

  it.concurrent('refuses a disabled button, and a checkbox that the page keeps as it is', async () => {
    const page = await open(
      '<button disabled>Pay</button><label><input type=checkbox onclick="return false">Agree</label>',
    );
    expect(await call('click', { ref: page.ref('Pay') })).toMatchObject({
      error: 'not_actionable',
      message: expect.stringContaining('disabled'),
    });
    expect(await call('click', { ref: page.ref('Agree') })).toMatchObject({ error: 'value_rejected' });
  });

  it('says that a dead button changed nothing, also beside a clock', async () => {
    const page = await open(
      '<button>Dead</button><p id=c></p><script>setInterval(() => c.textContent = Date.now(), 5)</script>',
    );
    expect(await call('click', { ref: page.ref('Dead') })).toMatchObject({ ok: true, changed: false });
  });

  it('tells of a request that a click sent, though nothing shows', async () => {
    const page = await open('<button onclick="fetch(`/buy`, { method: `POST` })">Buy</button>', {
      '/buy': 'ok',
    });
    expect((await call('click', { ref: page.ref('Buy') })).content).toMatch(
      /a POST to \S+\/buy was answered 200/,
    );
  });

  it.each(['mailto:a@example.com', 'tel:123', 'someapp://open'])(
    'refuses %s, and later clicks still land',
    async (href) => {
      const page = await open(`<a href="${href}">Call</a><button onclick="this.append(1)">Count</button>`);
      expect(await call('click', { ref: page.ref('Call') })).toMatchObject({ error: 'insecure_scheme' });
      expect((await call('click', { ref: page.ref('Count') })).content).toContain('Count1');
    },
  );

  it('clicks on a page that keeps all pointer events to itself', async () => {
    const page = await open(`<button>Go</button><script>
      for (const type of ['pointerdown', 'mousedown', 'pointerup', 'mouseup', 'click'])
        addEventListener(type, (event) => { event.stopImmediatePropagation(); if (type === 'click') document.body.append('Gone'); }, true);
    </script>`);
    expect(await call('click', { ref: page.ref('Go') })).toMatchObject({ ok: true, changed: true });
  });

  it.each(['nodeType', 'localName', 'matches', 'parentNode', 'id'])(
    'works a form with a field named %s',
    async (name) => {
      const page = await open(
        `<form onsubmit="document.body.append('Sent'); return false"><input name=${name}><button>Go</button></form>`,
      );
      expect((await call('click', { ref: page.ref('Go') })).content).toContain('Sent');
      expect((await call('read')).content).toContain('Sent');
    },
  );

  it('works a form whose fields are named after each of its own properties', async () => {
    const page = await open(`<form><label>Note <input></label><button>Go</button></form><script>
      const [form] = document.forms;
      form.onsubmit = () => (document.body.append('Sent'), false);
      const fields = [];
      for (const name in form) fields.push(Object.assign(document.createElement('input'), { type: 'hidden', name }));
      form.append(...fields);
    </script>`);
    expect(await call('fill', { ref: page.ref('Note'), text: 'Soon' })).toMatchObject({ ok: true });
    expect((await call('click', { ref: page.ref('Go') })).content).toContain('Sent');
    expect((await call('read')).content).toMatch(/Soon.*Sent/s);
  });

  it('counts a change of styling as a change', async () => {
    const page = await open('<button onclick="document.body.classList.toggle(`dark`)">Theme</button>');
    expect(await call('click', { ref: page.ref('Theme') })).toMatchObject({
      changed: true,
      content: expect.stringContaining('"dark"'),
    });
  });

  it('names the field that held a form back', async () => {
    const page = await open('<form><input aria-label=Name required><button>Send</button></form>');
    expect((await call('click', { ref: page.ref('Send') })).invalid).toEqual([
      { ref: page.ref('Name'), message: 'Please fill out this field.' },
    ]);
  });

  it('clicks a card beside the buttons in it, and double-clicks', async () => {
    const page = await open(
      `<div style="cursor:pointer;width:300px;text-align:center" ondblclick="window.hit=event.target.localName">Card<br><button>Drop</button><br>text</div>`,
    );
    await call('click', { ref: page.ref('Card'), double_click: true });
    expect(await value('hit')).toBe('div');
  });
});

it('hovers to open a menu that only CSS shows', async () => {
  const page = await open(
    '<style>.m ul{display:none}.m:hover ul{display:block}</style><div class=m>Account<ul><li><a href=#out>Sign out</a></ul></div>',
  );
  const menu = await call('hover', { ref: page.ref('Account') });
  expect(await call('click', { ref: refOf(menu, 'Sign out') })).toMatchObject({
    ok: true,
    url: expect.stringContaining('#out'),
  });
});

describe('scroll', () => {
  it('reports how far it really moved, and what came into view', async () => {
    await open(
      `<body style="margin:0">${Array.from({ length: 20 }, (_, n) => `<div style="height:100px">Line ${n}</div>`).join('')}`,
    );
    const first = await call('scroll');
    expect(first).toMatchObject({ scrolled: { x: 0, y: 300 }, changed: true });
    expect(linesOf(first).slice(1)).toEqual([3, 4, 5, 6, 7, 8, 9, 10].map((n) => `Line ${n}`));
    expect(await call('scroll', { scroll_y: 5000 })).toMatchObject({ scrolled: { y: 980 }, at_end: true });
    expect(await call('scroll')).toMatchObject({ scrolled: { y: 0 }, changed: false });
  });

  it('reports the new rows of a virtual list, and its end', async () => {
    const page =
      await open(`<div id=p aria-label=Rows style="height:400px;overflow:auto"><div id=all style="height:20000px;position:relative"></div></div>
      <script>(p.onscroll = () => { const first = Math.floor(p.scrollTop / 20);
        all.innerHTML = Array.from({ length: 20 }, (_, n) => '<div style="position:absolute;top:' + (first + n) * 20 + 'px">Row ' + (first + n) + '</div>').join('') })()</script>`);
    expect(linesOf(await call('scroll', { ref: page.ref('Rows'), scroll_y: 400 }))).toContain('+ Row 39');
    const end = await call('scroll', { scroll_y: 99_999 });
    expect(end.at_end).toBe(true);
    expect(linesOf(end)).toContain('+ Row 999');
  });
});

describe('drag', () => {
  it('drops with HTML5 events', async () => {
    const page =
      await open(`<div draggable=true ondragstart="event.dataTransfer.setData('text', 'card')">Card</div>
      <div style="margin-top:1500px;height:80px" ondragover="return false" ondrop="this.append(' got ' + event.dataTransfer.getData('text'))" aria-label=Done>Done</div>`);
    expect(
      (await call('drag', { source_ref: page.ref('Card'), target_ref: page.ref('Done') })).content,
    ).toContain('Done got card');
  });

  it.each([false, true])('reorders a SortableJS list (fallback: %s)', async (forceFallback) => {
    const page = await open(
      `<ul id=l><li>Ann<li>Bob<li>Cy<li>Di</ul><script src=/node_modules/sortablejs/Sortable.min.js></script>
      <script>new Sortable(l, { animation: 150, forceFallback: ${forceFallback} })</script>`,
      { '*': packages },
    );
    expect(await call('drag', { source_ref: page.ref('Ann'), target_ref: page.ref('Cy') })).toMatchObject({
      changed: true,
    });
    expect(await value('l.innerText.split("\\n").join()')).toBe('Bob,Cy,Ann,Di');
  });

  it('lands on a point of a large SVG', async () => {
    const page =
      await open(`<div style="cursor:move">Node</div><div style="width:600px;height:400px;overflow:auto">
      <svg aria-label=Canvas width=5000 height=5000 onmouseup="window.at=[event.offsetX, event.offsetY]"></svg></div>`);
    const refs = { source_ref: page.ref('Node'), target_ref: page.ref('Canvas') };
    await call('drag', { ...refs, x: 3000, y: 1200 });
    expect(await value('at')).toBe('[3000,1200]');
    expect(await call('drag', { ...refs, x: 6000, y: 1 })).toMatchObject({ error: 'invalid_input' });
  });
});

it('a new page does not start under the pointer, so pointing at the same place enters it', async () => {
  const html = `<button onmouseenter="this.textContent = 'Entered'">Menu</button>`;
  await call('hover', { ref: (await open(html)).ref('Menu') });
  const again = await open(html);
  await call('wait_for', { time: 0.2 });
  const { content } = await call('hover', { ref: again.ref('Menu') });
  expect(content).toContain('button: Entered');
  expect(content).not.toContain('by itself');
});
