import { describe, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { entries } from '../actions/table.ts';
import { browserTool } from '../actions/tool.ts';
import { resolveSettings } from '../config/settings.ts';
import { createEngine } from '../engine/engine.ts';

const browser = useBrowser({ dev: true, denyActions: ['pdf_save'] });
const { open, call, value } = browser;

describe('input', () => {
  it('takes refs, numbers, booleans and lists as models write them', async () => {
    const ref = (await open('<input id=f aria-label=F>')).ref('F');
    const number = ref.slice(1);
    for (const written of [`E${number}`, `[${ref}]`, `@${ref}`, number, Number(number), ` ref=${ref} `]) {
      expect(
        await call('type', { ref: written, text: 7, clear: 'False', submit: null, url: '' }),
      ).toMatchObject({ ref });
    }
    expect(await value('f.value')).toBe('777777');
    const steps = JSON.stringify([{ action: 'Resize', width: '800', height: 600 }]);
    expect((await call('batch', { steps })).results).toEqual([
      { ok: true, viewport: { width: 800, height: 600 } },
    ]);
    expect((await call('navigate', { url: 'example.com:8443/a' })).message).toContain(
      'https://example.com:8443',
    );
  });

  it.each([
    ['navigate', {}, /^url is required/],
    ['click', { reff: 'e1' }, /^reff is not a field of click. Did you mean ref/],
    ['click', { ref: 'the button' }, /^ref must look like e3/],
    ['click', { ref: 'e1', double_click: 'maybe' }, /^double_click must be true or false/],
    ['fill', { ref: 'e1', value: 'x' }, /Did you mean text/],
    ['fill', { ref: 'e1', text: 'x'.repeat(100_001) }, /^text must be at most 100000 characters/],
    ['select', { ref: 'e1' }, /^text is required/],
    ['find', { text: ' ' }, /^text must not be empty/],
    ['resize', { width: 1e6, height: 600 }, /^width must be at most 4096/],
    ['wait_for', {}, /^time, text or text_gone/],
    ['wait_for', { time: 1e5 }, /^time must be at most 120/],
    ['download', {}, /^ref or url/],
    ['upload_file', { paths: [] }, /^paths must not be empty/],
    ['snapshot', { cursor: 'c99999' }, /^cursor/],
    ['batch', { steps: Array(51).fill({ action: 'tabs' }) }, /^steps must be at most 50/],
    ['batch', { steps: [{ action: 'tabs' }, { action: 'hover' }] }, /^steps\[1\]: ref is required/],
    ['batch', { steps: [{ action: 'batch', steps: [{}] }] }, /cannot hold a batch/],
    ['clik', {}, /Did you mean click/],
  ])('refuses %s with bad input (%#)', async (action, input, message) => {
    expect(await call(action, input)).toMatchObject({
      error: 'invalid_input',
      message: expect.stringMatching(message),
    });
  });

  it('names a field of the wrong type, for every field of every action, and stays usable', async () => {
    const good = { ref: 'e1', source_ref: 'e1', text: 'x', paths: ['x'], width: 500, key: 'a' };
    for (const [action, { input }] of Object.entries(entries).filter(
      ([name]) => !/pdf_save|ask_operator/.test(name),
    )) {
      const others = Object.fromEntries(
        Object.entries({
          ...good,
          target_ref: 'e1',
          height: 500,
          steps: [{ action: 'find', text: '{{var:x}}' }],
        }).filter(([key]) => key in input),
      );
      for (const key of Object.keys(input)) {
        const { error, message } = await call(action, { ...others, [key]: { not: 'this' } });
        expect([action, error, message.startsWith(key)]).toEqual([action, 'invalid_input', true]);
      }
    }
    for (const input of [null, 'click', [], 7])
      expect(await browser.session.call(input)).toMatchObject({ error: 'invalid_input' });
    expect(await value('1 + 1')).toBe('2');
  });
});

describe('the tool', () => {
  it('leaves out, and refuses, what the settings remove', async () => {
    expect(await call('batch', { steps: [{ action: 'pdf_save' }] })).toMatchObject({
      error: 'action_not_allowed',
    });
    const { inputSchema, annotations } = browserTool(resolveSettings({ readOnly: true }));
    expect(Object.keys(entries).filter((name) => !inputSchema.properties.action.enum.includes(name))).toEqual(
      ['upload_file', 'ask_operator', 'evaluate', 'inspect', 'mock'],
    );
    expect(annotations.readOnlyHint).toBe(true);
    expect(() => createEngine(resolveSettings({ denyActions: ['evaluat'] }))).toThrow(
      /Did you mean evaluate/,
    );
  });

  it('stops a batch at its first failure, with one report of what was done', async () => {
    const page = await open('<input aria-label=A><button>B</button><input id=c aria-label=C>');
    const result = await call('batch', {
      steps: ['A', 'B', 'C'].map((name) => ({ action: 'fill', ref: page.ref(name), text: 'x' })),
    });
    expect(result).toMatchObject({
      ok: false,
      error: 'not_actionable',
      results: [{ ok: true }, { ok: false }],
      content: expect.stringContaining('A = "x"'),
    });
    expect(await value('c.value')).toBe('');
  });

  it('evaluates expressions, statements, functions and promises', async () => {
    await open('<p>Hi</p>');
    const scripts = [
      '"a"',
      '({ a: [1] })',
      'const n = 2; n',
      '() => 3',
      'return 4',
      'await Promise.resolve(5)',
      'Promise.resolve(null)',
      'document.querySelector("p")',
    ];
    expect(await Promise.all(scripts.map(value))).toEqual([
      'a',
      '{"a":[1]}',
      '2',
      '3',
      '4',
      '5',
      'null',
      '<p>Hi</p>',
    ]);
    expect(await call('evaluate', { expression: 'nope()' })).toMatchObject({
      error: 'script_error',
      message: 'The script threw ReferenceError: nope is not defined',
    });
  });

  it('ends a call on abort or at its deadline, and serves the next', async () => {
    const wait = { action: 'wait_for', text: 'never' };
    expect(await browser.session.call(wait, { signal: AbortSignal.timeout(100) })).toMatchObject({
      error: 'aborted',
    });
    expect(await browser.session.call(wait, { deadlineAt: Date.now() + 100 })).toMatchObject({
      error: 'timeout',
    });
    expect(await call('wait_for', { text: 'never', timeout: 0.2 })).toMatchObject({ error: 'timeout' });
  });
});
