import type { AuditTrail } from '../session/audit-trail.ts';
import { MAX_VALUE, shown } from '../session/shown-fields.ts';
import type { CallInfo, Observer } from '../shared/events.ts';
import { cached, mapStrings } from '../shared/objects.ts';
import { callName, newRequestId, type StepRecord, sessionName } from '../shared/oversight.ts';

interface Running {
  steps: StepRecord[];
  /** A goal has no session, but its steps have. */
  session: number | undefined;
}

/** Puts calls, and the visits that were refused before the browser saw them, into the audit trail. */
export function auditTo(
  trail: AuditTrail,
  redactorOf: (session: number | undefined) => (text: string) => string,
): Observer {
  const running = new Map<number, Running>();
  const stateOf = ({ id, session }: CallInfo): Running => cached(running, id, () => ({ steps: [], session }));
  const nameOf = (session: number | undefined): string | null => (session ? sessionName(session) : null);
  function safe({ action, outcome, ...fromPage }: StepRecord, session: number | undefined): StepRecord {
    return {
      action,
      ...mapStrings(fromPage, (text) => shown(text, redactorOf(session), MAX_VALUE)),
      outcome,
    };
  }

  return (event) => {
    if (!trail.wanted || event.type === 'notice') return;
    const info = event.type === 'refusal' ? event.askedBy : event.call;
    if (!info) return;
    const { id, tool, session, parent } = info;
    const call = callName(id);
    if (event.type === 'call') {
      stateOf(event.call);
      const goal = running.get(parent ?? 0);
      if (goal) goal.session = session;
    } else if (event.type === 'refusal') {
      const { error } = event;
      const request = {
        id: newRequestId(),
        call,
        method: 'GET',
        url: shown(event.url, String, MAX_VALUE),
        fields: [],
        write: false,
      };
      const reason = 'The policy does not allow this visit.';
      trail.record(nameOf(session), { event: 'request', ...request, decision: 'deny', error, reason });
    } else if (event.type === 'step') {
      const step = {
        step: event.step,
        action: event.action,
        target: event.target,
        url: event.url,
        outcome: event.error ?? 'ok',
      } as const;
      running.get(id)?.steps.push(step);
      if (trail.followed) trail.record(nameOf(session), { event: 'step', call, ...safe(step, session) });
    } else {
      const { result } = event;
      const state = stateOf(event.call);
      running.delete(id);
      // Only now are the cookies known that the call has brought.
      const steps = state.steps.map((step) => safe(step, session));
      const isBatch = steps.length > 1 || Array.isArray(result.results);
      const last = steps.at(-1);
      trail.record(nameOf(state.session), {
        ...{ event: 'call', call, parent: parent ? callName(parent) : undefined, tool },
        action: isBatch ? 'batch' : (last?.action ?? event.call.action ?? tool),
        target: isBatch ? undefined : last?.target,
        url: last?.url ?? (result.finalUrl as string | undefined),
        outcome: result.ok ? 'ok' : result.error,
        ...(isBatch && { steps }),
      });
    }
  };
}
