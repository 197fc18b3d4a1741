import type { Approval } from '../session/approval.ts';
import { MAX_VALUE, shown } from '../session/shown-fields.ts';
import { invalid, TabwardenError } from '../shared/result.ts';
import { until } from '../shared/waiting.ts';
import { defineAction, type SessionContext } from './action.ts';
import { words } from './fields.ts';

export const askOperator = defineAction({
  summary: 'Ask the person at the console to take over, for a second factor or a CAPTCHA',
  hint: 'for 2FA or a CAPTCHA',
  input: { text: words },
  output: {},
  effect: 'manages',
  needsConsole: true,
  async run({ control, secrets, activeUrl, settings }, { text }) {
    if (!control.hasConsole)
      throw new TabwardenError(
        'approval_denied',
        'No console is running, so there is nobody to ask. Tell the user.',
      );
    if (activeUrl === undefined)
      throw invalid('action: no page is open. Navigate to the one that the operator should help with.');
    await secrets.learn();
    const url = shown(activeUrl, secrets.redact, MAX_VALUE);
    throw control.ask(secrets.redact(text), url, settings.approvalTimeout).pending();
  },
});

/** Waits up to `seconds` for the decision, and then for the request's answer. Throws unless it was approved. */
export async function untilApproved(
  { supervisor, settings, signal }: SessionContext,
  id: string,
  seconds: number,
): Promise<Approval> {
  const approval = supervisor.approval(id);
  if (!approval) {
    const waiting = supervisor.holds.all.map((hold) => hold.approval.id).join(', ');
    throw invalid(
      `approval names nothing that this session has asked for. Waiting now: ${waiting || 'none'}.`,
    );
  }
  if (!(await until(() => approval.fate !== undefined, seconds * 1000, signal)))
    throw approval.pending('There is no decision yet. ');
  // A WebSocket has no answer to wait for.
  if (
    approval.fate === 'approved' &&
    /^http/.test(approval.request.url) &&
    approval.request.kind === 'request'
  )
    await until(() => approval.answer !== undefined, settings.elementTimeout * 1000, signal);
  const denial = approval.denial();
  if (denial) throw denial;
  return approval;
}
