// Needs no browser.
import { expect, test } from 'vitest';
import { readRequest } from './program.ts';
import { actionCommands } from './shell/actions.ts';

const help = (...argv: string[]) => readRequest(argv, { TABWARDEN_NONSENSE: '1' }, '/') as string;
const linesOf = (text: string) => text.split('\n').length;

const overview = help('--help');
const listed = /^Commands:\n(.*?)\n\n/ms.exec(overview)?.[1].match(/(?<=^ {2})\w+/gm) ?? [];
const commands = [...new Set([...listed, ...Object.keys(actionCommands)])];

test('the overview is short, names every command, and leads to all settings', () => {
  expect(linesOf(overview)).toBeLessThanOrEqual(50);
  expect([help('-h'), help('help'), help('help', 'help')]).toEqual([overview, overview, overview]);
  expect(listed).toEqual(expect.arrayContaining(['browse', 'import', 'doctor']));
  expect(overview.split(/\W+/)).toEqual(expect.arrayContaining([...commands, 'settings']));
  expect(help('help', 'settings')).toMatch(/--allow-host.*--max-tokens.*TABWARDEN_PROFILE_KEY/s);
});

test.each(commands)(
  '%s has a help of its own, whose flags are explained and whose example is right',
  (name) => {
    const text = help(name, '--help');
    expect([help(name, '-h'), help('help', name), help('--help', name)]).toEqual([text, text, text]);
    expect(text).toMatch(new RegExp(`^Usage: tabwarden ${name} `));
    expect(linesOf(text)).toBeLessThanOrEqual(50);
    expect(text).not.toMatch(/^ {2}--\S+( <\S+)?$/m);
    const example = /^Example:\n {2}tabwarden (.*?)( > .*)?$/m.exec(text)?.[1] ?? '';
    const words = [...example.matchAll(/"([^"]*)"|'([^']*)'|\S+/g)].map(([word, a, b]) => a ?? b ?? word);
    expect(readRequest(words, {}, '/')).toMatchObject({ invocation: { command: name, settings: {} } });
  },
);

test("a command's help has its own flags and settings, and no other's", () => {
  const text = help('import', 'chrome', '--help');
  expect(text).toMatch(/chrome:\/\/inspect.*--allow-host.*--profile/s);
  expect(text).not.toMatch(/--keywords|--max-tokens/);
});

test('help on an unknown command offers the nearest', () => {
  expect(() => help('help', 'improt')).toThrow('Did you mean import?');
});
