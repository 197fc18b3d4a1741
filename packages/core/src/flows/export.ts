/** A flow as a test for `@playwright/test`. The test takes secrets, and variables without a value, from its environment. */
import { parse } from 'node:path';
import { lookUpAction } from '../actions/table.ts';
import { NAMING } from '../actions/targeting.ts';
import { resolveSettings, type Settings } from '../config/settings.ts';
import { columnKey, VARIABLE, variablesIn } from '../dispatch/variables.ts';
import { PLACEHOLDER } from '../session/secrets.ts';
import { isObject, mapStrings } from '../shared/objects.ts';
import { type Fields, invalid, withControlsEscaped } from '../shared/result.ts';
import { HELPERS } from './export-helpers.ts';
import { checkStep, loadFlow, stepRefusal } from './steps.ts';

/** A step's fields as expressions. */
interface Code extends Record<string, string | undefined> {
  /** Its element, if it names one. */
  control?: string;
}

const SECRET_OR_VARIABLE = new RegExp(`${PLACEHOLDER.source}|${VARIABLE.source}`, 'gi');
const NUMBERS = /^(nth|x|y|from_x|from_y|scroll_x|scroll_y|time|timeout|width|height|pages|hold|count)$/;

const quoted = (text: string): string =>
  `'${withControlsEscaped(JSON.stringify(text)).slice(1, -1).replaceAll('\\"', '"').replaceAll("'", "\\'")}'`;

function optionsOf(fields: Record<string, string | undefined | false>): string {
  const given = Object.entries(fields).filter(([, code]) => code);
  return given.length > 0 ? `{ ${given.map(([key, code]) => `${key}: ${code}`).join(', ')} }` : '';
}

const callOf = (name: string, ...given: (string | undefined)[]): string =>
  `await ${name}(${given.filter(Boolean).join(', ')});`;
const pointOf = (x?: string, y?: string): string | undefined => x && y && optionsOf({ x, y });
const outputOf = (name: string): string => `test.info().outputPath(${name})`;
const textShown = (text: string): string => `expect(page.getByText(${text}).filter({ visible: true }))`;
const leaving = (line: string): string[] => ['await writesDone();', line];
const reads = ({ control = "page.locator('body')" }: Code): string[] => [
  '// Tabwarden reads the page here.',
  `await expect(${control}).toBeAttached();`,
];

