/** Writes the successful steps of sessions as flows. */
import { accessSync, constants, existsSync, renameSync, statSync, writeFileSync } from 'node:fs';
import { dirname, format, parse } from 'node:path';
import type { Settings } from '../config/settings.ts';
import type { Observer } from '../shared/events.ts';
import { cached, mapStrings } from '../shared/objects.ts';
import { causeOf, type Fields, TabwardenError } from '../shared/result.ts';
import { FLOW_VERSION, readFlow } from './format.ts';

type Redact = (text: string) => string;

interface Recording {
  file: string;
  steps: Fields[];
  /** A step whose write waits for approval. It counts once that is given. */
  held?: Fields | undefined;
}

function checkFolder(file: string): void {
  try {
    accessSync(dirname(file), constants.W_OK);
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
  } catch (error) {
    throw new TabwardenError('invalid_setting', `--record (record) cannot write ${file}: ${causeOf(error)}.`);
  }
}

/** An earlier file may have been edited by hand, so it is kept under another name. */
function begin(file: string, since: number): Recording {
  const { mtimeMs } = statSync(file, { throwIfNoEntry: false }) ?? {};
  if (mtimeMs === undefined) return { file, steps: [] };
  if (mtimeMs >= since) return { file, steps: readFlow(file).steps };
  let copy = 1;
  while (existsSync(`${file}.${copy}.bak`)) copy++;
  renameSync(file, `${file}.${copy}.bak`);
  return { file, steps: [] };
}

/** What must not be shown becomes a placeholder. */
function withoutSecrets({ action, ...fields }: Fields, redact: Redact, { secrets }: Settings): Fields {
  const hide = (text: string, typed: boolean): string =>
    text
      .split(/(\{\{[^{}]*\}\})/)
      .map((part, at) => (at % 2 && /^\{\{\s*(var|secret)\s*:/i.test(part) ? part : redact(part)))
      .join('')
      .replace(
        /\[redacted:([\w.-]+)\]/g,
        (_, name) => `{{${typed && Object.hasOwn(secrets, name) ? 'secret' : 'var'}:${name}}}`,
      );
  const typing = action === 'fill' || action === 'type';
  const entries = Object.entries(fields).map(([key, value]) => [
    key,
    key === 'role' ? value : mapStrings(value, (text) => hide(text, typing && key === 'text')),
  ]);
  return { action, ...Object.fromEntries(entries) };
}

/** One step a line. All or nothing. */
function save({ file, steps }: Recording): void {
  const lines = steps.map((step) => `    ${JSON.stringify(step, null, 1).replace(/\n\s*/g, ' ')}`);
  const text = `{\n  "version": ${FLOW_VERSION},\n  "steps": [\n${lines.join(',\n')}\n  ]\n}\n`;
  writeFileSync(`${file}.new`, text, { mode: 0o600 });
  renameSync(`${file}.new`, file);
}

/** The first session is written to `file`, and further ones beside it. A file that is newer than `since` is continued. */
export function recordTo(
  file: string,
  settings: Settings,
  redactIn: (session: number | undefined) => Redact,
  since: number = Number.POSITIVE_INFINITY,
): Observer {
  checkFolder(file);
  const recordings = new Map<number | undefined, Recording>();
  const { dir, name, ext } = parse(file);
  const nextFile = (): string =>
    recordings.size ? format({ dir, name: `${name}-${recordings.size + 1}`, ext }) : file;
  return (event) => {
    if (event.type !== 'step' || !event.replay) return;
    const { call, replay, error } = event;
    if (error && error !== 'approval_pending') return;
    const recording = cached(recordings, call.session, () => begin(nextFile(), since));
    if (error) {
      if (!replay.approval) recording.held = replay;
      return;
    }
    const step = replay.approval ? recording.held : replay;
    if (!step) return;
    if (replay.approval) recording.held = undefined;
    // A text may turn out to be a password only when it is typed again, so all steps are redacted each time.
    recording.steps = [...recording.steps, step].map((one) =>
      withoutSecrets(one, redactIn(call.session), settings),
    );
    save(recording);
  };
}
