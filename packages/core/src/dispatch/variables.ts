/** Fills `{{var:name}}` into a step. A variable's value may name a secret, but a row's cell is only ever text. */
import type { Action, Definition } from '../actions/action.ts';
import { PLACEHOLDER } from '../session/secrets.ts';
import { isObject, mapStrings } from '../shared/objects.ts';
import { type Fields, invalid } from '../shared/result.ts';

export const VARIABLE: RegExp = /\{\{\s*var\s*:([^{}]+)\}\}/gi;

/** One row's texts, by `columnKey`. */
export type Cells = ReadonlyMap<string, string>;

export interface Filled {
  input: Fields;
  /** A cell reads like a secret's placeholder, so the step must run with `typingLiterally`. */
  literal: boolean;
}

/** `First name`, `first_name` and `FIRST-NAME` are one column. */
export const columnKey = (name: string): string =>
  name
    .normalize('NFKC')
    .toLowerCase()
    .replace(/[\s_-]+/g, ' ')
    .trim();

function matchesIn(value: unknown, pattern: RegExp): string[] {
  const found: string[] = [];
  mapStrings(value, (text) => {
    for (const [, name = ''] of text.matchAll(pattern)) found.push(name.trim());
    return text;
  });
  return found;
}

export const variablesIn = (value: unknown): string[] => [...new Set(matchesIn(value, VARIABLE))];

/** A row that a program or a model has written as an object. */
export function cellsOf(row: unknown): Cells {
  if (!isObject(row)) throw invalid('It must be an object, such as {"name": "Ann"}.');
  const cells = new Map<string, string>();
  for (const [name, value] of Object.entries(row)) {
    if (typeof value === 'object' && value !== null) throw invalid(`${name} must be a text or a number.`);
    if (cells.has(columnKey(name))) throw invalid(`It has ${name} twice.`);
    cells.set(columnKey(name), String(value ?? ''));
  }
  return cells;
}

/** A cell as it stands in one field of a step. `before` is the field's text up to there. */
function cellIn(action: string, key: string, before: string, name: string, cell: string): string {
  if (key === 'url')
    return before.includes('?') ? new URLSearchParams({ '': cell }).toString().slice(1) : cell;
  // A line break at its end would press Enter.
  if (action === 'type' && key === 'text') return cell.replace(/[\r\n]+$/, '');
  const isEntered =
    action === 'fill' || action === 'select' ? /^(text|values)$/.test(key) : key === 'prompt_text';
  // An empty field counts as left out, and a step without its `within` would act on another record.
  if (!isEntered && cell.trim() === '') throw invalid(`The cell of ${name} is empty, and ${key} needs it.`);
  // Names compare the wide star as they do `*`, but it stands for no other text.
  return key === 'target' || key === 'within' ? cell.replaceAll('*', '＊') : cell;
}

/** A cell comes before a variable of the same name. `variable` throws for one that has no value. */
export function filledIn(step: Fields, cells: Cells, variable: (name: string) => string): Filled {
  const action = String(step.action).trim().toLowerCase();
  const fill = (value: unknown, key: string, put: typeof cellIn): unknown => {
    if (Array.isArray(value)) return value.map((item) => fill(item, key, put));
    if (isObject(value))
      return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, fill(item, name, put)]));
    if (typeof value !== 'string') return value;
    return value.replace(VARIABLE, (_, written: string, at: number) => {
      const name = written.trim();
      const cell = cells.get(columnKey(name));
      return cell === undefined ? variable(name) : put(action, key, value.slice(0, at), name, cell);
    });
  };
  const input = fill(step, '', cellIn) as Fields;
  const secrets = matchesIn(input, PLACEHOLDER);
  const meant = matchesIn(
    fill(step, '', () => '{}'),
    PLACEHOLDER,
  );
  const literal = secrets.length > meant.length;
  if (literal && meant.length > 0)
    throw invalid(
      'A cell reads like a secret, and the step types a real one. Type the two in separate steps.',
    );
  return { input, literal };
}

/** The same action, for which `{{secret:NAME}}` is a text like any other. */
export function typingLiterally<D extends Definition>(definition: D): D {
  const run: Action['run'] = (context, input) => {
    const expand = (text: string): string => {
      context.secrets.typed.note(text);
      return text;
    };
    const secrets = Object.assign(Object.create(context.secrets), { expand });
    return (definition as unknown as Action).run({ ...context, secrets }, input);
  };
  return { ...definition, run };
}
