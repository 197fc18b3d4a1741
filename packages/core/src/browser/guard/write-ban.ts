/** Keeps input that only searches from writing. */
import type { RequestRules } from '@tabwarden/policy';
import type { Checkpoint, Outgoing } from './screening.ts';

export interface WriteBan {
  /** Tells a write from a read. */
  rules: RequestRules;
  /** The tab may not go to another page either. */
  stays: boolean;
  /** Why the request is refused. Nothing if the input did not cause it. The request waits for the answer. */
  objection(outgoing: Outgoing): Promise<string | undefined>;
}

/** False if the ban refuses the request, which is then reported. */
export async function passesBan(checkpoint: Checkpoint, ban: WriteBan, outgoing: Outgoing): Promise<boolean> {
  const { request, type } = outgoing;
  const visit = type === 'visit';
  const { write } = await ban.rules.decide(request);
  const message = write || (visit && ban.stays) ? await ban.objection({ ...outgoing, write }) : undefined;
  if (message === undefined) return true;
  checkpoint.report({ url: request.url, error: 'read_only', message, visit }, { ...outgoing, write });
  return false;
}
