/**
 * Runs the `console` blocks of the README and the operator's page, and compares the output with what the page shows.
 * To rewrite the pages with the output of today: npm run build && npx vitest run transcripts -u
 */
import { execFile } from 'node:child_process';
import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { describe, expect, it } from 'vitest';
import { SHOWN_PORT, serveSite } from '#testing/served-site.ts';
import { CLI, useShell } from '#testing/shell.ts';
import { ROOT } from '#testing/workspace.ts';

const BLOCK = /^```(?:console|json title="(?<file>.+?)")\n(?<body>[\s\S]*?)^```/gm;
const SHOWN_APPROVAL = 'r5785d0c14c696387';
const APPROVAL = /\br[0-9a-f]{16}\b/g;
const CONSOLE_LINK = /(http:\S+)#token=(\S+) +\(process \d+\)/g;

/** What differs from run to run, and what the pages show in its place. */
const VARYING: [RegExp, string][] = [
  [/untrusted-\d+/g, 'untrusted-493027'],
  [APPROVAL, SHOWN_APPROVAL],
  [CONSOLE_LINK, 'http://127.0.0.1:41337/#token=…  (process 9873)'],
  [/^[\d-]{10} [\d:]{8} {2}[0-9a-f]{6}-/gm, '2026-03-02 09:14:08  4be1c0-'],
];

/** The reader's alias, and an `npx` that finds it. */
const PRELUDE = 'exec 2>&1; tabwarden() { "$NODE" "$CLI" "$@"; }; npx() { "$@"; };';

/** Does what the console's Approve button does, with the link and the id that were printed. */
async function approve(printed: string, folder: string): Promise<string> {
  const [id] = printed.match(APPROVAL);
  const [[, url, token]] = printed.matchAll(CONSOLE_LINK);
  const response = await fetch(`${url}api/approvals/${id}`, {
    method: 'POST',
    headers: { authorization: `Bearer ${token}`, 'content-type': 'application/json' },
    body: '{"approve": true}',
  });
  expect(response.ok).toBe(true);
  // The site has answered by the time that a reader is back at the terminal.
  const log = () => readFileSync(join(folder, 'audit.jsonl'), 'utf8');
  await expect.poll(log, { timeout: 10_000 }).toContain('"event":"response"');
  return id;
}

describe.each(['README.md', 'docs/operator.md'])('%s', (page) => {
  const { folder } = useShell();
  const env = { ...process.env, XDG_DATA_HOME: join(folder, '.data'), NODE: process.execPath, CLI };
  const run = (command: string) =>
    new Promise<string>((resolve) => {
      execFile('sh', ['-c', PRELUDE + command], { cwd: folder, env }, (_, output) => resolve(output));
    });

  it('shows what its commands print', { timeout: 120_000 }, async () => {
    const port = await serveSite();
    const asTyped = (text: string) => text.replaceAll(SHOWN_PORT, port);
    const asShown = (output: string) =>
      VARYING.reduce(
        (text, [pattern, shown]) => text.replace(pattern, shown),
        output.replaceAll(`:${port}`, `:${SHOWN_PORT}`),
      )
        .replaceAll(folder, '/tmp/ferry')
        .replace(/(?<=tabwarden -- )\S+/, '/usr/bin/node')
        .replace(/^A path in it belongs to one installed version\..*\n/m, '')
        .replaceAll(join(ROOT, 'apps'), '/path/to/tabwarden/apps');

    const text = readFileSync(join(ROOT, page), 'utf8');
    const blocks: string[] = [];
    let printed = '';
    for (const { 0: block, groups } of text.matchAll(BLOCK)) {
      if (groups.file) {
        writeFileSync(join(folder, groups.file), asTyped(groups.body));
        blocks.push(block);
        continue;
      }
      let transcript = '';
      for (const command of groups.body.match(/(?<=^\$ ).+/gm)) {
        const id = command.includes(SHOWN_APPROVAL) ? await approve(printed, folder) : '';
        const output = await run(asTyped(command).replace(SHOWN_APPROVAL, id));
        printed += output;
        transcript += `$ ${command}\n${asShown(output)}`;
      }
      blocks.push(`\`\`\`console\n${transcript}\`\`\``);
    }

    expect(printed).toContain('Booking 103');
    await expect(text.replace(BLOCK, () => blocks.shift())).toMatchFileSnapshot(join(ROOT, page));
  });
});
