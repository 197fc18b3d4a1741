/** How one control reads in a snapshot. */

import { clip } from '../../shared/marks.ts';
import { inferName } from '../aria/inference.ts';
import { nameOf, seenText } from '../aria/names.ts';
import { AREA_ROLES, controlRole, FIELD_ROLES } from '../aria/roles.ts';
import { shapeName } from '../aria/shapes.ts';
import { valueAndStates } from '../aria/values.ts';
import { markFor } from './identity.ts';

export interface Description {
  /** The name as shown: the real one, or one that we inferred. */
  label: string;
  /** Its value and states, with a leading space. */
  suffix?: string;
}

function differentText(element: Element, role: string, name: string): string {
  if (FIELD_ROLES.has(role) || AREA_ROLES.has(role)) return '';
  const named = element.hasAttribute('aria-label') || element.hasAttribute('aria-labelledby');
  if (!named && !(element.firstElementChild && element.querySelector('[aria-hidden], [aria-label]')))
    return '';
  const seen = seenText(element);
  return /[\p{L}\p{N}]/u.test(seen) && !name.toLowerCase().includes(seen.toLowerCase()) ? seen : '';
}

/** `contentFollows`: its text is shown after it, so its line need not. */
export function descriptionOf(
  element: Element,
  role: string,
  name: string,
  notes: string[] = [],
  contentFollows = false,
): Required<Description> {
  const seen = contentFollows ? '' : differentText(element, role, name);
  const inferred = name || seen ? '' : inferName(element, role);
  const shape = element instanceof SVGGeometryElement ? shapeName(element) : '';
  const all = [
    ...(shape && shape !== inferred ? [shape] : []),
    ...(seen ? [`shows ${JSON.stringify(seen)}`] : []),
    ...(inferred ? ['inferred'] : []),
    ...notes,
  ];
  const suffix = valueAndStates(element, role, all);
  return {
    label: name || inferred,
    suffix: inferred ? suffix.replace(` = ${JSON.stringify(inferred)}`, '') : suffix,
  };
}

export function controlLine(mark: string, role: string, { label, suffix = '' }: Description): string {
  return `[${mark}] ${role}:${label ? ` ${label}` : ''}${suffix}`;
}

/** A control's line with a ref of its own, for messages. */
export function lineFor(element: Element, looseRole = 'clickable'): string {
  const role = controlRole(element) ?? looseRole;
  const { label } = descriptionOf(element, role, nameOf(element, role));
  return controlLine(markFor(element, role), role, { label: clip(label, 80) });
}
