/** A step that wants a host which the caller may not use: it is not done, the operator is asked, and `wait_for` does it. */
import type { Action, ActionContext } from '../actions/action.ts';
import { checkPoint, checkReceiver } from '../actions/receivers.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { Approval } from '../session/approval.ts';
import type { SessionState } from '../session/state.ts';
import { VisitRefused } from '../session/visits.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import type { Step } from './request.ts';

const deferred = new WeakMap<Approval, { step: Step<Action>; tab: Tab | undefined }>();

/** Throws if the step would give input to a frame that may not get any. Keys and the pointer are checked again as they go. */
export async function checkReceivers(
  context: ActionContext,
  { name, definition: { effect, passive } }: Step<Action>,
  input: Fields,
): Promise<void> {
  const { session, tab } = context;
  tab.checkPoint = (point) => checkPoint(context, point);
  const turnsPages = name === 'extract' && (input.pages !== undefined || input.next !== undefined);
  const gives = (effect === 'interacts' && !passive && !input.url) || turnsPages;
  const isRefused = name === 'evaluate' && !session.settings.allowEvaluate;
  if (!gives || isRefused || !session.hosts.boundTo) return;
  const refs = [input.ref, input.source_ref, input.target_ref].filter(Boolean);
  const frames = refs.map((ref) => context.element(String(ref)).frame);
  // A key or a point goes to a frame that only the action finds.
  if (frames.length === 0 && input.key === undefined && input.x === undefined) frames.push(tab.main);
  for (const frame of frames) await checkReceiver(context, frame);
}

/** Throws `error`, or in its place that the operator has been asked. Without `step`, whoever ran it must run it again. */
export async function askForHost(
  session: SessionState,
  error: unknown,
  step: Step<Action> | undefined,
): Promise<never> {
  if (!(error instanceof VisitRefused)) throw error;
  const { supervisor, openTabs } = session;
  const { url, code, message } = error;
  const request = { method: 'GET', url };
  const outgoing = { request, type: 'other', write: false, onEnd: () => () => {} } as const;
  const asked =
    (await supervisor.askForHost(outgoing, { error: code, message }, () => new AbortController().signal)) ??
    supervisor.holds.twinOf(request);
  if (!(asked instanceof Approval)) throw asked ? new VisitRefused(url, asked.error, asked.message) : error;
  asked.isUnsent = true;
  if (step) deferred.set(asked, { step, tab: openTabs?.current });
  throw asked.pending();
}

/** The step that waited for this approval, with its tab in front again. It is given only once. */
export async function takeDeferred(
  { openTabs: tabs }: SessionState,
  approval: Approval,
): Promise<Step<Action> | undefined> {
  const { step, tab } = deferred.get(approval) ?? {};
  deferred.delete(approval);
  if (!tab || tab === tabs?.current) return step;
  if (!tabs?.all().includes(tab)) {
    throw new TabwardenError(
      'unknown_tab',
      `The host was granted, but ${tab.id} has closed, so ${step?.name} was not done. Do it again.`,
    );
  }
  await tabs.activate(tab);
  return step;
}
