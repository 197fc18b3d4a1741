import { expect, test } from 'vitest';
import { claudeDesktopFile, commandLine, inHome, isTemporary, lastingNode } from './set-up.ts';

const CELLAR = '/opt/homebrew/Cellar/node/24.1.0_1/bin';
const FNM = '/Users/ann/.local/share/fnm';
const SHELL = '/Users/ann/.local/state/fnm_multishells/71_1700/bin';

test.each([
  [`${CELLAR}/node`, `.:${CELLAR}:/usr/bin:/opt/homebrew/bin`, '/opt/homebrew/bin/node'],
  ['/usr/local/Cellar/node@22/22.9.0/bin/node', '/usr/local/bin', '/usr/local/opt/node@22/bin/node'],
  [
    '/Users/ann/.volta/tools/image/node/22.9.0/bin/node',
    '/Users/ann/.volta/bin',
    '/Users/ann/.volta/bin/node',
  ],
  [`${FNM}/node-versions/v22.9.0/installation/bin/node`, SHELL, `${FNM}/aliases/default/bin/node`],
  ['/snap/node/10245/bin/node', '', '/snap/node/current/bin/node'],
  [
    'C:\\nvm\\v22.9.0\\node.exe',
    'C:\\Windows;"C:\\Program Files\\nodejs\\"',
    'C:\\Program Files\\nodejs\\node.exe',
  ],
  ['D:\\scoop\\apps\\nodejs\\22.9.0\\node.exe', '', 'D:\\scoop\\apps\\nodejs\\current\\node.exe'],
])('the Node at %s is named by a path that lasts', (execPath, searchPath, expected) => {
  const same = [execPath, expected, `${SHELL}/node`, 'node'];
  const platform = execPath.endsWith('.exe') ? 'win32' : 'darwin';
  expect(lastingNode(platform, execPath, searchPath, (path) => same.includes(path))).toBe(expected);
});

test('a path that lasts is kept, and another Node is never named', () => {
  expect(lastingNode('linux', '/usr/bin/node', '/bin', () => true)).toBe('/usr/bin/node');
  const nvm = '/Users/ann/.nvm/versions/node/v22.9.0/bin/node';
  expect(lastingNode('darwin', nvm, '/usr/local/bin', () => false)).toBe(nvm);
});

test("a package runner's cache is temporary", () => {
  const paths = [
    'C:\\Users\\ann\\npm-cache\\_npx\\9f\\node_modules\\a',
    '/home/ann/.cache/pnpm/dlx/9f/a',
    '/srv/npx/a',
  ];
  expect(paths.map(isTemporary)).toEqual([true, true, false]);
});

test('a command is quoted for the shells of its system', () => {
  const words = [
    'claude',
    '--',
    'C:\\Program Files\\node.exe',
    'C:\\a.js',
    '--allow-host',
    '*.a.example',
    'D:\\a b\\',
  ];
  expect(commandLine('win32', words)).toEqual({
    line: 'claude "--" "C:\\Program Files\\node.exe" C:\\a.js --allow-host "*.a.example" "D:\\a b\\\\"',
  });
  expect(commandLine('win32', ['claude', '--', "\\\\host\\c$\\o'neil"])).toEqual({
    line: "claude '--' '\\\\host\\c$\\o''neil'",
    only: 'PowerShell',
  });
  expect(commandLine('darwin', ['claude', '--', "/o'neil $x"]).line).toBe("claude -- '/o'\\''neil $x'");
});

test("a client's file is named as on that system", () => {
  expect([
    inHome('win32', '.codex/config.toml'),
    claudeDesktopFile('win32'),
    claudeDesktopFile('darwin'),
  ]).toEqual([
    '%USERPROFILE%\\.codex\\config.toml',
    '%APPDATA%\\Claude\\claude_desktop_config.json',
    '~/Library/Application Support/Claude/claude_desktop_config.json',
  ]);
});
