import { describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const { open, call, value } = useBrowser();

describe('the keyboard', () => {
  it('has a key for the letters of any language', async () => {
    await open(`<input aria-label=Stad onkeyup="hint.textContent = 'Looking for ' + value"><p id=hint></p><script>events = [];
      for (const type of ['keydown', 'keypress', 'input', 'keyup'])
        addEventListener(type, (e) => events.push([type, e.ctrlKey ? 'Ctrl' : '', e.key ?? e.data].join('')))</script>`);
    for (const text of ['Тверь', 'Umeå', '東京'])
      expect((await call('type', { target: 'Stad', text, clear: true })).content).toContain(
        `Looking for ${text}`,
      );
    await value('events = []');
    for (const input of [{ key: 'ñ' }, { key: 'N\u0303', target: 'Stad' }, { key: 'Control+ж' }])
      expect(await call('press_key', input)).toMatchObject({ ok: true });
    expect(JSON.parse(await value('events')).join(' ')).toBe(
      'keydownñ keypressñ inputñ keyupñ keydownÑ keypressÑ inputÑ keyupÑ keydownCtrlControl keydownCtrlж keyupCtrlж keyupControl',
    );
    expect(await value('document.querySelector("input").value')).toBe('東京ñÑ');
  });

  const editor = (
    tag: string,
    draw: string,
  ) => `<${tag} id=pad aria-label=Pad style="min-height:40px">old</${tag}><script>
    model = 'old'; pad.editContext = new EditContext({ text: model });
    pad.editContext.ontextupdate = (e) => { model = model.slice(0, e.updateRangeStart) + e.text + model.slice(e.updateRangeEnd); ${draw} }</script>`;

  it.each([
    ['div', 'pad.innerText = model'],
    ['canvas', ''],
  ])('writes to an EditContext on a %s', async (tag, draw) => {
    expect((await open(editor(tag, draw))).content).toContain('textbox: Pad = "old"');
    expect((await call('type', { target: 'Pad', text: 'er ö' })).content).toContain('"older ö"');
    expect(await call('fill', { target: 'Pad', text: 'one\ntwo' })).toMatchObject({ ok: true });
    expect(await value('model')).toBe('one\ntwo');
    expect(await call('fill', { target: 'Pad', text: '' })).toMatchObject({ ok: true });
    expect(await value('model')).toBe('');
  });

  it('does not take the word of an EditContext for a text that the page does not show', async () => {
    await open(editor('div', ''));
    expect(await call('fill', { target: 'Pad', text: 'new' })).toMatchObject({ error: 'value_rejected' });
  });
});

describe('the pointer', () => {
  it('holds a button down, and waits for what the release sets off', async () => {
    await open(`<button onpointerdown="textContent = 'Keep holding'; timer = setTimeout(() => (held = true), 300)"
      onpointerup="clearTimeout(timer); textContent = 'Erase'; setTimeout(() => (out.textContent = window.held ? 'Erased' : 'Too short'), 50)">Erase</button><p id=out>`);
    expect((await call('click', { target: 'Erase' })).content).toContain('Too short');
    const { content } = await call('click', { target: 'Erase', hold: 0.7 });
    expect(content).toContain('+ Erased');
    expect(content).not.toContain('by itself');
    for (const wrong of [{ hold: 16 }, { hold: 1, double_click: true }])
      expect(await call('click', { target: 'Erase', ...wrong })).toMatchObject({ error: 'invalid_input' });
  });

  it('reaches an icon that only a ::before or ::after draws', async () => {
    await open(`<style>.i::before, .j::after { content:"✕"; position:absolute; right:9px; top:9px; width:20px; height:20px }
      .j::after { top:50%; transform:translate(-40px, -50%) } button { all:unset }</style>
      <div style="position:relative; height:90px; margin-top:2000px"><a href=#one class=i aria-label=One></a>
      <button aria-label=Two onclick="location.hash = 'two'"><i class=j></i></button></div>`);
    for (const target of ['One', 'Two']) {
      expect(await call('click', { target })).toMatchObject({ ok: true });
      expect(await value('location.hash')).toBe(`#${target.toLowerCase()}`);
    }
  });

  it('says what keeps an option out of reach, with a step that works', async () => {
    await open(`<ul role=listbox style="position:fixed; top:0"><li role=option style="height:900px">Near
      <li role=option onclick="ariaSelected = true">Far</ul>`);
    const [{ message }, key] = [
      await call('click', { target: 'Far' }),
      await call('press_key', { target: 'Far', key: 'Enter' }),
    ];
    for (const text of [message, key.message]) {
      expect(text).toContain('lies outside the window');
      expect(text).not.toMatch(/press_key|clicking/);
    }
    const [, width, height] = /(\d+) by (\d+)/.exec(message) ?? [];
    await call('resize', { width, height });
    expect((await call('click', { target: 'Far' })).content).toContain('Far (selected)');
  });
});

it('says that a picture of the full page lacks what its panes and frames hide', async () => {
  const tall = '<div style=height:3000px>Rows</div>';
  const page = await open(
    `<main aria-label=Mail style="height:300px; overflow:auto">${tall}</main><iframe srcdoc="${tall}"></iframe>`,
  );
  const { note } = await call('screenshot', { full_page: true });
  const [pane, framed] = note.match(/\be\d+/g);
  expect(pane).toBe(page.ref('Mail'));
  for (const ref of [pane, framed])
    expect(await call('scroll', { ref, scroll_y: 100 })).toMatchObject({ scrolled: { y: 100 } });
  await open(tall);
  expect((await call('screenshot', { full_page: true })).note).toBeUndefined();
});
