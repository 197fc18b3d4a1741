import type { Settings } from '../config/settings.ts';
import type { Scope } from '../dispatch/execute.ts';
import { Cursors } from '../session/cursors.ts';
import type { CallQueue } from '../shared/call-queue.ts';
import { type Observers, redacted } from '../shared/events.ts';
import { Refs } from '../snapshot/refs.ts';

/** Where an engine keeps them. A property, so that it survives a caller's copy of the engine. */
export const OBSERVERS: unique symbol = Symbol('observers');

/** The scope of calls that belong to no session: goals, and calls that could not be given one. */
export function engineScope(
  engine: { settings: Settings; redact(text: string): string },
  queue: CallQueue,
): Scope {
  const { settings, redact } = engine;
  const observers: Observers | undefined = Reflect.get(engine, OBSERVERS);
  return {
    ...{ settings, redact, queue, readOnly: false, refs: new Refs(), cursors: new Cursors(true) },
    during: (_, work) => work(),
    learnCookies: async () => {},
    emit: (event) => observers?.emit(redacted(event, redact)),
  };
}
