/** Turns a flow that was recorded for the first row into one for every row. It only rewrites the file, and says how. */
import { columnKey, variablesIn } from '../dispatch/variables.ts';
import { fold } from '../shared/fold.ts';
import { clip } from '../shared/marks.ts';
import { bareName } from '../shared/names.ts';
import { isObject } from '../shared/objects.ts';
import type { Fields, Result } from '../shared/result.ts';
import { flowRefusal, readFlow, rewriteFlow } from './flow-file.ts';
import { Report, reportBeside } from './report.ts';
import { type Rows, readRows, rowsRefusal } from './rows.ts';
import { labelOf, loadFlow } from './steps.ts';

interface Column {
  name: string;
  /** The first row's. */
  cell: string;
  /** Equal for two columns that agree in every row. */
  all: string;
}

/** A shorter cell, such as `1`, turns up elsewhere by chance. */
const SHORTEST = 3;
const ENTERING = ['fill', 'type', 'select'];
const ONLY_PLACEHOLDER = /^\{\{\s*(secret|var)\s*:([^{}]+)\}\}\n?$/i;

const UNCHECKED =
  'If the site can turn a row down in words alone, end the steps with a wait_for of what it says on success.';

const variableFor = ({ name }: Column): string => `{{var:${name}}}`;
const isEntered = ({ action }: Fields, key: string): boolean =>
  key === 'prompt_text' || (ENTERING.includes(String(action)) && (key === 'text' || key === 'values'));

/** The texts that a step types or chooses. */
export const enteredTexts = (step: Fields): string[] =>
  Object.entries(step).flatMap(([key, value]) => (isEntered(step, key) ? [value].flat().map(String) : []));

/** Finds the first row's cells in steps. */
class Example {
  readonly notes: string[] = [];
  private readonly columns: Column[];

  constructor(
    { columns, rows }: Rows,
    private readonly steps: Fields[],
  ) {
    this.columns = columns
      .map((name, at) => ({
        name,
        cell: rows[0]?.[at]?.trim() ?? '',
        all: rows.map((row) => row[at]).join('\0'),
      }))
      .filter(({ name, cell }) => cell && name && !/[{}]/.test(name));
  }

