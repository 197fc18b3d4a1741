import { describe, expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';
import { bundled } from '#testing/libraries.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser();
const { open, call } = browser;

/** Opens a page, and waits until its clock, if it has one, has run for a while. */
async function openTicking(html: string, routes = {}) {
  let ticks = 0;
  const page = await open(html, { ...routes, '/ticked': () => String(++ticks) });
  if (html.includes('id=clock'))
    await expect.poll(() => ticks, { timeout: 10_000, interval: 10 }).toBeGreaterThan(0);
  return page;
}

async function click(html: string, script: string, routes = {}) {
  const button = `<button id=go>Go</button><script>go.onclick = () => { ${script} }</script>`;
  return call('click', { ref: (await openTicking(html + button, routes)).ref('Go') });
}

describe('the report of changes', () => {
  const items = {
    list: (...parts) => `<li>${parts.map((part) => `<p>${part}</p>`).join('')}</li>`,
    cards: (...parts) => `<div class=task>${parts.map((part) => `<div>${part}</div>`).join('')}</div>`,
  };
  it.each(Object.entries(items))('gives a whole item of %s, on one line', async (_, item) => {
    const html = `<ul id=list>${item('A', 'urgent', 'May')}${item('C', 'urgent', 'May')}</ul>`;
    const replaced = await click(html, `list.firstChild.outerHTML = '${item('B', 'urgent', 'May')}'`);
    expect(linesOf(replaced)).toEqual(['- A | urgent | May', '+ B | urgent | May']);
    const updated = await click(html, `list.lastChild.lastChild.textContent = 'June'`);
    expect(linesOf(updated)).toEqual(['- May', '~ C | urgent | June']);
  });

  it.each([
    ['table', (n) => `<tr><td>Row ${n}<td>open`, ' | open'],
    ['ul', (n) => `<li>Row ${n}`, ''],
    ['div', (n) => `<div>Row ${n}</div>`, ''],
  ])('opens with the rows that a filter has left in a %s', async (tag, row, rest) => {
    const html = `<${tag} id=list>${Array.from({ length: 200 }, (_, n) => row(n)).join('')}</${tag}>`;
    const script = `[...(list.rows ?? list.children)].forEach((row, n) => (row.hidden = n % 70 !== 9))`;
    expect(linesOf(await click(html, script))).toEqual([
      ...[9, 79, 149].map((n) => `= Row ${n}${rest}`),
      ...[0, 1].map((n) => `- Row ${n}${rest}`),
      '- (and 195 more lines)',
    ]);
  });

  it('does not count a question that was dismissed', async () => {
    expect(await click('', 'confirm("Sure?") && go.remove()')).toMatchObject({
      changed: false,
      dialogs: [{ accepted: false }],
    });
  });

  it.each([
    [
      '1234.5',
      'Number(value).toLocaleString("en", { minimumFractionDigits: 2 })',
      { ok: true, reformatted: '1,234.50' },
    ],
    ['sw1a1aa', 'value.toUpperCase().replace(/(?=...$)/, " ")', { ok: true, reformatted: 'SW1A 1AA' }],
    ['500', 'Math.min(value, 100)', { error: 'value_rejected', message: expect.stringContaining('"100"') }],
  ])('tells at once what %s becomes on leaving its field', async (text, format, result) => {
    const page = await open(`<input aria-label=Field onblur='value = ${format}'>`);
    expect(await call('fill', { ref: page.ref('Field'), text })).toMatchObject(result);
    expect(await browser.value('document.activeElement.localName')).toBe('input');
  });

  it('does not leave an editor that would close', async () => {
    const opened = await click(
      '<input id=rename aria-label=Name hidden onblur="remove()">',
      'rename.hidden = false; rename.focus()',
    );
    await call('fill', { ref: refOf(opened, 'Name'), text: 'New' });
    expect(await browser.value('rename.value')).toBe('New');
  });

  it.each([
    ['a value', 'field.value = "Set"', '~ [e] textbox: Field = "Set"'],
    ['a listener', 'out.onclick = () => {}', '+ [e] clickable: Idle'],
    ['a shadow root', 'out.attachShadow({ mode: "open" }).append("Inner")', '+ Inner'],
    ['a rule', `document.styleSheets[0].cssRules[0].style.content = '" now"'`, '+ Idle now'],
  ])('tells of %s that a script sets without a mutation', async (_, script, line) => {
    const html =
      '<style>#out::after { content: "" }</style><p id=out>Idle</p><input id=field aria-label=Field>';
    expect(linesOf(await click(html, script))).toContain(line);
  });

  it('does not take listeners that were there all along for a change', async () => {
    const page = await open(`<button>Dead</button>${'<div>Item</div>'.repeat(2000)}
      <script>for (const item of document.querySelectorAll('div')) item.onclick = () => {}</script>`);
    const reply = await call('click', { ref: page.ref('Dead') });
    expect([reply.changed, reply.content]).toEqual([false, '']);
  });

  it('tells of a new title', async () => {
    expect(await click('<title>Draft</title>', 'document.title = "Sent"')).toMatchObject({
      changed: true,
      title: 'Sent',
    });
  });
});

describe('beside a clock', () => {
  const tick = '(clock.textContent = document.title = "Tick " + ++ticks, ticks === 20 && fetch("/ticked"))';
  const clocks = {
    'an interval': `setInterval(() => ${tick}, 10)`,
    'a chain of timers': `(function next() { ${tick}; setTimeout(next, 10) })()`,
    'an async loop': `(async () => { for (;;) { await new Promise((go) => setTimeout(go, 10)); ${tick} } })()`,
    frames: `(function next() { ${tick}; requestAnimationFrame(next) })()`,
    'a worker': `new Worker(URL.createObjectURL(new Blob(['setInterval(() => postMessage(0), 40)']))).onmessage = () => ${tick}`,
  };
  const face = (script: string) =>
    `<p id=clock>Tick 0</p><h1 id=out>Idle</h1><script>let ticks = 0; ${script}</script>`;

  it.each(Object.entries(clocks))(
    'that runs on %s, only what a button does is its change',
    async (_, script) => {
      const page = await openTicking(`${face(script)}<button onclick="dataset.pressed = 1">Dead</button>
        <button onclick="out.textContent = 'Sent'">Live</button>`);
      expect(await call('click', { ref: page.ref('Dead') })).toMatchObject({ ok: true, changed: false });
      const live = await call('click', { ref: page.ref('Live') });
      expect([live.changed, live.title]).toEqual([true, undefined]);
      const lines = linesOf(live);
      expect(lines.slice(lines.indexOf('(changed by this action:)') + 1)).toEqual(['- # Idle', '+ # Sent']);
    },
  );

  it('that React draws, a dead button changes nothing', async () => {
    const app =
      await bundled(`import { useEffect, useState } from 'react'; import { createRoot } from 'react-dom/client';
      function Clock() { const [ticks, set] = useState(0); useEffect(() => void setInterval(() => set((n) => n + 1), 50), []);
        useEffect(() => void (ticks === 5 && fetch('/ticked')), [ticks]); return <p>Up for {ticks}</p> }
      createRoot(clock).render(<Clock />)`);
    expect(
      (await click('<div id=clock></div><script src=/app.js></script>', '', { '/app.js': app })).changed,
    ).toBe(false);
  });

  it('a counter that the button moves, late or by a request, is its change', async () => {
    const count = 'out.textContent = "Likes 5"';
    for (const script of [
      `setTimeout(() => ${count}, 50)`,
      `fetch('/like').then(() => ${count})`,
      `scheduler.postTask(() => ${count})`,
    ]) {
      const html = `${face(clocks['an interval'])}<script>out.textContent = 'Likes 4'</script>`;
      expect((await click(html, script, { '/like': '' })).changed).toBe(true);
    }
  });
});

const rows = (count: number) =>
  Array.from({ length: count }, (_, at) => `<div><b>Row ${at}</b> <i>plain</i> <u>more</u></div>`).join('');

it('of a large page, the start is compared exactly, the rest by what was touched, and the report says so', async () => {
  const page = await browser.open(`<style>p.hint { display: none } .on ~ .hint { display: block }</style>
    <button onclick="this.className = 'on'; last.textContent = 'Done'">Show</button><p class=hint>A hint</p>
    <button onclick="list.append(...[...list.children].slice(0, 2))">Turn</button>
    <div id=list>${rows(8000)}</div><p id=last>Waiting</p>`);
  const shown = await browser.call('click', { ref: page.ref('Show') });
  expect(shown.content).toContain(
    '+ A hint\n~ Done\n- Waiting\n(a large page; only its start and the parts that were touched were compared)',
  );
  // Rows that have moved out of the start are not said to have gone for that reason.
  const turned = await browser.call('click', { ref: page.ref('Turn') });
  expect(turned.content).toContain('(a large page; only the parts that were touched:)');
  expect(turned.content).toContain('~ Row 1 plain more');
});
