/** The members of `Session` that hand out its insides. They stay for the programs that use them. */
// biome-ignore-all lint/suspicious/noExplicitAny: those programs keep compiling, and no inner type is promised
import * as z from 'zod';
import type { Action } from '../actions/action.ts';
import { internalTool } from '../dispatch/call-execution.ts';
import { execute } from '../dispatch/execute.ts';
import type { SessionState } from '../session/state.ts';
import type { CallOptions, Fields, Result } from '../shared/result.ts';

/** An action of the caller's own, for `run`. */
interface CustomAction {
  summary: string;
  input: any;
  returns?: string;
  effect: 'reads' | 'interacts' | 'navigates' | 'manages';
  writes?: true;
  check?(input: any): string | false | undefined;
  run(context: any, input: any): Promise<Fields>;
}

export interface DeprecatedMembers {
  /** @deprecated Pass refs to `call`. */
  readonly refs: any;
  /** @deprecated Pass a `cursor` to `call`. */
  readonly cursors: any;
  /** @deprecated Results give the paths of files. */
  readonly files: any;
  /** @deprecated Use `redact`. */
  readonly secrets: any;
  /** @deprecated Use the `press_key` action. */
  clipboard: string;
  /** @deprecated Use `call`. */
  run(action: CustomAction, input: Fields, options?: CallOptions): Promise<Result>;
  /** @deprecated Use `call`, which queues. */
  enqueue<T>(options: CallOptions, work: (signal: AbortSignal) => Promise<T>): Promise<T>;
  /** @deprecated Use the `tabs` action. */
  tabs(signal: AbortSignal): Promise<any>;
  /** @deprecated Pass a `signal` to `call`. */
  serve(signal: AbortSignal): void;
  /** @deprecated Every result has these notices. */
  afterCall(): Promise<{ notices: Fields; url: string }>;
  /** @deprecated Use the `close` action. */
  closeBrowser(): Promise<Fields>;
  /** @deprecated Every call does this. */
  learnCookies(): Promise<void>;
  /** @deprecated Write to your own log, through `redact`. */
  log(event: string, fields: Record<string, string>): void;
}

/** Its fields come back as it gave them, redacted. */
async function runCustom(
  state: SessionState,
  session: object,
  ...[custom, input, options]: Parameters<DeprecatedMembers['run']>
): Promise<Result> {
  const action: Action = {
    ...custom,
    writes: false,
    output: { custom: z.unknown() },
    run: async (context, parsed) => ({
      custom: await custom.run({ ...context, session, patiently: context.retryUntilActionable }, parsed),
    }),
  };
  const { custom: fields, ...result } = await execute(internalTool(action), state, input, options);
  return { ...result, ...(fields as Fields) } as Result;
}

export function withDeprecatedMembers<S extends object>(
  state: SessionState,
  session: S,
): S & DeprecatedMembers {
  const { refs, cursors, files, secrets } = state;
  const members: DeprecatedMembers = {
    ...{ refs, cursors, files, secrets },
    get clipboard() {
      return state.clipboard;
    },
    set clipboard(text) {
      state.clipboard = text;
    },
    run: (...given) => runCustom(state, session, ...given),
    enqueue: (options, work) =>
      state.queue.run(options, (signal) => state.during(signal, () => work(signal))),
    tabs: (signal) => state.tabs(signal),
    serve: (signal) => state.serve(signal),
    afterCall: () => state.afterCall(),
    closeBrowser: () => state.closeBrowser(),
    learnCookies: () => state.learnCookies(),
    log: (name, fields) => state.emit({ type: 'notice', session: state.id, name, fields }),
  };
  return Object.defineProperties(session, Object.getOwnPropertyDescriptors(members)) as S & DeprecatedMembers;
}
