import { mapStrings } from './objects.ts';
import type { ActionTarget } from './oversight.ts';
import type { ErrorCode, Fields, Result } from './result.ts';

/** One call of a tool. */
export interface CallInfo {
  /** Unique in this process. */
  readonly id: number;
  /** Such as `browser` or `browse_for`. For a step that only goals take, a few words on what it does. */
  readonly tool: string;
  /** The `action` of its input, as it was written. */
  readonly action: string | undefined;
  /** The number of the session that it runs in. A goal has none, but its steps have. */
  readonly session: number | undefined;
  /** For a call that a goal makes, the goal's `id`. */
  readonly parent: number | undefined;
}

/** What an engine tells its observers, redacted. More types will be added, so pass over those that you do not know. */
export type EngineEvent =
  /** The call was accepted, and has left the queue. */
  | { type: 'call'; call: CallInfo }
  /** One action has ended: the call's only one, or a step of its batch. With an audit log or a console, it also says where. */
  | {
      type: 'step';
      call: CallInfo;
      action: string;
      error: ErrorCode | undefined;
      /** Its number in the call. */
      step?: number;
      target?: ActionTarget;
      url?: string;
      /** With the `record` setting, the step as a flow would repeat it. */
      replay?: Fields | undefined;
      /** With `replay`, the approval that the step now waits for. */
      approval?: string | undefined;
    }
  /** Every call has one, also a call that was never accepted. */
  | { type: 'result'; call: CallInfo; result: Result; ms: number }
  /** The policy refused a visit or a request. With `askedBy`, it was that call's own URL, and the browser was not asked for it. */
  | { type: 'refusal'; session: number | undefined; url: string; error: ErrorCode; askedBy?: CallInfo }
  /** Something that the operator should know, such as `browser_crashed`. */
  | { type: 'notice'; session: number | undefined; name: string; fields: object };

export type Observer = (event: EngineEvent) => void;

/** The other events hold only results, which are redacted already, and words of our own. */
export function redacted(event: EngineEvent, redact: (text: string) => string): EngineEvent {
  if (event.type === 'refusal') return { ...event, url: redact(event.url) };
  return event.type === 'notice' ? { ...event, fields: mapStrings(event.fields, redact) } : event;
}

/** The observers of one engine. */
export class Observers {
  private readonly all = new Set<Observer>();

  /** Returns the function that removes it. */
  add(observer: Observer): () => void {
    this.all.add(observer);
    return () => void this.all.delete(observer);
  }

  /** An observer that throws changes no result. */
  emit(event: EngineEvent): void {
    for (const observer of this.all) {
      try {
        observer(event);
      } catch (error) {
        process.emitWarning(error instanceof Error ? error : String(error));
      }
    }
  }
}
