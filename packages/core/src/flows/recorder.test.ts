import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, it, vi } from 'vitest';
import { resolveSettings } from '../config/settings.ts';
import { Secrets } from '../session/secrets.ts';
import { recordTo } from './recorder.ts';
import { loadFlow, stepsOf } from './steps.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-recorder-'));
afterAll(() => rmSync(folder, { recursive: true }));
const settings = resolveSettings({});
const call = { id: 1, tool: 'browser', action: 'fill', session: 1, parent: undefined };

function recorder(name: string) {
  const [file, secrets] = [join(folder, name), new Secrets(settings)];
  const observe = recordTo(file, settings, () => secrets);
  return {
    ...{ file, secrets },
    fill: (text: string) =>
      observe({
        type: 'step',
        call,
        action: 'fill',
        error: undefined,
        replay: { action: 'fill', target: 'A', text },
      }),
    texts() {
      const flow = loadFlow(file, { password: 'hidden' });
      return stepsOf(flow, flow.steps, { settings, readOnly: false }).map(({ input }) => input.text);
    },
  };
}

it('a long recording can be run, and each of its steps is redacted once', () => {
  const { secrets, fill, texts } = recorder('long.json');
  const redact = vi.spyOn(secrets.redactor, 'redact');
  const typed = Array.from({ length: 1051 }, (_, at) => `Größe ${at} ${'x'.repeat(5000)}`);
  for (const text of typed) fill(text);
  expect(texts()).toEqual(typed);
  expect(redact.mock.calls.length).toBeLessThan(3 * typed.length);
});

it('hides a text that turns out to be a password, and restores a file that was changed', () => {
  const { file, secrets, fill, texts } = recorder('short.json');
  fill('hunter22');
  fill('Ann');
  secrets.notePassword('hunter22');
  fill('Bo');
  expect(texts()).toEqual(['hidden', 'Ann', 'Bo']);
  writeFileSync(file, '');
  fill('Cy');
  expect(texts()).toEqual(['hidden', 'Ann', 'Bo', 'Cy']);
});
