import { recordAt } from '../refs/identity.ts';
import type { Target } from './targets.ts';

/** What the caller was shown of an element, for the operator's record. */
export function roleAndName(target: Target): { role: string; name: string } {
  const { role, name } = recordAt(target.record);
  return { role, name };
}
