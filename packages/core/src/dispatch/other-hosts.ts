/** A step that wants a host which the caller may not use: it is not done, the operator is asked, and `wait_for` does it. */
import type { Action, ActionContext } from '../actions/action.ts';
import type { Tab } from '../browser/tab/tab.ts';
import { Approval } from '../session/approval.ts';
import type { SessionState } from '../session/state.ts';
import { VisitRefused } from '../session/visits.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import type { Step } from './request.ts';

const SENT = ['text', 'key', 'values', 'paths', 'expression'];

const deferred = new WeakMap<Approval, { step: Step<Action>; tab: Tab | undefined }>();

/** Throws if the step would give input to a frame that may not get any. Keys and the pointer are checked again as they go. */
export async function checkReceivers(
  context: ActionContext,
  isBound: boolean,
  { name, definition: { effect, passive, presses } }: Step<Action>,
  input: Fields,
): Promise<void> {
  const { settings, receivers, tabs, tab } = context;
  tab.checkPoint = (point) => receivers.checkPoint(tabs, tab, point);
  const gives = (effect === 'interacts' && !passive && !input.url) || presses?.(input);
  const isRefused = name === 'evaluate' && !settings.allowEvaluate;
  if (!gives || isRefused || !isBound) return;
  const refs = [input.ref, input.source_ref, input.target_ref].filter(Boolean);
  const frames = refs.map((ref) => context.element(String(ref)).frame);
  // A key or a point goes to a frame that only the action finds.
  if (frames.length === 0 && input.key === undefined && input.x === undefined) frames.push(tab.main);
  for (const frame of frames) await receivers.check(tabs, frame);
}

/** Throws `error`, or in its place that the operator has been asked. Without `step`, whoever ran it must run it again. */
export async function askForHost(
  session: SessionState,
  error: unknown,
  step: Step<Action> | undefined,
): Promise<never> {
  if (!(error instanceof VisitRefused)) throw error;
  const { supervisor, browser } = session;
  const { url, code, message } = error;
  // The operator sees what the host would get.
  const given = Object.entries(step?.input ?? {}).filter(([key]) => SENT.includes(key));
  const body = given.length > 0 ? JSON.stringify(Object.fromEntries(given)) : undefined;
  const request = { method: 'GET', url, body, headers: { 'content-type': 'application/json' } };
  const outgoing = { request, type: 'other', write: false, onEnd: () => () => {} } as const;
  const asked =
    (await supervisor.askForHost(
      outgoing,
      { error: code, message },
      () => new AbortController().signal,
      session.hosts.whyAsked(url),
    )) ?? supervisor.holds.twinOf(request);
  if (!(asked instanceof Approval)) throw asked ? new VisitRefused(url, asked.error, asked.message) : error;
  asked.isUnsent = true;
  if (step) deferred.set(asked, { step, tab: browser.tabs?.current });
  throw asked.pending();
}

/** The step that waited for this approval, with its tab in front again. It is given only once. */
export async function takeDeferred(
  { browser: { tabs } }: SessionState,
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
