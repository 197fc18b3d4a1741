import type { Policy } from '@tabwarden/policy';
import type { z } from 'zod';
import type { Element } from '../browser/tab/pointer.ts';
import type { Tab } from '../browser/tab/tab.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import type { SessionLogins } from '../logins/session-logins.ts';
import type { Approval } from '../session/approval.ts';
import type { Control } from '../session/control.ts';
import type { Files } from '../session/files.ts';
import type { Mocks } from '../session/mocks.ts';
import type { OwnWrites } from '../session/own-writes.ts';
import type { Receivers } from '../session/receivers.ts';
import type { Secrets } from '../session/secrets.ts';
import type { Memory } from '../session/state.ts';
import type { RequestSupervisor } from '../session/supervisor.ts';
import type { Fields } from '../shared/result.ts';
import type { Refs } from '../snapshot/refs.ts';
import type { Some } from './output.ts';

/**
 * What the pipeline does around an action.
 * - `reads`: nothing. Input that it chooses itself must go through `searching`, so that it cannot write.
 * - `interacts`: settles, and reports what changed.
 * - `navigates`: settles, and shows the page.
 * - `manages`: nothing, and no browser is started for it.
 */
type Effect = 'reads' | 'interacts' | 'navigates' | 'manages';

/** As much of a session as actions use. One that `manages` gets no more. */
export interface SessionContext {
  settings: Settings;
  signal: AbortSignal;
  /** Also refuses the visits that the caller's binding rules out. */
  policy: Policy;
  /** It runs a flow, so nobody is there to try again. */
  unattended: boolean;
  memory: Memory;
  refs: Pick<Refs, 'show' | 'refOf' | 'handOn'>;
  files: Pick<Files, 'write' | 'saved' | 'uploadable'>;
  secrets: Pick<Secrets, 'redact' | 'learn' | 'expand' | 'awaitFreshCodes' | 'notePassword' | 'typed'>;
  logins: Pick<SessionLogins, 'hosts'>;
  receivers: Receivers;
  mocks: Pick<Mocks, 'add' | 'clear' | 'patterns'>;
  writes: Pick<OwnWrites, 'all' | 'of' | 'adopt' | 'settled' | 'failureOf' | 'earlierFailure'>;
  supervisor: Pick<RequestSupervisor, 'approval' | 'holds'>;
  control: Pick<Control, 'hasConsole' | 'ask'>;
  /** Nothing if no browser is open. */
  activeUrl: string | undefined;
  /** Gives what the tabs reported as they closed. */
  closeBrowser(): Promise<Fields>;
}

export interface ActionContext extends SessionContext {
  /** When the caller stops waiting, in milliseconds since the epoch. */
  deadlineAt?: number | undefined;
  /** The characters that a picture may take in the result. */
  pictureRoom: number;
  tabs: Tabs;
  /** The tab that was active when the action began. */
  tab: Tab;
  element(ref: string): Element;
  /** Waits for what the input so far has set off. An action that calls it calls it after its last input. */
  settle(options?: { frame: boolean }): Promise<void>;
  /** Tries again while the page gives a reason that may pass, such as a cover that is fading. */
  retryUntilActionable<T>(attempt: () => Promise<T>): Promise<T>;
}

/** The fields of a result, as plain data. The pipeline redacts, caps and marks them. */
export type Outcome<Output extends z.ZodRawShape = z.ZodRawShape> = Some<Output> & {
  /** Makes the next part, for what is not text. */
  more?: (() => Promise<Outcome<Output>>) | undefined;
  /** What scrolling brought into view, for the report to show if nothing else changed. */
  inView?: string | undefined;
};

export type InputOf<Input extends z.ZodRawShape> = z.output<z.ZodObject<Input>>;

/** What the pipeline knows of an action, a batch or a goal before it runs. */
export interface Definition<
  Input extends z.ZodRawShape = z.ZodRawShape,
  Output extends z.ZodRawShape = z.ZodRawShape,
> {
  input: Input;
  /** The fields that an agent is told of, if a flow may use more. */
  listed?: z.ZodRawShape;
  /** The result's own fields, from those of output.ts. */
  output: Output;
  /** It is not offered under `--read-only`. */
  writes?: boolean;
  /** It is offered only with `--console-port`. */
  needsConsole?: boolean;
  /** It is offered only with `--dev`. */
  needsDev?: boolean;
  /** It does what this action does, so `--deny-action` removes both. */
  deniedWith?: string;
  /** It needs a `ref`, or a `target` in its place. */
  needsRef?: boolean;
  /** What is wrong with fields that are each right alone. It starts with a field's name. */
  check?(input: InputOf<Input>): string | false | undefined;
}

export interface Action<
  Input extends z.ZodRawShape = z.ZodRawShape,
  Output extends z.ZodRawShape = z.ZodRawShape,
> extends Definition<Input, Output> {
  summary: string;
  /** What the tool's description says of it beside its fields. Clients cut a long description, so most have none. */
  hint?: string;
  effect: Effect;
  /** For one that `navigates`: it does so in a tab of its own, and the active tab goes on undisturbed. */
  opensTab?: boolean;
  /** For one that `reads`: whether this input has it press controls, and whether the caller has chosen them. */
  presses?(input: InputOf<Input>): 'searching' | 'chosen' | undefined;
  /** It gives the page no input, so the requests that are sent meanwhile are the page's own. */
  passive?: boolean;
  /** Waits for the operator before the page is touched. The step goes on from where the approved one was held. */
  approval?(context: SessionContext, input: InputOf<Input>): Promise<Approval> | undefined;
  run(context: ActionContext, input: InputOf<Input>): Promise<Outcome<NoInfer<Output>>>;
}

export function defineAction<Input extends z.ZodRawShape, Output extends z.ZodRawShape>(
  action: Action<Input, Output>,
): Action<Input, Output> {
  return action;
}
