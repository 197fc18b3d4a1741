/** The actions of the `browser` tool as commands: required inputs are positional, and the rest are flags. */
import { existsSync } from 'node:fs';
import { resolve } from 'node:path';
import type { CommandSyntax, Invocation } from '@tabwarden/command-line';
import { browserActions, refusal } from '@tabwarden/core/internal';

type Action = ReturnType<typeof browserActions>[number];
type Input = Action['inputs'][number];

export const SESSION_FLAG = { session: { placeholder: 'name', summary: 'Which session. Default: default' } };

const NAMING: Record<string, string> = {
  target: "A control's whole name, in the place of ref. * stands for any text",
  role: "The target's role, such as button",
  within: "A whole cell, line or heading of the target's row, section or dialog",
  nth: 'Which of several that fit, from 1',
};

/** By an input's name, or by `action.input` where it means something else there. */
const FLAG_SUMMARIES: Record<string, string> = {
  ...NAMING,
  ref: 'A ref from a snapshot, such as e3',
  x: 'Pixels from the left of the element, or of the last screenshot',
  y: 'Pixels from the top of the element, or of the last screenshot',
  button: 'left, right or middle',
  modifiers: 'A key to hold meanwhile, such as Control',
  hold: 'Seconds to keep the button down',
  scroll_x: 'Pixels to the right; below 0, to the left',
  scroll_y: 'Pixels down; below 0, up',
  filename: 'The name to save it under',
  full_page: 'The whole page',
  annotate: 'Draw each ref on its element',
  timeout: 'The most seconds to wait',
  all: 'Also from before the page last loaded',
  id: 'A request from the list, for its headers and bodies',
  device: "A name from Playwright's list, such as 'iPhone 15'",
  color_scheme: 'light or dark',
  approval: 'The id that an approval_pending result gave',
  interactive: 'Only the controls, one a line',
  pages: 'The most pages of the list to read',
  next: 'The ref or the name of the control that leads to the next page',
  double_click: 'Click twice',
  clear: "Remove the field's text first",
  submit: 'Press Enter afterwards',
  values: 'Each of several options',
  from_x: 'Pixels from the left of the element that is dragged',
  from_y: 'Pixels from the top of the element that is dragged',
  accept: 'Accept it; --no-accept dismisses it',
  count: 'How many dialogs in a row get that answer',
  text_gone: 'A text that must go',
  offline: 'Cut the network off; --no-offline restores it',
  status: "The answer's HTTP status",
  each: 'An object in JSON, for which the steps run once',
  'read.path': 'A file that this session saved',
  'drag.path': 'The points to drag along',
  'download.url': "The file's address",
  'wait_for.text': 'A text that must show',
  'mock.text': "The answer's body",
};

const actions = new Map(browserActions().map((action) => [action.name, action]));
const flagOf = ({ name }: Input): string => name.replaceAll('_', '-');

/** The required inputs, and then the one that people write without its flag, as in `snapshot e3`. */
function positionalsOf({ inputs }: Action): Input[] {
  const required = inputs.filter((input) => input.required);
  const [first] = inputs.filter(
    ({ name, required, type }) => !required && type !== 'boolean' && !(name in NAMING) && name !== 'cursor',
  );
  // Loose words after a text are more likely a part of it that lacks its quotes.
  const takesMore = required.length === 0 || (required.length === 1 && first?.name === 'text');
  return first && takesMore ? [...required, first] : required;
}

function commandOf(action: Action): CommandSyntax {
  const words = positionalsOf(action);
  const summaryOf = (input: Input): string =>
    FLAG_SUMMARIES[`${action.name}.${input.name}`] ??
    FLAG_SUMMARIES[input.name] ??
    (words.includes(input) ? `The same as <${input.name}> above` : '');
  const flags = action.inputs.map((input) => [
    flagOf(input),
    input.type === 'boolean'
      ? { summary: summaryOf(input), negatable: true }
      : {
          summary: summaryOf(input),
          placeholder: /^(number|integer)$/.test(input.type) ? 'number' : 'text',
          repeats: input.type === 'array',
        },
  ]);
  const cursor = { placeholder: 'text', summary: 'A next_cursor, for the next part of that result' };
  return {
    summary: action.summary,
    group: 'Actions, in a browser that stays open',
    positionals: words.map(
      ({ name, required, type }) => name + (required ? (type === 'array' ? '...' : '') : '?'),
    ),
    flags: { ...Object.fromEntries(flags), cursor, ...SESSION_FLAG },
  };
}

export const actionCommands: Record<string, CommandSyntax> = Object.fromEntries(
  [...actions].map(([name, action]) => [name, commandOf(action)]),
);

/** The call that a command asks for. Its values are text, which the pipeline reads as it does a model's. */
export function inputOf(
  { command, positionals, flags, lists }: Invocation,
  folder: string,
): Record<string, unknown> {
  const action = actions.get(command) as Action;
  const input: Record<string, unknown> = { cursor: flags.cursor };
  // One value may be a whole list, in JSON.
  const listOf = (values?: string[]): unknown => (values?.length === 1 ? values[0] : values);
  for (const field of action.inputs) input[field.name] = listOf(lists[flagOf(field)]) ?? flags[flagOf(field)];
  const refuse = (problem: string): never => {
    throw refusal(`${problem} See tabwarden ${command} --help.`);
  };
  const words = [...positionals];
  for (const { name, type, required } of positionalsOf(action)) {
    if (input[name] !== undefined || (name === 'ref' && (input.target ?? input.role) !== undefined)) continue;
    if (words.length > 0) input[name] = type === 'array' ? listOf(words.splice(0)) : words.shift();
    else if (required && !input.cursor) refuse(`<${name}> is missing.`);
  }
  if (words.length > 0)
    refuse(`Unexpected argument "${words[0]}". Put quotes around a text that has spaces.`);
  if (input.paths) {
    // The session's process stays in the folder of the command that opened it.
    const here = (path: string): string => (existsSync(resolve(folder, path)) ? resolve(folder, path) : path);
    input.paths = Array.isArray(input.paths) ? input.paths.map(here) : here(String(input.paths));
  }
  // Wrong usage must not open a session, whose settings would then be fixed.
  if (!input.cursor) action.check(input);
  return { action: command, ...input };
}
