import { MARK } from '../../shared/marks.ts';
import { bareName, unescaped } from '../../shared/names.ts';
import { AREA_ROLES } from '../aria/roles.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import type { Listed } from '../render/ref-collector.ts';
import { SnapshotRenderer } from '../render/snapshot.ts';

const MAX_TEXT = 3000;
const NAME = new RegExp(`^[^\\n]*?${MARK.close}\\] \\w+: (.*?)${MARK.nameEnd}`);

const squeezed = (text: string): string => bareName(text).replaceAll(' ', '');

/**
 * What a snapshot prints for a clickable row: its name, and each of its other texts. Nothing for another control, or
 * for a row that does not hold `wanted` at all.
 */
export function textsOfRow(
  { element, role, brief }: Listed,
  wanted: string,
): { name?: string | undefined; others: string[] } {
  if ((!brief && role !== 'row') || AREA_ROLES.has(role)) return { others: [] };
  const { textContent } = element;
  const parts = unescaped(wanted).replace(/…$/, '').split('*').map(squeezed);
  const all = textContent.length > MAX_TEXT * 4 ? '' : squeezed(textContent);
  if (!parts.every((part) => all.includes(part))) return { others: [] };
  const { text } = new SnapshotRenderer({ root: nodeIdOf(element) }, { budget: MAX_TEXT }).render();
  const lines = text.replace(/^\[.*?\] row: /, '').split(new RegExp(`[\\n${MARK.cell}]`));
  return { name: NAME.exec(text)?.[1], others: lines.filter((line) => line && !line.includes(MARK.open)) };
}
