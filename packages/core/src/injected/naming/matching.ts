/** Finds the elements that a name, a role and a text around them stand for. */
import { fold } from '../../shared/fold.ts';
import { clip, oneLine } from '../../shared/marks.ts';
import { labelOf, nameOf, textOf } from '../aria/names.ts';
import { FIELD_ROLES, statedRole, TOGGLE_ROLES } from '../aria/roles.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import type { PageNode } from '../model/page-node.ts';
import { controlLine } from '../refs/controls.ts';
import { contextOf, identify, markOf, type RefRecord } from '../refs/identity.ts';
import type { Listed } from '../render/ref-collector.ts';
import { listControls } from '../render/snapshot.ts';
import { PageWords } from './page-words.ts';
import { controlsWith } from './scopes.ts';

/** An element as a person would name it. Unlike a ref, it holds across pages and sessions. */
export interface Naming {
  target: string;
  role?: string | undefined;
  within?: string | undefined;
}

export interface Match {
  record: number;
  /** Its line with a ref, for messages. */
  line: string;
  /** Lower is better. Only the best of all frames count. */
  rank: number;
}

export interface Matches {
  matches: Match[];
  /** The nearest controls, for the message when nothing matches. */
  near: string[];
  /** `inScope`: the frame lies in the part that has the text `within`. */
  frames: { nodeId: number; inScope: boolean }[];
}

const MAX_LISTED = 10;
const ALIKE = 0.5;
const RANK = { inexact: 1, counted: 2, partOfText: 4, noControl: 8, covered: 16 } as const;
const PART_ROLES: Record<string, string> = {
  table: 'table',
  fieldset: 'group',
  dialog: 'dialog',
  nav: 'navigation',
  form: 'form',
  ul: 'list',
  ol: 'list',
  img: 'img',
};
/** Roles that people and models use for one another. */
const SYNONYMS = [
  ['textbox', 'searchbox'],
  ['table', 'grid', 'treegrid'],
  ['dialog', 'alertdialog'],
  ['text', 'cell', 'gridcell'],
];

/** Without the marks around a label, as in "Email: *", "Save as…" or "icon:trash". */
const bare = (name: string): string => fold(name).replace(/^icon:|^["'*\s]+|["'*:.\s]+$/g, '');

function rankOf({ element, role, name, label }: Listed, target: string): number | undefined {
  if (label === oneLine(target)) return 0;
  const wanted = bare(target);
  // A control without a name goes by its role.
  if (!label && wanted === role) return RANK.counted;
  const isField = FIELD_ROLES.has(role) || TOGGLE_ROLES.has(role);
  const other = isField
    ? element.getAttribute('placeholder')
    : element.hasAttribute('aria-label') && textOf(element, { seen: true });
  if (wanted && bare(label) === wanted) return RANK.inexact;
  if (wanted && other && bare(other) === wanted) return RANK.counted;
  // A tab or a folder keeps its name while its counter moves.
  const counter = /^(link|tab|treeitem|menuitem)$/.test(role) ? / ?[([]?\d+\+?[)\]]?$/ : / ?\(\d+\)$/;
  return wanted && bare(name).replace(counter, '') === wanted ? RANK.counted : undefined;
}

const hasRole = (role: string, wanted: string | undefined): boolean =>
  !wanted || role === wanted || SYNONYMS.some((roles) => roles.includes(role) && roles.includes(wanted));

function asPart({ element, tag, headingLevel }: PageNode): Listed {
  const role = headingLevel ? 'heading' : (statedRole(element) ?? PART_ROLES[tag] ?? 'region');
  const title = headingLevel ? element : element.querySelector(':scope > caption, :scope > legend');
  const label = labelOf(element) || (title ? textOf(title) : '');
  return { element, role, name: label, label, covered: false };
}

function lineOf(record: RefRecord, label: string): string {
  const context = clip(contextOf(record).slice(0, 4).join(' ') || record.section || '', 60);
  return controlLine(markOf(record), record.role, {
    label: clip(label, 80),
    suffix: context && ` (in: ${context})`,
  });
}

function recordOf({ element, role }: Listed): RefRecord {
  return identify([{ element, role, name: nameOf(element, role) }], false)[0] as RefRecord;
}

const pairsOf = (name: string): Set<string> =>
  new Set(Array.from(name.slice(0, 100), (_, at) => ` ${name}`.slice(at, at + 2)));

/** The controls whose names share most pairs of letters with the target. If none is like it, the first of its role. */
function nearest(controls: Listed[], { target, role }: Naming): Listed[] {
  const wanted = pairsOf(bare(target));
  const scored = controls.map((control) => {
    const pairs = pairsOf(bare(control.label));
    const shared = [...pairs].filter((pair) => wanted.has(pair)).length;
    return { control, alike: (0.8 * shared) / (wanted.size || 1) + (0.2 * shared) / (pairs.size || 1) };
  });
  const close = scored.filter(({ alike }) => alike >= ALIKE).sort((a, b) => b.alike - a.alike);
  const listed =
    close.length > 0
      ? close.map(({ control }) => control)
      : controls.filter((one) => hasRole(one.role, role));
  return listed.slice(0, MAX_LISTED);
}

/** `anyPart`: without a role, a heading, a table or a plain text will do where no control has the name. */
export function matchNaming({ target, role, within }: Naming, anyPart: boolean): Matches {
  const { controls, frames } = listControls();
  const ranked = (all: Listed[], extra: number): [Listed, number][] =>
    all.flatMap((one) => {
      const rank = hasRole(one.role, role) ? rankOf(one, target) : undefined;
      return rank === undefined ? [] : [[one, rank + extra + (one.covered ? RANK.covered : 0)]];
    });
  let found = ranked(controls, 0);
  const seeksPart = found.length === 0 && (anyPart || role !== undefined);
  const words = within || seeksPart ? new PageWords() : undefined;
  if (words && seeksPart) {
    found = ranked(words.parts.map(asPart), RANK.noControl);
    const texts = found.length > 0 ? [] : words.find(target).filter(({ whole }) => whole);
    const asText = ({ element }: { element: Element }): Listed => ({
      element,
      role: 'text',
      name: target,
      label: oneLine(target),
      covered: false,
    });
    found.push(...ranked(texts.map(asText), RANK.noControl + RANK.counted));
  }
  const scope = new Map<Element, number>();
  if (words && within) {
    const elements = [...found.map(([{ element }]) => element), ...frames];
    for (const { element, whole } of words.find(within).sort((a, b) => Number(a.whole) - Number(b.whole)))
      for (const control of controlsWith(element, elements)) scope.set(control, whole ? 0 : RANK.partOfText);
  }
  const inScope = found.filter(([{ element }]) => !within || scope.has(element));
  // A clickable box that is named after the control inside it is no second control.
  const wraps = ({ element, role: kind }: Listed): boolean =>
    kind === 'clickable' &&
    inScope.some(([other]) => other.element !== element && element.contains(other.element));
  const fitting = inScope.filter(([one]) => !wraps(one));
  const near = fitting.length > 0 ? [] : nearest(controls, { target, role });
  return {
    matches: fitting.map(([one, rank]) => {
      const record = one.record ?? recordOf(one);
      return {
        record: record.id,
        line: lineOf(record, one.label),
        rank: rank + (scope.get(one.element) ?? 0),
      };
    }),
    near: near.map((one) => lineOf(one.record as RefRecord, one.label)),
    frames: frames.map((frame) => ({ nodeId: nodeIdOf(frame), inScope: scope.has(frame) })),
  };
}
