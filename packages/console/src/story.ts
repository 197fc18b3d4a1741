/** Reads audit records as a person wants them: each step with the requests that it sent, and what became of those. */
import type { AuditRecord } from '@tabwarden/core';

export type Of<Event> = Extract<AuditRecord, { event: Event }>;
type Step = NonNullable<Of<'call'>['steps']>[number];

export interface Outcome {
  text: string;
  tone: 'good' | 'bad' | 'waits';
}

/** A step, a change of hands, or a request that no recorded step sent. */
export interface Scene {
  record: AuditRecord;
  step?: Step;
  /** Nothing for a step that went well. */
  outcome?: Outcome | undefined;
  requests: { record: Of<'request'>; outcome: Outcome }[];
}

/** All that is recorded under one id. */
interface Trace {
  request?: Of<'request'>;
  takeover?: Of<'takeover'>;
  approval?: Of<'approval'>;
  response?: Of<'response'>;
}

const UNSURE = 'it may have taken effect';

function answerOf({ request, response }: Trace): Outcome {
  if (request?.url.startsWith('ws')) return { text: 'opened', tone: 'good' };
  if (!response) return { text: `no answer so far: ${UNSURE}`, tone: 'waits' };
  const { status, location, unsent } = response;
  if (status === null) return { text: unsent ? 'not sent' : `no answer: ${UNSURE}`, tone: 'bad' };
  const text = `answered ${status}${status >= 500 ? `: ${UNSURE}` : location ? ` to ${location}` : ''}`;
  return { text, tone: status < 400 ? 'good' : 'bad' };
}

function outcomeOf(trace: Trace): Outcome {
  const { request, takeover, approval } = trace;
  if (request?.decision === 'deny')
    return { text: request.error ? `denied (${request.error})` : 'denied', tone: 'bad' };
  if (!approval && request?.decision !== 'allow')
    return { text: takeover ? 'waiting' : 'held, not sent', tone: 'waits' };
  const decided = approval ? approval.decision + (approval.by ? ` by ${approval.by}` : '') : 'allowed';
  if (approval && approval.decision !== 'approved')
    return { text: takeover ? decided : `${decided}, not sent`, tone: 'bad' };
  if (takeover) return { text: 'done', tone: 'good' };
  if (approval?.granted) return { text: `${decided}, granting ${approval.granted}`, tone: 'good' };
  const { text, tone } = answerOf(trace);
  return { text: `${decided}, ${request?.mocked ? 'mocked and not sent, ' : ''}${text}`, tone };
}

/** What has become of each request and each call for help, by its id. */
export function outcomesOf(records: AuditRecord[]): Map<string, Outcome> {
  const traces = new Map<string, Trace>();
  for (const record of records)
    if ('id' in record && record.id)
      traces.set(record.id, { ...traces.get(record.id), [record.event]: record });
  return new Map([...traces].map(([id, trace]) => [id, outcomeOf(trace)]));
}

/** A line without a step's number goes by the step's action and target. */
function sceneOf({ step: number, action, target }: Of<'request'>, ofCall: Scene[]): Scene | undefined {
  const isAlike = ({ step }: Scene): boolean =>
    step?.action === action && step?.target?.name === target?.name;
  if (number === undefined) return ofCall.findLast(isAlike);
  return ofCall.find((scene) => (scene.step?.step ?? 1) === number && isAlike(scene));
}

function stepOutcome({ step, requests }: Scene): Outcome | undefined {
  if (!step || step.outcome === 'ok') return undefined;
  if (step.outcome !== 'approval_pending') return { text: step.outcome, tone: 'bad' };
  const held = requests.filter(({ record }) => record.decision === 'ask').map(({ outcome }) => outcome);
  const worst = held.find(({ text }) => text.endsWith(UNSURE)) ?? held.find(({ tone }) => tone !== 'good');
  return worst ?? held[0] ?? { text: 'had to wait', tone: 'waits' };
}

/** Oldest first. */
export function storyOf(records: AuditRecord[]): Scene[] {
  const outcomes = outcomesOf(records);
  const byCall = new Map<string, Scene[]>();
  const scenes = records.flatMap((record): Scene[] => {
    if (record.event === 'takeover')
      return [{ record, outcome: outcomes.get(record.id ?? ''), requests: [] }];
    if (record.event === 'request')
      return [{ record, requests: [{ record, outcome: outcomes.get(record.id) as Outcome }] }];
    // A console hears of each step as it ends, and of its call after them.
    if (record.event !== 'step' && (record.event !== 'call' || byCall.has(record.call))) return [];
    const steps = record.event === 'call' && record.steps?.length ? record.steps : [record];
    const added = steps.map((step) => ({ record, step, requests: [] }));
    byCall.set(record.call, [...(byCall.get(record.call) ?? []), ...added]);
    return added;
  });
  const story = scenes.filter(({ record, requests }) => {
    const sender =
      record.event === 'request' && record.action && sceneOf(record, byCall.get(record.call ?? '') ?? []);
    if (sender) sender.requests.push(...requests);
    return !sender;
  });
  return story.map((scene) => ({ ...scene, outcome: scene.outcome ?? stepOutcome(scene) }));
}
