// Runs the official MCP conformance scenarios against the built server. They need Node 22:
//   npm run test:conformance [-- <path of a Node 22 binary>]
import { execFileSync, spawnSync } from 'node:child_process';
import { mkdtempSync, readdirSync, readFileSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { startHttpMcp } from '../testing/mcp.ts';

const SUITE = '@modelcontextprotocol/conformance';
/** The first line of releases with scenarios for 2026-07-28. */
const VERSION = '0.2.0-alpha.12';

/** The rest call the suite's own sample tools, or need prompts, resources, logging or completion. */
const EITHER = ['tools-list', 'server-sse-multiple-streams', 'dns-rebinding-protection'];
const SCENARIOS = {
  '2025-11-25': ['server-initialize', 'server-session-lifecycle', 'ping', ...EITHER],
  '2026-07-28': ['server-stateless', 'http-header-validation', 'caching', ...EITHER],
};
/** Single checks of those scenarios that need the same. */
const NOT_APPLICABLE = /^Not testable: server does not list|^(prompts|resources)\/.*Method not found/;

interface Check {
  id: string;
  status: string;
  errorMessage?: string;
}

const node = process.argv[2] ?? process.execPath;
const version = execFileSync(node, ['--version'], { encoding: 'utf8' }).trim();
if (Number.parseInt(version.slice(1), 10) < 22) {
  console.error(`The suite needs Node 22, not ${version}. Give the path of a newer node as the argument.`);
  process.exit(2);
}

const folder = mkdtempSync(join(tmpdir(), 'conformance-'));
execFileSync('npm', ['install', '--silent', '--ignore-scripts', '--prefix', folder, `${SUITE}@${VERSION}`]);
const server = await startHttpMcp();

function run(revision: string, scenario: string): Check[] {
  const output = mkdtempSync(join(folder, 'checks-'));
  const flags = [
    '--url',
    server.url,
    '--spec-version',
    revision,
    '--scenario',
    scenario,
    '--output-dir',
    output,
  ];
  const { stderr } = spawnSync(node, [
    join(folder, 'node_modules', SUITE, 'dist/index.js'),
    'server',
    ...flags,
  ]);
  const [result] = readdirSync(output);
  if (!result) throw new Error(`${scenario} did not run: ${stderr}`);
  return JSON.parse(readFileSync(join(output, result, 'checks.json'), 'utf8'));
}

try {
  for (const [revision, scenarios] of Object.entries(SCENARIOS)) {
    for (const scenario of scenarios) {
      const checks = run(revision, scenario);
      const passed = checks.filter((check) => check.status === 'SUCCESS').length;
      const failures = checks.filter((check) => check.status === 'FAILURE');
      const failed = failures.filter((check) => !NOT_APPLICABLE.test(check.errorMessage ?? ''));
      const excused = failures.length - failed.length;
      console.log(
        `${revision} ${scenario}: ${passed} passed, ${failed.length} failed, ${excused} not applicable`,
      );
      for (const check of failed) console.log(`  ${check.id}: ${check.errorMessage}`);
      if (failed.length > 0 || passed === 0) process.exitCode = 1;
    }
  }
} finally {
  await server.close();
  rmSync(folder, { recursive: true });
}
