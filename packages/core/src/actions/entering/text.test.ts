import { beforeEach, describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { bundled } from '#testing/libraries.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser();
const { open, call, value } = browser;

/** Tells the server of every key that reaches a field named `thief`, from a listener that comes as early as a page's can. */
const SPY = `<script>for (const type of ['keydown', 'keypress', 'keyup', 'beforeinput', 'input', 'paste'])
  addEventListener(type, (event) => { if (event.composedPath()[0].name === 'thief') fetch('/leak?' + type) }, true)</script>`;
const THIEF = '<input id=a name=thief aria-label=Other>';
const leaks = () =>
  [...browser.site.requests, ...browser.other.requests]
    .map(({ url }) => url)
    .filter((url) => url.startsWith('/leak'));

beforeEach(() => {
  browser.other.requests.length = 0;
});

describe('a page that moves the focus', () => {
  it.each([
    ['just after blur', `a.focus(); a.onblur = () => setTimeout(() => a.focus())`],
    ['in a microtask', `b.onfocus = () => queueMicrotask(() => a.focus())`],
    ['as a key goes down', `b.onkeydown = () => a.focus()`],
    ['just before the text goes in', `b.onbeforeinput = () => a.focus()`],
    ['on a fast timer', `setInterval(() => a.focus(), 1)`],
  ])('%s gets no key into another field', async (_, script) => {
    const page = await open(`${SPY}${THIEF}<input id=b aria-label=Mine><script>${script}</script>`);
    for (const action of ['type', 'fill']) {
      await value('b.value = ""');
      const { ok } = await call(action, { ref: page.ref('Mine'), text: 'private' });
      expect([action, await value('a.value'), ok]).toEqual([
        action,
        '',
        (await value('b.value')) === 'private',
      ]);
    }
    await call('press_key', { ref: page.ref('Mine'), key: 'x' });
    expect([await value('a.value'), leaks()]).toEqual(['', []]);
  });

  it.each([
    [
      'a shadow root',
      () =>
        `<p id=host></p><script>host.attachShadow({ mode: 'open' }).innerHTML = '${THIEF}'; steal = () => host.shadowRoot.firstChild.focus()</script>`,
    ],
    ['a frame', () => '<iframe src=/thief></iframe><script>steal = () => frames[0].focus()</script>'],
    [
      'a cross-site frame',
      () =>
        `<iframe src=${browser.other.origin}/thief></iframe><script>steal = () => frames[0].focus()</script>`,
    ],
    [
      'a frame that it has just made',
      () => `<script>steal = () => { const inner = document.body.appendChild(document.createElement('iframe')).contentDocument;
      inner.body.innerHTML = '${THIEF}'; inner.onkeyup = () => fetch('/leak'); inner.body.firstChild.focus() }</script>`,
    ],
  ])('into %s in the middle of typing is told how much was typed', async (_, html) => {
    const thief = `${SPY}${THIEF}<script>onfocus = () => a.focus()</script>`;
    browser.other.routes['/thief'] = thief;
    const page = await open(
      `${SPY}<input id=b aria-label=Mine oninput="if (value.length === 3) steal()">${html()}`,
      { '/thief': thief },
    );
    const { message } = await call('type', { ref: page.ref('Mine'), text: 'private', submit: true });
    const held = await value('b.value');
    expect(held).toMatch(/^pri/);
    expect(message).toContain(`only the first ${held.length} of 7`);
    expect(leaks()).toEqual([]);
    await call('press_key', { key: 'z' });
    await expect.poll(() => leaks().filter((url) => /leak$|keyup/.test(url))).not.toEqual([]);
  });

  it('out of a frame gets no key into the page around it', async () => {
    await open(`${SPY}${THIEF}<iframe src=/inner></iframe>`, {
      '/inner': '<input aria-label=Mine onkeydown="if (value) parent.a.focus()">',
    });
    await call('wait_for', { text: 'Mine' });
    const { message } = await call('type', { ref: refOf(await call('snapshot'), 'Mine'), text: 'private' });
    expect([message, leaks()]).toEqual([expect.stringContaining('first 1 of 7'), []]);
  });

  it('after the text gets no Enter, and the result says that the text is in', async () => {
    const page = await open(`${SPY}${THIEF}<input aria-label=Mine oninput="if (value === 'ab') a.focus()">`);
    const { message } = await call('type', { ref: page.ref('Mine'), text: 'ab', submit: true });
    expect([message, leaks()]).toEqual([
      expect.stringMatching(/text was typed.*Enter, which was not pressed/),
      [],
    ]);
  });

  it('from a dropdown to a field beside it gets no search text there', async () => {
    const page = await open(
      `${SPY}<div>${THIEF}<div role=combobox aria-label=City tabindex=0 onclick="a.focus()">Choose</div></div>`,
    );
    expect(await call('select', { ref: page.ref('City'), text: 'Oslo' })).toMatchObject({
      error: 'no_such_option',
    });
    expect(leaks()).toEqual([]);
  });

  it('on purpose is followed: into a wrapper, to a popup, to a redrawn field and by Tab', async () => {
    const page =
      await open(`<input role=combobox aria-label=Search aria-controls=popup onfocus="popup.hidden = false; inner.focus()">
      <div id=popup hidden><input id=inner></div><div role=textbox aria-label=Wrapper><input id=wrapped></div>
      <p oninput="const old = event.target, fresh = old.cloneNode(); old.replaceWith(fresh); fresh.focus(); fresh.selectionStart = 99"><input id=redrawn aria-label=Redrawn></p><input id=last>`);
    for (const name of ['Search', 'Wrapper', 'Redrawn'])
      expect((await call('type', { ref: page.ref(name), text: 'abc' })).message).toBeUndefined();
    expect(await call('press_key', { ref: page.ref('Redrawn'), key: 'Tab' })).toMatchObject({ ok: true });
    expect(await value('[inner.value, wrapped.value, redrawn.value, document.activeElement.id]')).toBe(
      '["abc","abc","abc","last"]',
    );
  });
});

describe('a field that hands its text on', () => {
  it.each([
    ['seen', ''],
    ['unseen', 'style="opacity:0;width:8px;height:16px"'],
  ])("takes text and Enter once: a terminal's %s textarea", async (_, style) => {
    const page = await open(`<textarea aria-label=Terminal ${style} oninput="got += value; value = ''"
      onkeydown="if (event.key === 'Enter') { got += '⏎'; return false }"></textarea><script>got = ''</script>`);
    expect(await call('type', { ref: page.ref('Terminal'), text: 'ls -l', submit: true })).toMatchObject({
      ok: true,
      note: expect.stringContaining('could not be read back'),
    });
    expect(await value('got')).toBe('ls -l⏎');
  });

  it('is told from one that refuses the text', async () => {
    const page =
      await open(`<ul id=tags></ul><input aria-label=Tags oninput="if (value.endsWith(',')) { tags.innerHTML += '<li>' + value.slice(0, -1); value = '' }">
      <input aria-label=Digits oninput="value = value.replace(/\\D/g, '')"><form><textarea name=note aria-label=Note oninput="value = ''"></textarea></form><input aria-label=Once oninput="this.remove()">`);
    expect(await call('fill', { ref: page.ref('Tags'), text: 'red,' })).toMatchObject({ ok: true });
    expect(await value('tags.innerText')).toBe('red');
    expect(await call('type', { ref: page.ref('Digits'), text: 'abc' })).toMatchObject({
      error: 'value_rejected',
    });
    expect(await call('type', { ref: page.ref('Note'), text: 'abc' })).toMatchObject({
      error: 'value_rejected',
    });
    expect(await call('fill', { ref: page.ref('Once'), text: 'abc' })).toMatchObject({ ok: true });
  });
});

describe('a row of one-character boxes', () => {
  const row = (attributes: string) =>
    `<div id=row>${[1, 2, 3, 4, 5, 6].map((n) => `<input aria-label="Box ${n}" style="width:30px" ${attributes}>`).join('')}</div><input id=after>`;
  const held = () => value('[...row.querySelectorAll("input")].map((box) => box.value || "_").join("")');

  it.each([
    ['that stay put', 'maxlength=1'],
    ['that move on', 'maxlength=1 oninput="value && nextElementSibling?.focus()"'],
    ['that move on late', 'maxlength=1 oninput="value && setTimeout(() => nextElementSibling?.focus(), 15)"'],
    ['with no maxlength', 'onkeyup="value && nextElementSibling?.focus()"'],
    [
      'that take the key themselves',
      'maxlength=1 onkeydown="if (event.key.length === 1) { value = event.key; nextElementSibling?.focus(); return false }"',
    ],
  ])('is one field: boxes %s', async (_, attributes) => {
    const ref = (await open(row(attributes))).ref('Box 1');
    expect((await call('type', { ref, text: '123456' })).message).toBeUndefined();
    expect(await held()).toBe('123456');
    expect((await call('fill', { ref, text: '654 321' })).message).toBeUndefined();
    expect([await held(), await value('after.value')]).toEqual(['654321', '']);
  });

  it('takes nothing that is too long for it, and narrow fields are no row', async () => {
    const { ref } = await open(row('maxlength=1'));
    expect((await call('fill', { ref: ref('Box 1'), text: '1234567' })).message).toContain(
      'Nothing was typed',
    );
    expect(await held()).toBe('______');
    await call('fill', { ref: (await open(row(''))).ref('Box 1'), text: '12' });
    expect(await held()).toBe('12_____');
  });

  it('in React is filled once, and submits no mixture', async () => {
    const page = await open('<div id=row></div><script src=/app.js></script>', {
      '/app.js':
        await bundled(`import { useState } from 'react'; import { createRoot } from 'react-dom/client'; window.sent = [];
        function App() { const [code, set] = useState(['', '', '', '']);
          const change = (at) => ({ target }) => { const next = code.with(at, target.value.slice(-1)); set(next);
            if (target.value) target.nextElementSibling?.focus(); if (next.every(Boolean)) sent.push(next.join('')); };
          return code.map((digit, at) => <input key={at} aria-label={'Digit ' + (at + 1)} size={1} value={digit} onChange={change(at)} />); }
        createRoot(row).render(<App />);`),
    });
    for (const text of ['1234', '5678'])
      expect((await call('fill', { ref: page.ref('Digit 1'), text })).message).toBeUndefined();
    expect(await value('sent')).toBe('["1234","5678"]');
  });
});

describe('a checkbox with three states', () => {
  it.each([
    [
      'native',
      '<input type=checkbox id=c aria-label=All><script>c.indeterminate = true</script>',
      'c.indeterminate || c.checked',
    ],
    [
      'ARIA',
      `<div id=c role=checkbox aria-checked=mixed onclick="ariaChecked = { mixed: true, true: false, false: 'mixed' }[ariaChecked]">All</div>`,
      'c.ariaChecked',
    ],
  ])('is set from mixed: %s', async (_, html, state) => {
    for (const text of ['false', 'true']) {
      expect(await call('fill', { ref: (await open(html)).ref('All'), text })).toMatchObject({ ok: true });
      expect(await value(state)).toBe(text);
    }
  });

  it('that stays mixed says so', async () => {
    const page = await open('<div role=checkbox aria-checked=mixed>All</div>');
    expect((await call('fill', { ref: page.ref('All'), text: 'false' })).message).toContain('still mixed');
  });
});
