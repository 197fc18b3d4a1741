import { mkdirSync, mkdtempSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, describe, expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { startRemoteBrowser } from '#testing/remote-browser.ts';
import { findBrowser } from '../browser/process/discovery.ts';
import { SERVER_FLAGS } from '../browser/process/flags.ts';

describe('a remote browser', { tags: ['bubblewrap'] }, () => {
  const root = realpathSync(mkdtempSync(join(tmpdir(), 'tabwarden-test-')));
  const [shared, ours, program] = ['shared', 'ours', 'browser'].map((name) => join(root, name));
  let remote: Awaited<ReturnType<typeof startRemoteBrowser>>;
  beforeAll(async () => {
    for (const folder of [shared, ours]) {
      mkdirSync(join(folder, 'docs'), { recursive: true });
      writeFileSync(join(folder, 'docs', 'note.txt'), 'the note');
    }
    // It has an empty folder where ours is.
    const script = `#!/bin/sh\nexec bwrap --dev-bind / / --tmpfs '${ours}' '${await findBrowser()}' "$@"\n`;
    writeFileSync(program, script, { mode: 0o755 });
    remote = await startRemoteBrowser(SERVER_FLAGS, program);
  });
  afterAll(async () => {
    await remote.browser.close();
    rmSync(root, { recursive: true });
  });
  const { open, call, value } = useBrowser(() => ({ browserEndpoint: remote.endpoint, uploadDirs: [root] }));
  const upload = async (attribute: string, path: string) => {
    const { ref } = await open(`<input type=file ${attribute} aria-label=File>`);
    return call('upload_file', { ref: ref('File'), paths: [path] });
  };
  const received = () =>
    value('Promise.all([...document.querySelector("input").files].map((file) => file.text()))');

  test.each([
    ['has too', shared],
    ['does not have', ours],
  ])('gets a file that it %s', async (_, folder) => {
    expect(await upload('', join(folder, 'docs', 'note.txt'))).toMatchObject({ ok: true });
    expect(await received()).toBe('["the note"]');
  });

  test('gets a folder only if it has it too', async () => {
    expect(await upload('webkitdirectory', join(shared, 'docs'))).toMatchObject({ ok: true });
    expect(await received()).toBe('["the note"]');
    expect(await upload('webkitdirectory', join(ours, 'docs'))).toMatchObject({
      error: 'invalid_input',
      message: expect.stringContaining('remote browser does not see'),
    });
  });
});
