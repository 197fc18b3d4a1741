import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import { dirname, join, relative, sep } from 'node:path';
import { expect, test } from 'vitest';
import { filesIn, PACKAGES, ROOT, readManifest } from '#testing/workspace.ts';

const CORE = join(ROOT, 'packages', 'core');
const CDP = join(CORE, 'src', 'browser', 'cdp') + sep;
const PLAYWRIGHT = dirname(createRequire(join(CORE, 'package.json')).resolve('playwright-core/package.json'));

/** Every command and event, from the description of the protocol that Playwright ships. */
const NAMES = new Set(
  readFileSync(join(PLAYWRIGHT, 'types', 'protocol.d.ts'), 'utf8').match(/(?<=^\s+")\w+\.\w+(?=":)/gm),
);
const DOMAINS = [...new Set([...NAMES].map((name) => name.split('.')[0]))].join('|');
/** A string that starts as a name does, so also a name that is newer than Playwright, or is put together. */
const QUOTED = new RegExp(`['"\`](${DOMAINS})\\.([a-z]\\w*['"\`]|\\$\\{)`, 'g');
const DOORS = /\w*CDPSession|[cC]onnectOverCDP\w*|\bconnection\.(on|call|tell|relay)\b|\bcdp\.(send|on)\b/g;

function protocolIn(source: string): string[] {
  const named = source.match(/\b[A-Z]\w+\.\w+/g)?.filter((name) => NAMES.has(name)) ?? [];
  return [...named, ...(source.match(QUOTED) ?? []), ...(source.match(DOORS) ?? [])];
}

test.each([
  ['// Page.navigate comes first', true],
  ["send('Page.notYetInvented')", true],
  ['session: CDPSession', true],
  ['context.newCDPSession(page)', true],
  ['chromium.connectOverCDP(url)', true],
  ['tab.cdp.send(method)', true],
  ['Promise.all([page.reload(), tab.navigate(url)])', false],
])('%s uses the protocol: %s', (source, uses) => {
  expect(protocolIn(source).length > 0).toBe(uses);
});

test('only browser/cdp speaks the DevTools protocol', () => {
  const outside = filesIn(join(CORE, 'src'), /(?<!\.test)\.ts$/).filter((file) => !file.startsWith(CDP));
  const uses = outside.flatMap((file) =>
    protocolIn(readFileSync(file, 'utf8')).map((use) => `${relative(CORE, file)}: ${use}`),
  );
  expect(outside.length).toBeGreaterThan(0);
  expect(uses).toEqual([]);
});

test('playwright-core is pinned to the installed version, whose traffic the guard is tested against', () => {
  const catalog = readFileSync(join(ROOT, 'pnpm-workspace.yaml'), 'utf8');
  const pinned = /^ {2}playwright-core: (.+)$/m.exec(catalog)?.[1];
  const asked = [readManifest(ROOT), ...PACKAGES]
    .flatMap(({ dependencies }) => dependencies?.['playwright-core'] ?? [])
    .map((version) => (version === 'catalog:' ? pinned : version));
  expect([...new Set(asked)]).toEqual([readManifest(PLAYWRIGHT).version]);
});
