import { mkdtempSync, rmSync, writeFileSync } from 'node:fs';
import { homedir, tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { parseCommandLine } from './command-line.ts';

const server = { name: 'server', version: '1.2.3', summary: 'Serves', server: true };
const cli = {
  name: 'cli',
  version: '1.2.3',
  summary: 'Browses',
  flags: { json: { summary: 'Print JSON' } },
  commands: {
    browse: { summary: 'Find', positionals: ['url', 'goal...'] },
    shot: { summary: 'Draw', positionals: ['url'], flags: { part: { summary: 'Which', placeholder: 'n' } } },
  },
};

const folder = mkdtempSync(join(tmpdir(), 'settings-'));
afterAll(() => rmSync(folder, { recursive: true }));

function config(content) {
  const file = join(folder, 'settings.json');
  writeFileSync(file, typeof content === 'string' ? content : JSON.stringify(content));
  return ['--config', file];
}

const settingsOf = (argv, environment = {}) => parseCommandLine(server, argv, environment).settings;

test('a flag overrides the environment, which overrides the file', () => {
  const file = config({
    maxChars: 1000,
    maxPages: 1,
    maxSteps: 1,
    allowHosts: ['file.example'],
    allowHttp: true,
  });
  const environment = {
    TABWARDEN_MAX_CHARS: '2000',
    TABWARDEN_MAX_PAGES: '2',
    TABWARDEN_ALLOW_HOST: 'env.example',
  };
  expect(settingsOf([...file, '--max-chars=3000', '--no-allow-http'], environment)).toMatchObject({
    maxChars: 3000,
    maxPages: 2,
    maxSteps: 1,
    allowHosts: ['env.example'],
    allowHttp: false,
  });
});

test('a list takes repeats and commas, and either spelling of its variable', () => {
  const argv = ['--allow-host', 'a.example, b.example,', '--allow-host=c.example'];
  expect(settingsOf(argv, { TABWARDEN_DENY_ACTIONS: 'evaluate,download' })).toMatchObject({
    allowHosts: ['a.example', 'b.example', 'c.example'],
    denyActions: ['evaluate', 'download'],
  });
});

test('flags and variables take values as people write them', () => {
  const argv =
    '--no-sandbox --locale de_DE.UTF-8 --timezone europe/berlin --proxy env --allow-address 10.0.0.0/8';
  const program = { name: 'tabwarden', version: '0', summary: '' };
  const root = join(import.meta.dirname, 'fixtures/company-root.pem');
  const environment = { TABWARDEN_PROFILE_KEY: 'key', TABWARDEN_CA_FILE: root };
  expect(
    parseCommandLine(program, [...argv.split(' '), '--user-agent', 'A (B, like C)'], environment),
  ).toMatchObject({
    settings: {
      ...{ noSandbox: true, locale: 'de-DE', timezone: 'Europe/Berlin', userAgent: 'A (B, like C)' },
      ...{ proxy: 'env', allowAddresses: ['10.0.0.0/8'], caFiles: [root] },
    },
  });
});

test('paths in a file start at the file, and a profile name stays a name', () => {
  expect(settingsOf(config({ outputDir: 'out', uploadDirs: ['~/up'], profile: './work' }))).toMatchObject({
    outputDir: join(folder, 'out'),
    uploadDirs: [join(homedir(), 'up')],
    profile: join(folder, 'work'),
  });
  expect(settingsOf(config({ profile: 'work' })).profile).toBe('work');
});

test('the strongest source chooses where logins live', () => {
  const settings = settingsOf([...config({ profile: 'work' }), '--isolated']);
  expect([settings.profile, settings.isolated]).toEqual([undefined, true]);
});

test('a file saved by Notepad opens, also when a variable names it', () => {
  const [, file] = config('\ufeff{\r\n  "readOnly": true\r\n}\r\n');
  expect(settingsOf([], { TABWARDEN_CONFIG: file }).readOnly).toBe(true);
});

test('tokens, the variables of secrets and empty variables are no mistake', () => {
  const file = config({ secrets: { PIN: { env: 'TABWARDEN_PIN', hosts: ['a.example'] } } });
  const environment = {
    TABWARDEN_PIN: '1',
    TABWARDEN_TOKEN: 't',
    TABWARDEN_MODEL_API_KEY: 'k',
    TABWARDEN_PORT: '',
  };
  expect(settingsOf(file, environment).secrets).toEqual({
    PIN: { env: 'TABWARDEN_PIN', hosts: ['a.example'] },
  });
});

test.each([
  [['--alow-host', 'a.example'], {}, 'Unknown flag --alow-host. Did you mean --allow-host?'],
  [['--allow-host'], {}, '--allow-host needs a value'],
  [['--allow-host', '--read-only'], {}, '--allow-host needs a value'],
  [['--port', 'eighty'], {}, '--port must be a whole number'],
  [['--port=1', '--port=2'], {}, '--port has two values'],
  [['--headless', '--headed'], {}, '--headed contradicts --headless'],
  [['--read-only', 'false'], {}, 'Unexpected argument "false"'],
  [['--config', 'missing.json'], {}, 'missing.json cannot be read'],
  [['--allow-writes'], { TABWARDEN_READ_ONLY: '1' }, 'TABWARDEN_READ_ONLY contradicts --allow-writes'],
  [[], { TABWARDEN_READONLY: '1' }, 'TABWARDEN_READONLY. Did you mean TABWARDEN_READ_ONLY?'],
  [[], { TABWARDEN_TOKN: 'x' }, 'Did you mean TABWARDEN_TOKEN?'],
  [[], { TABWARDEN_ALLOW_HOST: '' }, 'TABWARDEN_ALLOW_HOST is empty'],
])('%j with %j is refused', (argv, environment, message) => {
  expect(() => settingsOf(argv, environment)).toThrow(message);
});

test.each([
  ['{"read-only": true}', /Unknown setting "read-only" in .*settings.json. Did you mean readOnly\?/],
  ['{"maxChars": "8,000"}', /maxChars in .*settings.json must be a whole number/],
  ['{"readOnly": true,}', /settings.json is not valid JSON/],
  ['{"rules": ["deny write *"],\n"rules": []}', /repeats the key "rules" in line 2/],
  ['{"httpAuth": [{"env": "A", "\\u0065nv": "B"}]}', /repeats the key "env"/],
  ['[]', /must hold one JSON object/],
])('the file %s is refused', (content, message) => {
  expect(() => settingsOf(config(content))).toThrow(message);
});

test('commands take positionals and their own flags, in any order', () => {
  expect(
    parseCommandLine(cli, ['--max-pages', '2', 'browse', 'a.example', 'the', 'price', '--json'], {}),
  ).toMatchObject({
    command: 'browse',
    positionals: ['a.example', 'the price'],
    flags: { json: true },
    settings: { maxPages: 2 },
  });
  expect(parseCommandLine(cli, ['shot', '--part', '2', 'a.example'], {}).flags).toEqual({ part: '2' });
});

test.each([
  [[], 'A command is missing. Choose from browse, shot.'],
  [['brows'], 'Did you mean browse?'],
  [['browse', 'a.example'], '<goal...> is missing. Usage: cli browse <url> <goal...>'],
  [['shot', 'a', 'b'], 'Unexpected argument "b"'],
  [['browse', 'a', 'b', '--part', '2'], 'Unknown flag --part'],
  [['shot', 'a', '--port', '80'], '--port is a flag of tabwarden-mcp only'],
])('the command %j is refused', (argv, message) => {
  expect(() => parseCommandLine(cli, argv, {})).toThrow(message);
});

test('help lists what the program takes, even when a setting is wrong', () => {
  const help = parseCommandLine(cli, ['-h', 'all'], { TABWARDEN_NONSENSE: '1' });
  expect(help).toMatch(/browse <url> <goal...>.*--part <n>.*--json.*--allow-host <host>.../s);
  expect(help).not.toContain('--port');
  expect(parseCommandLine(server, ['--help'], {})).toContain('--port <number>');
  expect(parseCommandLine(server, ['--version'], {})).toBe('1.2.3');
});

test.each(['-5 to -3', '- one - two', '-€5', '--> here', '-Тверь', '-'])(
  '%s is a text, and no flag',
  (text) => {
    expect(parseCommandLine(cli, ['shot', text, '--part', '-1 - -2', '--json'], {})).toMatchObject({
      positionals: [text],
      flags: { part: '-1 - -2', json: true },
    });
  },
);
