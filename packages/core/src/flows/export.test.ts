import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { transformSync } from 'esbuild';
import { afterAll, expect, test, vi } from 'vitest';
import { exportFlow } from './export.ts';

const folder = mkdtempSync(join(tmpdir(), 'tabwarden-export-'));
afterAll(() => rmSync(folder, { recursive: true }));

function exported(flow, secrets) {
  writeFileSync(join(folder, 'flow.json'), JSON.stringify({ version: 1, ...flow }));
  return exportFlow(join(folder, 'flow.json'), secrets);
}

const fill = (target, text) => ({ action: 'fill', target, text });

test('secrets and variables without a value come from the environment', () => {
  vi.stubEnv('SHOP_PASSWORD', 'correct horse');
  const code = exported(
    {
      vars: { user: 'ann', key: '{{secret:KEY}}' },
      setup: [fill('User', '{{var:user}}'), fill('Password', '{{secret:PASSWORD}}')],
      steps: [
        fill('Again', 'My correct horse'),
        fill('Key', '{{var:key}}'),
        fill('Name', '{{var:first name}}'),
      ],
    },
    { PASSWORD: { env: 'SHOP_PASSWORD', hosts: [] } },
  );
  expect(code.match(/(?<=await fill\(.*\}\)+, ).*(?=\);)/g)).toEqual([
    "'ann'",
    "env('SHOP_PASSWORD')",
    "'My ' + env('SHOP_PASSWORD')",
    "env('KEY')",
    "env('FLOW_FIRST_NAME')",
  ]);
  expect(code).not.toContain('horse');
});

test("a page's text stays text", () => {
  const text = `'); process.exit(1); // \\" \\' \${x} \`\n*/`;
  const code = exported({ steps: [fill(text, text), { action: 'wait_for', text }] });
  expect(() => transformSync(code)).not.toThrow();
  const literal = /getByText\(('.*')\)\.filter/.exec(code)[1];
  expect(new Function(`return ${literal}`)()).toBe(text);
});

test('a step that cannot run is refused', () => {
  expect(() => exported({ steps: [{ action: 'click', ref: 'e3' }] })).toThrow(/step 1.*by target/);
});