  /** The step with a variable in the place of each cell. */
  rewritten(step: Fields): Fields {
    const change = (value: unknown, key: string): unknown => {
      if (Array.isArray(value)) return value.map((item) => change(item, key));
      if (isObject(value))
        return Object.fromEntries(Object.entries(value).map(([name, item]) => [name, change(item, name)]));
      if (typeof value !== 'string' || value.includes('{{')) return value;
      if (isEntered(step, key)) return this.entered(value, step);
      if (key === 'url')
        return value.replace(/(?<=^\w+:\/\/[^/]*\/.*)(?<=[/=#])[^/?&=#]+(?![^/?&#]*=)/g, (part) =>
          this.inAddress(part, step),
        );
      if (key === 'paths') return this.inPath(value, step);
      // A field's name is a label, which no row changes.
      const isName = key === 'within' || (key === 'target' && !ENTERING.includes(String(step.action)));
      if (isName) return this.whole(value, step) ?? this.inWords(value, step);
      return /^(text|text_gone|filename)$/.test(key) ? this.inWords(value, step) : value;
    };
    return change(step, '') as Fields;
  }

  /** The variable for the one column that has this text. The step's own label decides between several. */
  private whole(text: string, step: Fields): string | undefined {
    const exact = this.columns.filter(({ cell }) => cell === text.trim());
    const fitting = exact.length > 0 ? exact : this.columns.filter(({ cell }) => fold(cell) === fold(text));
    const [first] = fitting;
    if (!first) return undefined;
    const isLabelOf = ({ target }: Fields, { name }: Column): boolean =>
      bareName(columnKey(String(target))) === bareName(columnKey(name));
    const labelled = fitting.find((column) => isLabelOf(step, column));
    if (labelled) return variableFor(labelled);
    const rivals = this.steps.filter((other) => other !== step && enteredTexts(other).includes(text));
    const free = fitting.filter((column) => !rivals.some((other) => isLabelOf(other, column)));
    const [only = first] = free;
    const isSure =
      (free.length > 0 ? free : fitting).every(({ all }) => all === only.all) &&
      (text.length >= SHORTEST || (free.length > 0 && rivals.length <= fitting.length - free.length));
    if (isSure) return variableFor(only);
    const choices = fitting.map(variableFor).join(' or ');
    this.notes.push(
      `${labelOf(step)} keeps "${clip(text, 80)}", which may or may not be ${choices}. Write the right one there.`,
    );
    return undefined;
  }

  private entered(text: string, step: Fields): string {
    const enter = step.action === 'type' && text.endsWith('\n') ? '\n' : '';
    const variable = this.whole(text.trim(), step);
    if (variable) return variable + enter;
    // Such as a first and a last name in one field.
    const joined = this.inWords(text, step);
    if (variablesIn(joined).length > 1 && !/[\p{L}\p{N}]/u.test(joined.replace(/\{\{.*?\}\}/g, '')))
      return joined;
    if (joined !== text)
      this.notes.push(
        `${labelOf(step)} keeps "${clip(text, 80)}". If that varies, write "${clip(joined, 200)}".`,
      );
    return text;
  }

  private inAddress(part: string, step: Fields): string {
    const text = new URLSearchParams(`=${part}`).get('') ?? part;
    return (this.columns.some(({ cell }) => cell === text) && this.whole(text, step)) || part;
  }

  /** The shell records a file by its whole path. */
  private inPath(path: string, step: Fields): string {
    const slashed = (text: string): string => text.replaceAll('\\', '/');
    const { cell } = this.columns.find((one) => `/${slashed(path)}`.endsWith(`/${slashed(one.cell)}`)) ?? {};
    const variable = cell && this.whole(cell, step);
    return cell && variable ? path.slice(0, -cell.length) + variable : path;
  }

  /** Replaces the cells that stand in a text as whole words, the longest first. */
  private inWords(text: string, step: Fields): string {
    const cells = this.columns
      .map(({ cell }) => cell)
      .filter((cell) => (cell.length >= SHORTEST || cell === text) && text.includes(cell))
      .sort((a, b) => b.length - a.length)
      .map((cell) => cell.replace(/[\\^$.*+?()[\]{}|/]/g, '\\$&'));
    if (cells.length === 0) return text;
    // Scripts that put no spaces between words have no letter case either.
    const pattern = new RegExp(`(?<![\\p{LC}\\p{N}])(${cells.join('|')})(?![\\p{LC}\\p{N}])`, 'gu');
    return text.replace(pattern, (cell) => this.whole(cell, step) ?? cell);
  }
}

/** How many steps come before the row: a sign-in, and all up to the last `navigate` before the first cell is used. */
function setupLength(steps: Fields[], firstUse: number): number {
  const before = steps.slice(0, firstUse);
  const password = before.findLastIndex(({ text }) => ONLY_PLACEHOLDER.test(String(text)));
  const submits = ({ action, submit, text }: Fields): boolean =>
    action === 'click' || action === 'press_key' || submit === true || String(text).endsWith('\n');
  const submitted = password < 0 ? -1 : before.findIndex((step, at) => at >= password && submits(step));
  const signedIn =
    submitted < 0 ? 0 : steps.findIndex(({ action }, at) => at > submitted && action !== 'wait_for');
  return Math.max(
    signedIn,
    steps.slice(0, firstUse + 1).findLastIndex(({ action }) => action === 'navigate'),
  );
}

/** A recording has a variable for a password, and numbers a second one. After the sign-in, it may be a column. */
function withPasswordColumn(step: Fields, keys: Set<string>): Fields {
  const [name = ''] = ONLY_PLACEHOLDER.test(String(step.text)) ? variablesIn(step.text) : [];
  const plain = name.replace(/_\d+$/, '');
  const isColumn = !keys.has(columnKey(name)) && name && keys.has(columnKey(plain));
  return isColumn ? { ...step, text: String(step.text).replace(name, plain) } : step;
}

/** The first row counts as done from now on, since the recording has entered it. */
export async function parameterize(
  file: string,
  rowsFile: string,
  {
    report: path = reportBeside(rowsFile),
    encoding,
  }: { report?: string | undefined; encoding?: string | undefined },
): Promise<Result> {
  const flow = loadFlow(file);
  const input = await readRows(rowsFile, encoding);
  if (input.rows.length === 0) throw rowsRefusal(rowsFile, 'has no first row.');
  const keys = new Set(input.columns.map(columnKey));
  const example = new Example(input, flow.steps);
  const rewritten = flow.steps.map((step) => example.rewritten(step));
  const isChanged = (step: Fields, at: number): boolean =>
    JSON.stringify(step) !== JSON.stringify(flow.steps[at]);
  // In a recording, only passwords are variables, and one of them may be named as a column is.
  const usesColumn = (step: Fields, at: number): boolean =>
    isChanged(step, at) ||
    variablesIn(step).some(
      (name) => keys.has(columnKey(name)) && !variablesIn(flow.steps).includes(`${name}_2`),
    );
  if (!rewritten.some(isChanged))
    throw flowRefusal(
      file,
      `has no value that is plainly a cell of the first row of ${rowsFile}, and was left as it is. ${example.notes.join(' ')}`.trim(),
    );

  const moved = flow.setup.length > 0 ? 0 : setupLength(rewritten, rewritten.findIndex(usesColumn));
  const setup = [...flow.setup, ...rewritten.slice(0, moved)];
  const steps = rewritten.slice(moved).map((step) => withPasswordColumn(step, keys));
  const changes = steps.flatMap((step, at) => {
    const old = flow.steps[at + moved] as Fields;
    return Object.keys(step)
      .filter((field) => JSON.stringify(step[field]) !== JSON.stringify(old[field]))
      .map((field) => ({ step: at + 1, label: labelOf(old), field, from: old[field], to: step[field] }));
  });
  const used = new Set(variablesIn(steps).map(columnKey));
  const unused = input.columns.filter((name) => name && !used.has(columnKey(name)));
  const wanted = [...variablesIn(setup), ...variablesIn(steps).filter((name) => !keys.has(columnKey(name)))];
  const notes = [
    ...new Set(example.notes),
    ...(steps.findLast(({ action }) => action !== 'close')?.action === 'wait_for' ? [] : [UNCHECKED]),
    ...(unused.length > 0 ? [`No step uses these columns: ${unused.join(', ')}.`] : []),
    ...[...new Set(wanted)]
      .filter((name) => !flow.vars.has(name))
      .map((name) => `The run needs --var "${name}=<value>".`),
  ];
  const report = await Report.open(path, input);
  try {
    if (report.due[0] === 0)
      report.set(0, { status: 'done', message: 'It was entered as the flow was recorded.' });
  } finally {
    await report.close();
  }
  const backup = rewriteFlow(file, { ...readFlow(file), setup, steps });
  return { ok: true, flow: file, backup, report: path, setup: setup.map(labelOf), changes, notes };
}
