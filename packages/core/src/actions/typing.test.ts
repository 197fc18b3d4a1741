import { describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { bundled, packages } from '#testing/libraries.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser();
const { open, call, value } = browser;
const CODE = 'function f(a) {\n    if (a) {\n        return ["x"];\n    }\n}';
const JAPANESE = '東京都港区1-2-3 ２０２６年';
const app = async (source: string, html = '') =>
  open(`<div id=root></div>${html}<script src=/app.js></script>`, {
    '/app.js': await bundled(source),
    '*': packages,
  });
const textbox = (page: { content: string }) => /\[(e\d+)\] textbox/.exec(page.content)?.[1];

describe('real libraries', () => {
  it('fills React-controlled inputs, and reports one that React keeps as it is', async () => {
    const page = await app(`import { useState } from 'react'; import { createRoot } from 'react-dom/client';
      function App() { const [state, set] = useState({ name: 'old', day: '' }); window.state = state;
        const field = (key) => ({ 'aria-label': key, value: state[key], onChange: (e) => set({ ...state, [key]: e.target.value }) });
        return <><input {...field('name')} /><input type="date" {...field('day')} /><input aria-label="fixed" value="kept" onChange={() => {}} />
          <div onClick={() => set({})}>Reset</div></>; }
      createRoot(root).render(<App />);`);
    await call('fill', { ref: page.ref('name'), text: JAPANESE });
    await call('type', { ref: page.ref('name'), text: ' 5F' });
    await call('fill', { ref: page.ref('day'), text: '2026-01-15' });
    expect(JSON.parse(await value('state'))).toEqual({ name: `${JAPANESE} 5F`, day: '2026-01-15' });
    expect(await call('fill', { ref: page.ref('fixed'), text: 'x' })).toMatchObject({
      error: 'value_rejected',
      message: expect.stringContaining('"kept"'),
    });
    expect(page.content).toContain('clickable: Reset');
  });

  it('shows what a mask made of the text', async () => {
    const page = await app(
      `import IMask from 'imask'; window.mask = IMask(phone, { mask: '(000) 000-0000' });`,
      '<input id=phone aria-label=Phone>',
    );
    expect(await call('fill', { ref: page.ref('Phone'), text: '5551234567' })).toMatchObject({
      error: 'value_rejected',
      message: expect.stringContaining('(555) 123-4567'),
    });
    expect(await call('fill', { ref: page.ref('Phone'), text: '(555) 765-4321' })).toMatchObject({
      ok: true,
    });
    expect(await value('mask.unmaskedValue')).toBe('5557654321');
  });

  const editors = {
    Quill: () =>
      app(
        `import Quill from 'quill'; const quill = new Quill(root); quill.setText('old'); window.held = () => quill.getText().slice(0, -1);`,
        '<link rel=stylesheet href=/node_modules/quill/dist/quill.core.css>',
      ),
    CodeMirror: () =>
      app(`import { EditorView, basicSetup } from 'codemirror'; import { javascript } from '@codemirror/lang-javascript';
        const view = new EditorView({ doc: 'old', parent: root, extensions: [basicSetup, javascript()] }); window.held = () => view.state.doc.toString();`),
    async Monaco() {
      await open(
        `<div id=root style="height:200px"></div><script src=/node_modules/monaco-editor/min/vs/loader.js></script>
        <script>require.config({ paths: { vs: '/node_modules/monaco-editor/min/vs' } }); require(['vs/editor/editor.main'], () => {
          const editor = monaco.editor.create(root, { value: 'old', language: 'java' }); window.held = () => editor.getValue(); })</script>`,
        { '*': packages },
      );
      await call('wait_for', { text: 'old' });
      return call('snapshot');
    },
    'a plain editable': () =>
      open(
        '<div id=root contenteditable>old</div><script>held = () => root.innerText.replaceAll("\\xA0", " ").trimEnd()</script>',
      ),
  };
  it.each(Object.entries(editors))('puts exactly the text into %s', async (name, start) => {
    const page = await start();
    expect(page.content.match(/textbox/g)).toHaveLength(1);
    const long = name === 'a plain editable' ? CODE : Array(40).fill(CODE).join('\n');
    for (const text of [CODE, long, '', JAPANESE]) {
      expect((await call('fill', { ref: textbox(page), text })).message).toBeUndefined();
      expect(await value('held()')).toBe(text);
    }
    expect((await call('type', { ref: textbox(page), text: ' more' })).message).toBeUndefined();
    expect(await value('held()')).toBe(`${JAPANESE} more`);
  });

  it('sets a flatpickr date through its calendar', async () => {
    const page = await app(
      `import flatpickr from 'flatpickr'; window.picker = flatpickr(day, { defaultDate: '2026-01-02' });`,
      '<link rel=stylesheet href=/node_modules/flatpickr/dist/flatpickr.css><input id=day aria-label=Day>',
    );
    expect(await call('fill', { ref: page.ref('Day'), text: '2027-03-09' })).toMatchObject({ ok: true });
    expect(await value('picker.selectedDates[0].toDateString()')).toBe('Tue Mar 09 2027');
    await value(`picker.setDate('2026-01-02')`);
    expect(await call('fill', { ref: page.ref('Day'), text: 'soon' })).toMatchObject({
      error: 'not_actionable',
      message: expect.stringContaining('click it'),
    });
    const calendar = await call('click', { ref: page.ref('Day') });
    expect((await call('click', { ref: refOf(calendar, 'January 15, 2026') })).content).toContain(
      'Day = "2026-01-15"',
    );
    expect(await value('picker.selectedDates[0].getDate()')).toBe('15');
  });

  it('works the controls of a web-component kit', async () => {
    const parts = ['input', 'switch', 'select', 'option', 'button'].map(
      (name) => `import '@shoelace-style/shoelace/dist/components/${name}/${name}.js';`,
    );
    const page = await app(
      parts.join(''),
      `<link rel=stylesheet href=/node_modules/@shoelace-style/shoelace/dist/themes/light.css>
      <form onsubmit="window.sent = Object.fromEntries(new FormData(this)); return false"><sl-input name=who label=Who></sl-input><sl-switch name=on>Notify</sl-switch>
      <sl-select name=size label=Size><sl-option value=s>Small</sl-option><sl-option value=l>Large</sl-option></sl-select><sl-button type=submit>Send</sl-button></form>`,
    );
    const steps = [
      { action: 'fill', ref: page.ref('Who'), text: 'Ann' },
      { action: 'fill', ref: page.ref('Notify'), text: 'true' },
      { action: 'select', ref: page.ref('Size'), text: 'Large' },
      { action: 'click', ref: page.ref('Send') },
    ];
    expect((await call('batch', { steps })).message).toBeUndefined();
    expect(JSON.parse(await value('sent'))).toEqual({ who: 'Ann', on: 'on', size: 'l' });
  });
});

describe('fields', () => {
  it('says what a thing is that takes no text, and does not press it', async () => {
    const page = await open('<button onclick="window.hit=1">Send</button>');
    for (const action of ['fill', 'type']) {
      expect(await call(action, { ref: page.ref('Send'), text: ' ' })).toMatchObject({
        error: 'not_actionable',
        message: expect.stringContaining('button "Send"'),
      });
    }
    expect(await value('window.hit')).toBe('undefined');
  });

  it.each([
    ['date', '2026-01-15', '15/01/2026', 'YYYY-MM-DD'],
    ['time', '14:30', '2:30 pm', 'HH:MM'],
    ['number', '1234.5', '1,234.5', 'digits'],
    ['color', '#ff8800', 'orange', '#rrggbb'],
    ['range', '7', 'high', 'digits'],
  ])('takes the standard form of a %s, and names it otherwise', async (type, good, bad, form) => {
    const ref = (await open(`<input id=f type=${type} aria-label=Field>`)).ref('Field');
    expect(await call('fill', { ref, text: good })).toMatchObject({ ok: true });
    expect(await call('fill', { ref, text: bad })).toMatchObject({
      error: 'value_rejected',
      message: expect.stringContaining(form),
    });
    expect(await value('f.value')).toBe(good);
  });

  it('notices a value that the page undoes a moment later, or cuts short', async () => {
    const page = await open(
      '<input aria-label=Undone onchange="setTimeout(() => this.value = `no`, 150)"><input aria-label=Short maxlength=3>',
    );
    expect((await call('fill', { ref: page.ref('Undone'), text: 'yes' })).message).toContain('"no"');
    expect((await call('fill', { ref: page.ref('Short'), text: 'abcdef' })).message).toContain('"abc"');
  });

  it('sends no key when the page takes the focus away', async () => {
    const page = await open('<input aria-label=Mine onfocus="other.focus()"><input id=other>');
    expect(await call('type', { ref: page.ref('Mine'), text: 'private' })).toMatchObject({
      error: 'not_actionable',
    });
    expect(await value('other.value')).toBe('');
  });

  it('appends, clears, submits, and takes long text at once', async () => {
    const page = await open(
      `<form action=/found><input type=email id=q name=q aria-label=Query value=ab></form><textarea aria-label=Long oninput="window.inputs = (window.inputs ?? 0) + 1"></textarea>`,
      { '/found': '<h1>Results</h1>' },
    );
    expect((await call('type', { ref: page.ref('Query'), text: 'cd' })).content).toContain('"abcd"');
    expect(await call('type', { ref: page.ref('Long'), text: 'word '.repeat(10_000) })).toMatchObject({
      ok: true,
    });
    expect(await value('inputs')).toBe('1');
    const found = await call('type', { ref: page.ref('Query'), text: 'a@b', clear: true, submit: true });
    expect(found).toMatchObject({
      typed: 'a@b',
      url: expect.stringContaining('q=a%40b'),
      content: expect.stringContaining('# Results'),
    });
  });

  it('types into a combobox without options, and reports the suggestions', async () => {
    const page = await open(
      `<input role=combobox aria-label=Search oninput="clearTimeout(window.t); t = setTimeout(async () => found.innerHTML = await (await fetch('/suggest')).text(), 300)"><ul id=found></ul>`,
      { '/suggest': '<li role=option>Paris</li>' },
    );
    expect((await call('fill', { ref: page.ref('Search'), text: 'Par' })).content).toMatch(
      /\+ \[e\d+\] option: Paris/,
    );
  });

  it('never shows what was typed into a password field', async () => {
    const page = await open(
      `<input id=p type=password aria-label=Password><button onclick="p.type = 'text'; p.after(p.cloneNode(), p.value); console.log(p.value)">Show</button>`,
    );
    const replies = [
      await call('type', { ref: page.ref('Password'), text: 'opensesame' }),
      await call('click', { ref: page.ref('Show') }),
      ...(await Promise.all(['snapshot', 'read', 'console'].map((action) => call(action)))),
      await call('evaluate', { expression: 'p.value' }),
    ];
    for (const reply of replies) expect([reply.ok, reply.raw.includes('opensesame')]).toEqual([true, false]);
    expect(await call('find', { text: 'opense' })).toMatchObject({ total: 0 });
  });
});

describe('press_key', () => {
  it('takes keys as people write them', async () => {
    const page = await open(
      '<input aria-label=F onkeydown="keys.push((event.ctrlKey ? `^` : ``) + event.key)"><script>keys = []</script>',
    );
    for (const key of ['Esc', 'space', 'ctrl+A', 'Meta+a', 'down', '+'])
      await call('press_key', { key, ref: page.ref('F') });
    expect(await value('keys.filter((key) => key !== "^Control").join()')).toBe('Escape, ,^a,^a,ArrowDown,+');
    expect((await call('press_key', { key: 'Entr' })).message).toMatch(/^key .*Did you mean Enter/);
  });

  it('copies and pastes within the session', async () => {
    const page = await open('<input aria-label=From value=hello><input id=to aria-label=To>');
    for (const key of ['Control+a', 'Control+c']) await call('press_key', { key, ref: page.ref('From') });
    await call('press_key', { key: 'Control+v', ref: page.ref('To') });
    expect(await value('to.value')).toBe('hello');
  });
});
