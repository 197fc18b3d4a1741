import { closeSync, existsSync, openSync, renameSync, statSync, writeFileSync, writeSync } from 'node:fs';
import type { Fields } from '../shared/result.ts';
import { FLOW_VERSION, readFlow } from './format.ts';

const HEAD = `{\n  "version": ${FLOW_VERSION},\n  "steps": [\n`;
const TAIL = '\n  ]\n}\n';

const lineOf = (step: Fields): string => `    ${JSON.stringify(step, null, 1).replace(/\n\s*/g, ' ')}`;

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
    if (mtimeMs >= since) {
      this.steps = readFlow(path).steps;
      return;
    }
    let copy = 1;
    while (existsSync(`${path}.${copy}.bak`)) copy++;
    renameSync(path, `${path}.${copy}.bak`);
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
    writeFileSync(`${this.path}.new`, text, { mode: 0o600 });
    renameSync(`${this.path}.new`, this.path);
    this.bytes = Buffer.byteLength(text);
  }
}
