import { describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { bundled } from '#testing/libraries.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser();
const { open, call, value } = browser;

/** A page that draws `first` and, on `turn()`, morphs its nodes in place into `second`, as frameworks do. */
const morphing = (
  first: string,
  second: string,
) => `<div id=app>${first}</div><template id=next>${second}</template><script>
  function morph(from, to) {
    if (from.nodeName !== to.nodeName) return from.replaceWith(to);
    if (from.nodeType === 3) return (from.data = to.data);
    for (const { name, value } of to.attributes) from.setAttribute(name, value);
    const [old, fresh] = [[...from.childNodes], [...to.childNodes]];
    fresh.forEach((child, at) => (old[at] ? morph(old[at], child) : from.append(child)));
    old.slice(fresh.length).forEach((child) => child.remove());
  }
  function turn() {
    const to = document.createElement('div');
    to.append(next.content);
    morph(app, to);
  }
  addEventListener('click', (event) => { event.preventDefault(); window.clicks = (window.clicks ?? 0) + 1 });
</script>`;

const DELETE = '<button>Delete</button>';
const table = (...rows: string[][]) =>
  `<table>${rows.map((cells) => `<tr>${cells.map((cell) => `<td>${cell}`).join('')}<td>${DELETE}`).join('')}</table>`;
const each = (draw: (name: string) => string, around = (html: string) => html) => [
  around(['Ann', 'Bob'].map(draw).join('')),
  around(['Cy', 'Di'].map(draw).join('')),
];
const lone = (draw: (name: string) => string) => [draw('Ann'), draw('Bob')];
const inTable = (rows: string) => `<table>${rows}</table>`;

async function clickAfterTurn([first, second]: string[], name = 'Delete') {
  const page = await open(morphing(first, second));
  await value('turn()');
  const result = await call('click', { ref: page.ref(name) });
  return [result.error, await value('window.clicks ?? 0')];
}

describe('a ref dies when its element stands for another record', () => {
  it.each([
    ['in a button', each((name) => `<tr><td><button>${name}</button><td>${DELETE}`, inTable)],
    ['in an input', each((name) => `<tr><td><input value=${name}><td>${DELETE}`, inTable)],
    ['in a picture', each((name) => `<li><img alt=${name} width=9 height=9>${DELETE}`)],
    ['in a time', each((name) => `<li><time>${name}day</time>${DELETE}`)],
    ['in an attribute', each((name) => `<li data-id=${name}>Untitled ${DELETE}`)],
    [
      'beside a list of actions',
      each((name) => `<tr><td>${name}<td><ul><li>${DELETE}<li><a href=#>Edit</a></ul>`, inTable),
    ],
    ['on cards of unlike classes', each((name) => `<div class=${name}><b>${name}</b><p>${DELETE}</div>`)],
    ['in a grid without rows', each((name) => `<span>${name}</span>${DELETE}`)],
    ['in a term', each((name) => `<dt>${name}<dd>${DELETE}`)],
    ['on the row above', each((name) => `<tr><td>${name}<tr><td>${DELETE}`, inTable)],
    [
      'on the card around its row',
      each((name) => `<section><b>${name}</b>${table(['Tea'], ['Milk'])}</section>`),
    ],
    ['in the heading of a pane', lone((name) => `<header><h2>${name}</h2></header><div>${DELETE}</div>`)],
    ['on a lone card', lone((name) => `<div><span>${name}</span>${DELETE}</div>`)],
    ['by a number in a heading', ['57', '58'].map((id) => `<h2>Invoice ${id}</h2>${DELETE}`)],
    [
      'in its second cell',
      [table(['Acme', 'Tea'], ['Beta', 'Milk']), table(['Acme', 'Rice'], ['Beta', 'Milk'])],
    ],
    ['in its twelfth cell', lone((name) => table([...'abcdefghijk', name]))],
    ['by a number', [table(['Acme', '1'], ['Beta', '2']), table(['Acme', '3'], ['Beta', '4'])]],
    [
      'by a number that moved as far as the row',
      [table(['Acme', 'INV-7'], ['Beta', 'INV-6']), `<p>${table(['Beta', 'INV-6'], ['Acme', 'INV-8'])}`],
    ],
    ['by a date', [table(['Acme', '2026-01-02'], ['Beta', '']), table(['Acme', '2026-01-03'], ['Beta', ''])]],
    ['by a sum, on a new page', [table(['Acme', '$5'], ['Beta', '$6']), table(['Acme', '$7'], ['Cy', '$8'])]],
    ['only by its place among twins', [table(['Acme'], ['Acme'], ['Beta']), table(['Acme'], ['Beta'])]],
    [
      'in a pinned part of its row',
      lone(
        (name) => `<div role=grid><div><div role=row aria-rowindex=1>${name}</div></div>
          <div><div role=row aria-rowindex=1>${DELETE}</div></div></div>`,
      ),
    ],
    ['by a count', [table(['Acme', '3 notes'], ['Beta', '']), table(['Acme', '4 notes'], ['Beta', ''])]],
    ['by a status', [table(['Acme', 'Open'], ['Beta', 'Done']), table(['Acme', 'Done'], ['Beta', 'Done'])]],
    ['by the order of its cells', [table(['Ann', 'pays', 'Bob']), table(['Bob', 'pays', 'Ann'])]],
    ['by a text that has come', [`<div><b>Ann</b>${DELETE}</div>`, `<div><b>Ann</b>${DELETE} and Bob</div>`]],
    [
      'by which text is hidden',
      ['<p>Ann<p class=off>Bob', '<p class=off>Ann<p class=on>Bob'].map(
        (names) => `<style>.off { display: none }</style><div>${names}</p>${DELETE}</div>`,
      ),
    ],
    [
      'deep in a lone card',
      lone((name) => `<div><p><a href=#>${name}</a></p><p>Actions: <span>${DELETE}</span></div>`),
    ],
    [
      'before a footer',
      lone(
        (name) =>
          `<div><p>${name}</p>${'<p>Text</p>'.repeat(3)}<p>${'<i>a</i>'.repeat(30)}<p>${DELETE}</div>`,
      ),
    ],
    [
      'after a toolbar',
      lone((name) => `<div><p>${DELETE}</p><p>${name}</p>${'<p>Text</p>'.repeat(30)}</div>`),
    ],
    [
      'on the card around its box',
      lone((name) => `<div><p>${name}</p><div><h3>Actions</h3>${DELETE}</div></div>`),
    ],
    ['on the card around its list', lone((name) => `<div><p>${name}</p>${table(['Tea'], ['Milk'])}</div>`)],
    [
      'in the heading over its section',
      lone(
        (name) => `<h1>${name}</h1>${'<p>Text</p>'.repeat(30)}<section><h2>Danger</h2>${DELETE}</section>`,
      ),
    ],
  ])('that is named %s', async (_, pages) => {
    expect(await clickAfterTurn(pages)).toEqual(['unknown_ref', '0']);
  });

  it.each([
    ['Ann', each((name) => `<li onclick=1 style=cursor:pointer><span>${name}</span>`)],
    ['Ann', each((name) => `<button>${name}</button>`)],
    [
      'Item 3',
      ['<button>Item 3</button><button>Item 4</button>', '<button>Item 5</button><button>Item 6</button>'],
    ],
    ['Pay $10.00', ['<button>Pay $10.00</button>', '<button>Pay $9,999.00</button>']],
    ['Book 09:00', ['<button>Book 09:00</button>', '<button>Book 17:30</button>']],
    ['Pay', ['10', '99'].map((sum) => `<button aria-label=Pay>${sum} €</button>`)],
    ['Weiter', lone((name) => `<h2>${name}</h2><button>Weiter</button>`)],
    ['Order #12', ['<button>Order #12</button>', '<button>Order #13</button>']],
    ['Edit', lone((name) => `<a href=/edit/${name}>Edit</a>`)],
    ['OK', lone((name) => `<div role=dialog><h2>Sure?</h2><p>Drop ${name}?</p><button>OK</button></div>`)],
  ])('and is called %s, although a report has shown it anew', async (name, pages) => {
    expect(await clickAfterTurn(pages, name)).toEqual(['unknown_ref', '0']);
  });

  it.each([
    ['Delete', [table(['Acme', 'Tea']), table(['Acme', 'Rice'])]],
    ['Like', lone((name) => `<article><b>${name}</b><button>Like</button></article>`)],
    ['Ann', each((name) => `<button>${name}</button>`)],
  ])('after its own click on %s', async (name, [first, second]) => {
    const page = await open(`${morphing(first, second)}<script>app.onclick = turn</script>`);
    const click = { action: 'click', ref: page.ref(name) };
    expect(await call('batch', { steps: [click, click] })).toMatchObject({
      results: [{ ok: true }, { error: 'unknown_ref' }],
    });
  });

  it('for good, although the page changes back', async () => {
    const page = await open('<div><p id=who>Ann</p><button>Ban user</button></div>');
    await value('who.textContent = "Bob"');
    await value('who.textContent = "Ann"');
    expect(await call('click', { ref: page.ref('Ban user') })).toMatchObject({ error: 'unknown_ref' });
  });

  it.each([
    ['in place', 'who.textContent = "Bob"'],
    ['by a redraw', 'app.innerHTML = app.innerHTML.replace("Ann", "Bob")'],
  ])('%s, and the refusal has the ref that works', async (_, script) => {
    const page = await open(
      `<div id=app><div><p id=who>Ann</p><button>Ban user</button></div><div><p>Cy</p><button>Ban user</button></div></div>
      <script>onclick = ({ target }) => window.banned = target.previousSibling.textContent</script>`,
    );
    await value(script);
    const { message } = await call('click', { ref: page.ref('Ban user') });
    expect(message).toContain('was shown with "Ann"');
    await call('click', { ref: /\[(e\d+)\] button: Ban user \(in: Bob\)\. /.exec(message)[1] });
    expect(await value('banned')).toBe('Bob');
  });

  it('when a click elsewhere has changed it', async () => {
    const page = await open(`<div><div><p id=who>Ann</p><button id=pay>Pay $10</button></div>
      <button onclick="who.textContent = 'Bob'">Swap</button></div>`);
    await call('click', { ref: page.ref('Swap') });
    expect(await call('click', { ref: page.ref('Pay') })).toMatchObject({ error: 'unknown_ref' });
  });

  it('when an option that is not its own picks another record', async () => {
    const page = await open(`<div><p id=who>Ann</p><button>Pay</button></div>
      <div role=listbox><div role=option onclick="who.textContent = 'Bob'">Bob</div></div>`);
    const steps = ['Pay', 'Bob', 'Pay'].map((name) => ({ action: 'click', ref: page.ref(name) }));
    expect(await call('batch', { steps })).toMatchObject({ results: [{}, {}, { error: 'unknown_ref' }] });
  });

  it('when a timer of the page changes it while the caller types in it', async () => {
    const page =
      await open(`<form><p id=who>Ann</p><input id=note aria-label=Note><button type=button>Send</button></form>
      <script>setInterval(() => note.value && (who.textContent = 'Bob'), 1); note.oninput = () => setTimeout(Date, 50)</script>`);
    await call('fill', { ref: page.ref('Note'), text: 'Hello' });
    expect(await call('click', { ref: page.ref('Send') })).toMatchObject({ error: 'unknown_ref' });
  });

  it('when it changes between the aim and the press', async () => {
    const page =
      await open(`<div style="height:3000px"></div><div><p id=who>Ann</p><button onclick="window.hit = 1">Ban</button></div>
      <script>onscroll = () => who.textContent = 'Bob'</script>`);
    expect(await call('click', { ref: page.ref('Ban') })).toMatchObject({ error: 'unknown_ref' });
    expect(await value('window.hit ?? 0')).toBe('0');
  });

  it('in a React table that is keyed by position, and names the ref that is there now', async () => {
    const page = await open('<div id=root></div><script src=/app.js></script>', {
      '/app.js':
        await bundled(`import { useState } from 'react'; import { createRoot } from 'react-dom/client';
        function App() {
          const [page, setPage] = useState(0);
          return <><table><tbody>{['Acme', 'Beta'].map((name, at) => <tr key={at}><td>{name}</td><td>Order {page * 2 + at}</td>
            <td><button onClick={() => (window.deleted = page * 2 + at)}>Delete</button></td></tr>)}</tbody></table>
            <button onClick={() => setPage(page + 1)}>Next page</button></>;
        }
        createRoot(root).render(<App />);`),
    });
    await call('click', { ref: page.ref('Next page') });
    const turned = await call('click', { ref: page.ref('Next page') });
    const refused = await call('click', { ref: page.ref('Delete') });
    expect(refused).toMatchObject({
      error: 'unknown_ref',
      message: expect.stringContaining(refOf(turned, 'Delete')),
    });
    await call('click', { ref: refOf(turned, 'Delete') });
    expect(await value('deleted')).toBe('4');
  });
});

describe('a ref lives', () => {
  it.each([
    ['Delete', lone((name) => `<div><h3>News</h3><p>${name}</p></div><div><h3>Cy</h3>${DELETE}</div>`)],
    ['Delete', [table(['Acme'], ['Beta']), table(['Acme'], ['Cy'], ['Di'])]],
    ['Delete', [table(['Acme', '1'], ['Beta', '2']), table(['Acme', '1'], ['Beta', '3'])]],
    [
      'Ann',
      ['', 'role=button'].map((role) => `<ul><li ${role} onclick=1 style=cursor:pointer>Ann<li>Bob</ul>`),
    ],
    ['Save', lone((name) => `<aside hidden><h2>${name}</h2></aside><button>Save</button>`)],
    ['Home', ['1', '2'].map((count) => `<nav><a href=/>Home</a><a href=/cart>Cart ${count}</a></nav>`)],
  ])('when nothing that shows in the record of %s changed (%#)', async (name, pages) => {
    expect(await clickAfterTurn(pages, name)).toEqual([undefined, '1']);
  });

  it.each([
    'row.cells[0].textContent = select.value',
    'row.cells[0].textContent = select.value; app.innerHTML += ""',
  ])('when choosing a line item renames its row by `%s`', async (rename) => {
    const line =
      '<tr><td>New line<td><select aria-label=Item><option>-<option>Tea<option>Rice</select><td><input aria-label=Quantity>';
    const page =
      await open(`<table id=app><tr><td>Milk<td>Milk<td><input aria-label=Litres>${line}</table><script>
        app.onchange = ({ target: select }) => { const row = select.closest('tr');
          if (select.options) { select.selectedOptions[0].defaultSelected = true; ${rename} } }</script>`);
    const steps = [
      { action: 'select', ref: page.ref('Item'), text: 'Tea' },
      { action: 'fill', ref: page.ref('Quantity'), text: '2' },
    ];
    expect(await call('batch', { steps })).toMatchObject({ ok: true });
  });

  it('while the blank lines of a form are filled one by one', async () => {
    const page = await open(inTable('<tr><td><input aria-label=Item><td><input aria-label=Price>'.repeat(3)));
    const refs = [...page.content.matchAll(/\[(e\d+)\]/g)].map(([, ref]) => ref);
    const steps = refs.map((ref, at) => ({ action: 'fill', ref, text: 'abcdef'[at] }));
    expect(await call('batch', { steps })).toMatchObject({ ok: true });
    expect(await value('[...document.querySelectorAll("input")].map(({ value }) => value).join("")')).toBe(
      'abcdef',
    );
  });

  it('when a row above is deleted and the list is drawn anew with other positions', async () => {
    const page = await open(`<ol id=app></ol><script>const names = ['Ann', 'Bob', 'Cy'];
      const draw = () => app.innerHTML = names.map((name, at) => '<li>' + name +
        ' <button onclick="names.splice(' + at + ', 1); draw()">Delete</button>').join(''); draw()</script>`);
    const [ann, bob] = [...page.content.matchAll(/\[(e\d+)\]/g)].map(([, ref]) => ({ action: 'click', ref }));
    expect(await call('batch', { steps: [ann, bob] })).toMatchObject({ ok: true });
    expect(await value('names.join()')).toBe('Cy');
  });

  it('when twins are drawn anew, unchanged', async () => {
    const page = await open(`<ul id=app>${'<li>Untitled <button>x</button>'.repeat(3)}</ul>`);
    expect((await call('evaluate', { expression: 'app.innerHTML += ""' })).content).toBe('');
    expect(await call('click', { ref: page.ref('x') })).toMatchObject({ ok: true });
  });

  it('when its own form answers what the caller enters', async () => {
    const page =
      await open(`<form oninput="sum.textContent = count.value * 5; pay.textContent = 'Pay ' + count.value * 5">
      <h2>Order</h2><p><label>Count <input id=count></label></p><p>Total: <b id=sum>0</b> <button id=pay type=button>Pay 0</button></form>`);
    const steps = [
      { action: 'fill', ref: page.ref('Count'), text: '3' },
      { action: 'press_key', key: '0' },
      { action: 'click', ref: page.ref('Pay 0') },
    ];
    expect(await call('batch', { steps })).toMatchObject({ ok: true });
  });

  it('when the rows that the caller ticks are counted beside it', async () => {
    const rows = Array.from(
      { length: 30 },
      (_, at) => `<tr><td><input type=checkbox aria-label=Pick><td>Row ${at}`,
    );
    const page =
      await open(`<div><b id=count>0</b> valda <button>Ta bort</button></div>${inTable(rows.join(''))}
      <script>onchange = () => count.textContent = document.querySelectorAll(':checked').length</script>`);
    const steps = ['Pick', 'Ta bort'].map((name) => ({ action: 'click', ref: page.ref(name) }));
    expect(await call('batch', { steps })).toMatchObject({ ok: true });
  });

  it('when the pointer shows and hides things in its row', async () => {
    const row = (name: string) =>
      `<li>${name} <time>May</time><b>Archive</b> <input type=checkbox aria-label=${name}>`;
    const page = await open(
      `<style>li:hover time, li:not(:hover) b { visibility: hidden }</style><ul>${row('Ann')}${row('Bob')}</ul>`,
    );
    const steps = ['Ann', 'Bob', 'Ann'].map((name) => ({ action: 'click', ref: page.ref(name) }));
    expect(await call('batch', { steps })).toMatchObject({ ok: true });
  });

  it.each([
    ['its text', 'age.firstChild.data = text'],
    ['its element', 'age.textContent = text'],
    ['the whole list', 'app.innerHTML = app.innerHTML.replace(/Order.*? s/, text)'],
  ])('beside digits that tick by a change of %s, but not when other digits change', async (_, tick) => {
    const page = await open(
      `<ul id=app><li><b id=age>Order 7, 0 s</b> <button>Pay</button><li>Bob <button>Pay</button></ul><script>
      let [order, seconds] = [7, 0]; addEventListener('message', () => { const text = 'Order ' + order + ', ' + ++seconds + ' s'; ${tick} });
      const tick = async () => { for (let n = 0; n < 4; n++) { await fetch('/tick'); postMessage('') } await fetch('/ticked') }; setTimeout(tick, 300)</script>`,
      { '/tick': '', '/ticked': '' },
    );
    await expect.poll(() => browser.site.requests.at(-1)?.url, { timeout: 5000 }).toBe('/ticked');
    expect(await call('click', { ref: page.ref('Pay') })).toMatchObject({ ok: true });
    await value('order++, postMessage("")');
    expect(await call('click', { ref: page.ref('Pay') })).toMatchObject({ error: 'unknown_ref' });
  });

  it('beside digits that a worker ticks while the caller waits', async () => {
    const page = await open(`<p>Ann <b id=age>0</b> <button>Pay</button></p><script>setTimeout(() =>
      new Worker(URL.createObjectURL(new Blob(['setInterval(() => postMessage(0), 50)']))).onmessage = () => age.textContent++, 200)</script>`);
    await call('wait_for', { text: '7' });
    expect(await call('click', { ref: page.ref('Pay') })).toMatchObject({ ok: true });
  });

  it('when its own click changes the state of its row', async () => {
    const page =
      await open(`<ul><li>Ann <i>idle</i> <button>Start</button><li>Bob <i>off</i> <button>Wake</button></ul>
      <script>onclick = ({ target }) => { target.previousElementSibling.textContent += '!'; target.textContent = 'Stop' }</script>`);
    const click = { action: 'click', ref: page.ref('Start') };
    expect(await call('batch', { steps: [click, click] })).toMatchObject({ ok: true });
  });
});
