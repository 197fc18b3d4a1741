import { describe, expect, it } from 'vitest';
import { allParts, useBrowser } from '#testing/browser.ts';
import { bundled, packages } from '#testing/libraries.ts';

const browser = useBrowser({ maxChars: 6000 });
const { open, call, value } = browser;

const LINES = Array.from({ length: 400 }, (_, n) =>
  n % 10 === 3 ? '' : `${n % 2 ? '\t' : '    '}step(${n + 1}, { list: ["x" `,
);
const DOCUMENT = `\n${LINES.with(50, 'a[e1] = "\u200B😀"').with(60, 'long '.repeat(200)).slice(1).join('\n')}\n`;
const SETUP = `<p>Before</p><div id=root style="height:200px"></div><script>doc = ${JSON.stringify(DOCUMENT)}; changes = 0</script>`;
const app = async (source: string) =>
  open(`${SETUP}<script src=/app.js></script>`, { '/app.js': await bundled(source), '*': packages });
const MONACO = `const editor = monaco.editor.create(root, { value: doc }); editor.onDidChangeModelContent(() => changes++);
  window.held = () => editor.getValue(); window.lock = () => editor.updateOptions({ readOnly: true });`;

/** Each page has `held()`, `lock()`, and counts `changes`. */
const editors = {
  'CodeMirror 6': () =>
    app(`import { EditorView, basicSetup } from 'codemirror'; import { javascript } from '@codemirror/lang-javascript';
      const make = (editable) => new EditorView({ doc, parent: root, extensions: [basicSetup, javascript(), EditorView.editable.of(editable),
        EditorView.theme({ '&': { height: '200px' } }), EditorView.updateListener.of((update) => changes += update.docChanged)] });
      let view = make(true); window.held = () => view.state.doc.toString(); window.lock = () => { view.destroy(); view = make(false) };`),
  'CodeMirror 5': () =>
    open(
      `${SETUP}<link rel=stylesheet href=/node_modules/codemirror5/lib/codemirror.css><script src=/node_modules/codemirror5/lib/codemirror.js></script>
      <script>const editor = CodeMirror(root, { value: doc }); editor.on('change', () => changes++);
      held = () => editor.getValue(); lock = () => editor.setOption('readOnly', true)</script>`,
      { '*': packages },
    ),
  Ace: () =>
    open(
      `${SETUP.replaceAll('div', 'pre')}<script src=/node_modules/ace-builds/src-min/ace.js></script>
      <script>const editor = ace.edit(root, { value: doc }); editor.on('change', () => changes++);
      held = () => editor.getValue(); lock = () => editor.setReadOnly(true)</script>`,
      { '*': packages },
    ),
  'Monaco with no global': () =>
    open(
      `${SETUP}<script src=/node_modules/monaco-editor/min/vs/loader.js></script>
      <script>require.config({ paths: { vs: '/node_modules/monaco-editor/min/vs' } }); require(['vs/editor/editor.main'], () => { ${MONACO} delete window.monaco })</script>`,
      { '*': packages },
    ),
};

async function editorRef() {
  await call('wait_for', { text: 'step(2,' });
  const { content } = await call('snapshot');
  expect(content).not.toContain('partial');
  return /\[(e\d+)\] textbox/.exec(content)?.[1];
}

async function readCode(input = {}) {
  const parts = await allParts(browser, 'read', input);
  const text = parts.map(({ content }) => content.split('\n').slice(1, -1).join('\n')).join('\n');
  return /```\n([\s\S]*)\n```/.exec(text)?.[1] as string;
}

describe.each(Object.entries(editors))('%s', (_, start) => {
  it('is read, searched and filled whole, and refuses when it is read-only', async () => {
    await start();
    const ref = await editorRef();
    const code = await readCode({ ref });
    expect(await readCode()).toBe(code);
    expect((await call('find', { text: 'step(372,' })).content).toMatch(
      new RegExp(`\\[${ref}\\] textbox.*, line 372\\)`),
    );

    const filled = await call('fill', { ref, text: code.replace('step(300,', 'stop(300,') });
    expect(filled).toMatchObject({ ok: true, changed: true, content: expect.stringContaining('line 300') });
    expect(filled.content.length).toBeLessThan(400);
    const edited = DOCUMENT.replace('step(300,', 'stop(300,');
    expect(await value(`[held() === ${JSON.stringify(edited)}, changes > 0]`)).toBe('[true,true]');
    expect(await call('type', { ref, text: 'f({', submit: true })).toMatchObject({ ok: true });
    expect(await value('held().slice(-12)')).toMatch(/\nf\(\{\n\s*$/);

    await value('lock(); window.last = held(); 0');
    expect((await call('fill', { ref: await editorRef(), text: 'x' })).message).toContain('read-only');
    expect(await value('held() === last')).toBe('true');
  });
});
