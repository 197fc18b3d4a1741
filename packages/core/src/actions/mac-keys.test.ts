import { afterAll, describe, expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { bundled } from '#testing/libraries.ts';
import { startRemoteBrowser } from '#testing/remote-browser.ts';
import { SERVER_FLAGS } from '../browser/process/flags.ts';

const MAC =
  'Mozilla/5.0 (Macintosh; Intel Mac OS X 10_15_7) AppleWebKit/537.36 (KHTML, like Gecko) Chrome/150.0.0.0 Safari/537.36';
// Playwright gives a browser that calls itself a Mac the editing commands of one.
const mac = await startRemoteBrowser([...SERVER_FLAGS, `--user-agent=${MAC}`]);
afterAll(() => mac.browser.close());
const editor = await bundled(`import { EditorView, basicSetup } from 'codemirror';
  window.view = new EditorView({ doc: 'one\\ntwo', parent: document.body, extensions: [basicSetup] })`);

describe.each([
  ["a Mac's browser", { browserEndpoint: mac.endpoint }, 'MacIntel', 'meta'],
  ["our own browser with a Mac's user agent", { userAgent: MAC }, 'Linux x86_64', 'ctrl'],
])('in %s', (_, options, platform, command) => {
  const { open, call, value } = useBrowser(options);

  test.each([
    [['Control+a'], 'x'],
    [['Meta+a'], 'x'],
    [['Control+Home'], 'xone two\nthree four'],
    [['Control+Home', 'Control+End'], 'one two\nthree fourx'],
    [['Control+Backspace'], 'one two\nthree x'],
    [['Control+Shift+ArrowLeft'], 'one two\nthree x'],
    [['Home'], 'one two\nxthree four'],
    [['Control+Home', 'End'], 'one twox\nthree four'],
    [['Control+a', 'Control+x', 'Control+v', 'Control+v'], 'one two\nthree fourone two\nthree fourx'],
  ])('%j edit as on a PC', async (keys, text) => {
    const { ref } = await open('<textarea aria-label=Note></textarea>');
    await call('fill', { ref: ref('Note'), text: 'one two\nthree four' });
    await value('document.querySelector("textarea").focus()');
    for (const key of [...keys, 'x']) expect(await call('press_key', { key })).toMatchObject({ ok: true });
    expect(await value('[document.querySelector("textarea").value]')).toBe(JSON.stringify([text]));
  });

  test("a page hears its system's own modifier", async () => {
    const { ref } = await open(`<button>Pick</button><script>heard = [];
      onclick = onkeydown = (e) => e.key?.length > 1 || heard.push(e.metaKey ? 'meta' : e.ctrlKey && 'ctrl')</script>`);
    await call('click', { ref: ref('Pick'), modifiers: ['Control'] });
    for (const key of ['Control+s', 'Control+ñ', 'ControlLeft+d']) await call('press_key', { key });
    expect(await value('heard')).toBe(JSON.stringify([command, command, command, 'ctrl']));
  });

  test('a code editor is filled, and typed into at its end', async () => {
    const asSystem = `Object.defineProperty(navigator, 'platform', { value: '${platform}' })`;
    const { content } = await open(`<body><script>${asSystem}</script><script src=/app.js></script>`, {
      '/app.js': editor,
    });
    const ref = /\[(e\d+)\] textbox/.exec(content)?.[1];
    expect(await call('fill', { ref, text: 'three\nfour' })).toMatchObject({ ok: true });
    await call('press_key', { key: 'Control+Home' });
    expect(await call('type', { ref, text: '5' })).toMatchObject({ ok: true });
    expect(await value('[view.state.doc.toString()]')).toBe('["three\\nfour5"]');
  });
});
