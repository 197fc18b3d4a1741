/** Writes the successful steps of sessions as flows. */
import { accessSync, constants, statSync } from 'node:fs';
import { dirname, format, parse } from 'node:path';
import { isDeepStrictEqual } from 'node:util';
import type { Settings } from '../config/settings.ts';
import type { Secrets } from '../session/secrets.ts';
import type { Observer } from '../shared/events.ts';
import { cached, mapStrings } from '../shared/objects.ts';
import { causeOf, type Fields, TabwardenError } from '../shared/result.ts';
import { FlowFile } from './flow-file.ts';

type Redact = (text: string) => string;

interface Recording {
  flow: FlowFile;
  /** The steps whose writes wait, by approval. Such a step counts once its write has been approved and accepted. */
  held: Map<string, Fields>;
  /** That of the secrets with which its steps were redacted. */
  revision?: number;
}

function checkFolder(file: string): void {
  try {
    accessSync(dirname(file), constants.W_OK);
    if (statSync(file, { throwIfNoEntry: false })?.isDirectory()) throw new Error('it is a folder');
  } catch (error) {
    throw new TabwardenError('invalid_setting', `--record (record) cannot write ${file}: ${causeOf(error)}.`);
  }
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

/** The first session is written to `file`, and further ones beside it. A file that is newer than `since` is continued. */
export function recordTo(
  file: string,
  settings: Settings,
  secretsIn: (session: number | undefined) => Secrets,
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
    const begin = (): Recording => ({ flow: new FlowFile(nextFile(), since), held: new Map() });
    const recording = cached(recordings, call.session, begin);
    const { flow, held } = recording;
    const step = replay.approval ? held.get(String(replay.approval)) : replay;
    if (!step) return;
    if (error) {
      if (event.approval) held.set(event.approval, step);
      return;
    }
    for (const [id, other] of held) if (other === step) held.delete(id);
    const { redactor, revision } = secretsIn(call.session);
    const hide = (one: Fields): Fields => withoutSecrets(one, redactor.redact, settings);
    // A text may turn out to be a password only when it is typed again.
    if (recording.revision !== revision) {
      const earlier = flow.steps.map(hide);
      if (!isDeepStrictEqual(earlier, flow.steps)) flow.replace(earlier);
      recording.revision = revision;
    }
    flow.add(hide(step));
  };
}