const ACTIONS: Record<string, (code: Code, input: Fields) => string | string[]> = {
  navigate: ({ url }) => leaving(callOf('page.goto', url)),
  go_back: () => leaving(callOf('page.goBack')),
  go_forward: () => leaving(callOf('page.goForward')),
  reload: () => leaving(callOf('page.reload')),
  ...{
    snapshot: reads,
    read: reads,
    find: reads,
    extract: reads,
    console: reads,
    network: reads,
    inspect: reads,
  },
  click({ control, x, y, button, modifiers, hold }, { double_click }) {
    const method = double_click ? 'dblclick' : 'click';
    const delay = hold && `${hold} * 1000`;
    return control
      ? callOf(`${control}.${method}`, optionsOf({ position: pointOf(x, y), button, modifiers, delay }))
      : callOf(`page.mouse.${method}`, x, y, optionsOf({ button, delay }));
  },
  hover: ({ control, x, y }) =>
    control
      ? callOf(`${control}.hover`, optionsOf({ position: pointOf(x, y) }))
      : callOf('page.mouse.move', x, y),
  fill: ({ control, text }) => callOf('fill', control, text),
  type: ({ control, text }, { clear, submit }) => [
    `field = ${control};`,
    clear ? callOf('field.clear') : callOf('field.press', "'ControlOrMeta+End'"),
    callOf('field.pressSequentially', text),
    ...(submit ? [callOf('field.press', "'Enter'")] : []),
  ],
  select: ({ control, text, values }) => callOf('select', control, values ?? `[${text}]`),
  press_key: ({ control = 'page.keyboard', key }) => callOf(`${control}.press`, key),
  drag({ source, destination, x, y, from_x, from_y, path }) {
    if (path) throw invalid('A Playwright test has no drag along a path.');
    const points = { sourcePosition: pointOf(from_x, from_y), targetPosition: pointOf(x, y) };
    return callOf(`${source}.dragTo`, destination, optionsOf(points));
  },
  scroll: ({ control, scroll_x, scroll_y = scroll_x ? '0' : '300' }) => [
    ...(control ? [callOf(`${control}.hover`)] : []),
    callOf('page.mouse.wheel', scroll_x ?? '0', scroll_y),
  ],
  handle_dialog({ prompt_text = 'dialog.defaultValue()', count = '1' }, { accept }) {
    return `answers = Array(${count}).fill((dialog) => dialog.${accept === false ? 'dismiss()' : `accept(${prompt_text})`});`;
  },
  upload_file: ({ control, paths }) =>
    control ? callOf('upload', control, paths) : callOf('(await chooser).setFiles', paths),
  download: ({ control, url }) => [
    "download = page.waitForEvent('download');",
    // A visit that gives a file counts as failed.
    control ? callOf(`${control}.click`) : `await page.goto(${url}).catch(() => {});`,
    callOf('(await download).saveAs', outputOf('(await download).suggestedFilename()')),
  ],
  wait_for({ text, text_gone, time, timeout = time ?? '30' }) {
    const limit = optionsOf({ timeout: `${timeout} * 1000` });
    if (!text && !text_gone) return callOf('page.waitForTimeout', `${time} * 1000`);
    return [
      ...(text ? [callOf(`${textShown(text)}.not.toHaveCount`, '0', limit)] : []),
      ...(text_gone ? [callOf(`${textShown(text_gone)}.toHaveCount`, '0', limit)] : []),
    ];
  },
  ask_operator: () => callOf('page.pause'),
  evaluate: ({ expression }) => callOf('page.evaluate', expression),
  screenshot: ({ control = 'page', filename = "'screenshot'", full_page }) =>
    callOf(
      `${control}.screenshot`,
      optionsOf({
        path: outputOf(/\.(png|jpe?g)'$/i.test(filename) ? filename : `${filename} + '.png'`),
        fullPage: full_page,
      }),
    ),
  pdf_save: ({ filename = "'page.pdf'" }) => callOf('page.pdf', optionsOf({ path: outputOf(filename) })),
  resize: ({ width, height }) => callOf('page.setViewportSize', optionsOf({ width, height })),
  tabs: (_, { tab_id }) => (tab_id ? [untilOpen(tab_id), `page = ${tabOf(tab_id)};`] : []),
  new_tab: ({ url }) => ['page = await context.newPage();', ...(url ? [callOf('page.goto', url)] : [])],
  close_tab: (_, { tab_id }) => [
    ...(tab_id ? [untilOpen(tab_id)] : []),
    ...leaving(callOf(`${tab_id ? tabOf(tab_id) : 'page'}.close`)),
    'if (page.isClosed()) page = context.pages().at(-1) ?? (await context.newPage());',
  ],
  close: () => [],
};

const tabOf = (id: unknown): string => `tabs[${Number(String(id).replace(/\D/g, '')) - 1}]`;
const untilOpen = (id: unknown): string => `await expect.poll(() => Boolean(${tabOf(id)})).toBe(true);`;

/** What a test sets up if its steps use that name. */
const LOCALS: Record<string, string[]> = {
  field: ['let field;'],
  download: ['let download;'],
  tabs: ['const tabs = [page];', "context.on('page', (opened) => tabs.push(opened));"],
  answers: [
    'let answers = [];',
    "context.on('dialog', (dialog) => (/alert|beforeunload/.test(dialog.type()) ? dialog.accept() : (answers.shift()?.(dialog) ?? dialog.dismiss())));",
  ],
  chooser: ['let chooser;'],
};

function expressionOf(value: unknown, key: string, secrets: Settings['secrets']): string {
  if (Array.isArray(value)) return `[${value.map((item) => expressionOf(item, key, secrets)).join(', ')}]`;
  if (isObject(value)) {
    const naming = Object.keys(NAMING).map((name) => [
      name,
      value[name] && expressionOf(value[name], name, secrets),
    ]);
    return `(await find(page, ${optionsOf(Object.fromEntries(naming))}))`;
  }
  if (typeof value !== 'string') return String(value);
  // A split at a pattern with two groups gives a text, a secret's name and a variable's name, in turn.
  const parts = value.split(SECRET_OR_VARIABLE).flatMap((part, at) => {
    if (!part) return [];
    if (at % 3 === 0) return quoted(part);
    if (at % 3 === 2) return `env(${quoted(`FLOW_${columnKey(part).replaceAll(' ', '_').toUpperCase()}`)})`;
    if (secrets[part]?.totp)
      throw invalid(`The secret ${part} is the seed of one-time codes, which the test cannot make.`);
    return `env(${quoted(secrets[part]?.env ?? part)})`;
  });
  const text = parts.join(' + ') || "''";
  return NUMBERS.test(key) ? `Number(${text})` : text;
}

/** The step as the tool would read it. One whose variables have no value yet may not pass, and is taken as it is. */
function parsed(step: Fields): { name: string; input: Fields } {
  const { name, fields } = lookUpAction(step);
  if (variablesIn(step).length > 0 && !step.unrecorded && !step.ref) return { name, input: fields };
  // No setting of a run holds for the test.
  return checkStep(step, {
    settings: { ...resolveSettings({}), consolePort: 0 },
    readOnly: false,
    denied: [],
  });
}

function linesOf(step: Fields, secrets: Settings['secrets']): string[] {
  const { name, input } = parsed(step);
  const write = ACTIONS[name];
  if (!write) throw invalid(`A Playwright test has no counterpart of ${name}.`);
  const control = input.target || input.role ? input : undefined;
  const given = Object.entries({ ...input, control }).filter(([, value]) => value !== undefined);
  return [
    write(Object.fromEntries(given.map(([key, value]) => [key, expressionOf(value, key, secrets)])), input),
  ].flat();
}

/** `secrets` are the operator's, whose variables the test reads. */
export function exportFlow(file: string, secrets: Settings['secrets'] = {}): string {
  const flow = loadFlow(file);
  const hidden = (text: string): string =>
    Object.entries(secrets).reduce(
      (rest, [name, { env }]) =>
        process.env[env] ? rest.replaceAll(process.env[env], `{{secret:${name}}}`) : rest,
      text,
    );
  const filled = (text: string): string =>
    hidden(text.replace(VARIABLE, (whole, name: string) => String(flow.vars.get(name.trim()) ?? whole)));
  const steps = [...flow.setup, ...flow.steps].map((step, at) => {
    try {
      return linesOf(mapStrings(step, filled), secrets);
    } catch (error) {
      throw stepRefusal(flow, `step ${at + 1}`, mapStrings(step, hidden), error);
    }
  });
  // The click before must be listened to, for an upload into the chooser that it opens.
  for (const [at, lines] of steps.entries())
    if (lines[0]?.startsWith('await (await chooser)'))
      steps[at - 1]?.unshift("chooser = page.waitForEvent('filechooser');");
  const lines = [...steps.flat(), 'await writesDone();'].slice(
    steps[0]?.[0] === 'await writesDone();' ? 1 : 0,
  );
  const code = lines.join('\n').replace(/'(\\.|[^'\\\n])*'/g, "''");
  const uses = (name: string, text: string): boolean => new RegExp(`(?<![.\\w])${name}\\b`).test(text);
  const locals = Object.entries(LOCALS).flatMap(([name, own]) => (uses(name, code) ? own : []));
  const body = [
    `test.setTimeout(${30 + 10 * steps.length}_000);`,
    'const writesDone = watchWrites(context);',
    ...locals,
    '',
    ...lines,
  ];
  const called = [...code.matchAll(/(?<![.\w])(\w+)\(/g)].map(([, name]) => name);
  const needed = new Set([...called, 'watchWrites', ...(called.includes('fill') ? ['select'] : [])]);
  return [
    "import { expect, test } from '@playwright/test';",
    `test(${quoted(parse(file).name)}, async ({ page, context }) => {\n${body.map((line) => line && `  ${line}`).join('\n')}\n});`,
    ...Object.entries(HELPERS).flatMap(([name, text]) => (needed.has(name) ? text : [])),
  ].join('\n\n');
}
