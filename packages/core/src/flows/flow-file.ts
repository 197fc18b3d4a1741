/** A flow file: steps of the `browser` tool that name their elements. */
import { closeSync, existsSync, openSync, renameSync, statSync, writeSync } from 'node:fs';
import * as z from 'zod';
import { readJsonFile } from '../config/json-file.ts';
import { isObject } from '../shared/objects.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import { writeWhole } from '../system/whole-file.ts';

const FLOW_VERSION = 1;

export const flowSchema = z.strictObject({
  $schema: z.string().optional(),
  version: z.literal(FLOW_VERSION),
  description: z.string().optional(),
  /** The values of variables that a run does not give. */
  vars: z.record(z.string(), z.union([z.string(), z.number()])).optional(),
  /** They run once, before the steps of the first row. */
  setup: z.array(z.looseObject({})).optional(),
  steps: z.array(z.looseObject({})).min(1),
});

export function flowRefusal(file: string, problem: string): TabwardenError {
  return new TabwardenError('invalid_setting', `The flow ${file} ${problem}`);
}

export function readFlow(file: string): z.output<typeof flowSchema> {
  const content = readJsonFile(file, (problem) => flowRefusal(file, problem));
  if (isObject(content) && Number(content.version) > FLOW_VERSION)
    throw flowRefusal(
      file,
      `has version ${content.version}, and this Tabwarden reads ${FLOW_VERSION}. Upgrade it.`,
    );
  const { data, error } = flowSchema.safeParse(content);
  if (data) return data;
  const [{ path, message }] = error.issues as [z.core.$ZodIssue];
  throw flowRefusal(
    file,
    `must be {"version": 1, "steps": [...]}, with at least one step. At ${path.join('.') || 'its top'}: ${message}.`,
  );
}

const HEAD = `{\n  "version": ${FLOW_VERSION},\n  "steps": [\n`;
const TAIL = '\n  ]\n}\n';

const lineOf = (step: Fields): string => `    ${JSON.stringify(step, null, 1).replace(/\n\s*/g, ' ')}`;

/** Gives the name that the file has from now on. */
function backUp(path: string): string {
  let copy = 1;
  while (existsSync(`${path}.${copy}.bak`)) copy++;
  renameSync(path, `${path}.${copy}.bak`);
  return `${path}.${copy}.bak`;
}

/** Writes a flow in the place of another, and gives the name under which that is kept. */
export function rewriteFlow(
  path: string,
  { setup = [], steps, ...head }: z.output<typeof flowSchema>,
): string {
  const members = [
    ...Object.entries(head).map(([key, value]) => `  "${key}": ${JSON.stringify(value)}`),
    ...Object.entries({ setup, steps })
      .filter(([, list]) => list.length > 0)
      .map(([key, list]) => `  "${key}": [\n${list.map(lineOf).join(',\n')}\n  ]`),
  ];
  const backup = backUp(path);
  writeWhole(path, `{\n${members.join(',\n')}\n}\n`);
  return backup;
}

/** A flow that is being written, one step a line. It is a whole flow after each step. */
export class FlowFile {
  steps: Fields[] = [];
  /** Its size as we left it. */
  private bytes: number | undefined;

  /** A file that is newer than `since` is continued. An earlier one may have been edited, so it is kept under another name. */
  constructor(
    private readonly path: string,
    since: number,
  ) {
    const { mtimeMs } = statSync(path, { throwIfNoEntry: false }) ?? {};
    if (mtimeMs === undefined) return;
    if (mtimeMs >= since) this.steps = readFlow(path).steps;
    else backUp(path);
  }

  /** One write puts the step in the place of the closing brackets. */
  add(step: Fields): void {
    const { bytes } = this;
    this.steps.push(step);
    if (bytes === undefined || statSync(this.path, { throwIfNoEntry: false })?.size !== bytes) {
      this.replace(this.steps);
      return;
    }
    this.bytes = undefined;
    const descriptor = openSync(this.path, 'r+');
    try {
      const [text, at] = [`,\n${lineOf(step)}${TAIL}`, bytes - TAIL.length];
      writeSync(descriptor, text, at);
      this.bytes = at + Buffer.byteLength(text);
    } finally {
      closeSync(descriptor);
    }
  }

  /** All or nothing. */
  replace(steps: Fields[]): void {
    const text = HEAD + steps.map(lineOf).join(',\n') + TAIL;
    this.steps = steps;
    this.bytes = undefined;
    writeWhole(this.path, text);
    this.bytes = Buffer.byteLength(text);
  }
}
