/** A program's own tools on the pipeline, for calls that belong to no session. */
import type { Definition } from '../actions/action.ts';
import { execute, type Scope, type Tool } from '../dispatch/execute.ts';
import { Cursors } from '../session/cursors.ts';
import type { CallQueue, Timing } from '../shared/call-queue.ts';
import type { Fields, Result } from '../shared/result.ts';
import { Refs } from '../snapshot/refs.ts';

interface OwnTool {
  name: string;
  /** The Zod schemas of its input's fields, and of its result's. */
  input: Record<string, object>;
  output: Record<string, object>;
  /** It does what this action does, so `--deny-action` refuses both. */
  deniedWith?: string;
  /** Comes first, with the input as it was given. Throws to refuse the call. */
  check?(given: unknown): void;
  /** How long the call may wait and run. Throws if it should not start. There is no input if it only follows a cursor. */
  admit?(input: Fields | undefined): Timing | undefined;
  /** `id` is the `parent` of the calls that it makes. `redact` hides the secrets of the sessions that it has used. */
  run(
    input: Fields,
    call: { id: number; signal: AbortSignal },
  ): Promise<{ outcome: Fields; redact?(text: string): string }>;
}

/** Makes a call, which never throws. The calls of one queue take turns, and share their cursors. */
export type ToolQueue = (tool: OwnTool, input: unknown, signal?: AbortSignal) => Promise<Result>;

export function engineScope(engine: Pick<Scope, 'settings' | 'redact' | 'emit'>, queue: CallQueue): Scope {
  return {
    ...engine,
    ...{ queue, readOnly: false, refs: new Refs(), cursors: new Cursors(true) },
    during: (_, work) => work(),
    learnSecrets: async () => {},
  };
}

export function toolQueueIn(scope: Scope): ToolQueue {
  return (own, input, signal) => {
    const definition = own as OwnTool & Definition;
    const tool: Tool<Definition, Scope> = {
      name: own.name,
      check: own.check,
      lookUp: (fields) => ({ name: own.name, definition, fields }),
      admit: ({ steps }) => own.admit?.(steps[0]?.input),
      run: async (_, { steps, info, signal }) => ({
        ...(await own.run(steps[0]?.input ?? {}, { id: info.id, signal })),
        output: definition.output,
      }),
    };
    return execute(tool, scope, input, { signal });
  };
}
