/** Finds the elements that a name, a role and a text around them stand for. */

import { clip, oneLine } from '../../shared/marks.ts';
import { bareName, nearest, testsFor } from '../../shared/names.ts';
import { tooltipOf } from '../aria/inference.ts';
import { labelOf, seenText, textOf } from '../aria/names.ts';
import { FIELD_ROLES, statedRole, TOGGLE_ROLES } from '../aria/roles.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import type { PageNode } from '../model/page-node.ts';
import { controlLine } from '../refs/descriptions.ts';
import { briefContextOf, markOf, type RefRecord, recordFor } from '../refs/identity.ts';
import type { Listed } from '../render/ref-collector.ts';
import { listControls } from '../render/snapshot.ts';
import { PageWords } from './page-words.ts';
import { textsOfRow } from './row-texts.ts';
import { controlsWith } from './scopes.ts';

/** An element as a person would name it. Unlike a ref, it holds across pages and sessions. */
export interface Naming {
  target?: string | undefined;
  role?: string | undefined;
  within?: string | undefined;
  /** Which of those that fit, counted from 1. */
  nth?: number | undefined;
}

export interface Match {
  record: number;
  /** Its line with a ref, for messages. */
  line: string;
  /** Lower is better. Only the best of all frames count. */
  rank: number;
}

interface Matches {
  matches: Match[];
  /** The nearest controls, for the message when nothing matches. */
  near: string[];
  /** `inScope`: the frame lies in the part that has the text `within`. */
  frames: { nodeId: number; inScope: boolean }[];
}

const MAX_LISTED = 10;
/** Added to the place of the first of `testsFor` that a name passes. */
const RANK = {
  otherRole: 0.25,
  otherName: 1.5,
  pattern: 2,
  textInRow: 4,
  noControl: 8,
  covered: 16,
} as const;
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

/** What else a result prints as a control's name, or what a person sees in its place. */
function otherNamesOf({ element, role, label }: Listed): string[] {
  const isField = FIELD_ROLES.has(role) || TOGGLE_ROLES.has(role);
  const seen = isField
    ? element.getAttribute('placeholder')
    : element.hasAttribute('aria-label') && seenText(element);
  const tooltip = isField || /\p{L}{2}/u.test(label) ? '' : tooltipOf(element);
  // A control without a name goes by its role.
  return [label.replace(/^icon:/, '') || role, seen || '', tooltip].filter(Boolean);
}

function rankerFor(target: string | undefined): (one: Listed) => number | undefined {
  if (target === undefined) return () => 0;
  const tests = testsFor(target);
  const bare = bareName(target.replace(/^(["'])(.+)\1$/, '$2'));
  const tierOf = (name: string): number => tests.findIndex((fits) => fits(name));
  const rankByName = (one: Listed): number | undefined => {
    const tier = tierOf(one.label);
    if (tier >= 0 && tier < RANK.pattern) return tier;
    if ([one.label, ...otherNamesOf(one)].some((name) => bareName(name) === bare)) return RANK.otherName;
    return tier >= 0 ? tier : undefined;
  };
  return (one) => {
    const { name, others } = textsOfRow(one, target);
    const ranks = [
      rankByName(one) ?? -1,
      name ? tierOf(name) : -1,
      ...others.map(tierOf).map((tier) => (tier < 0 ? tier : tier + RANK.textInRow)),
    ].filter((rank) => rank >= 0);
    return ranks.length > 0 ? Math.min(...ranks) : undefined;
  };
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
  const context = briefContextOf(record);
  return controlLine(markOf(record), record.role, {
    label: clip(label, 80),
    suffix: context && ` (in: ${context})`,
  });
}

const recordOfListed = ({ record, element, role }: Listed): RefRecord => record ?? recordFor(element, role);

const contextIn = (one: Listed): string => briefContextOf(recordOfListed(one));

/** What comes closest: those with the name, the likest row first, or else those with a like name, or the role. */
function nearestTo({ target, role, within }: Naming, named: Listed[], controls: Listed[]): Listed[] {
  if (named.length > 0) return [...new Set([...nearest(named, within ?? '', contextIn), ...named])];
  const alike = nearest(controls, target ?? '', ({ label }) => label);
  const inRecord = nearest(alike.slice(0, 500), within ?? '', contextIn);
  return alike.length > 0
    ? [...new Set([...inRecord, ...alike])]
    : controls.filter((one) => hasRole(one.role, role));
}

/** The elements in the record that has the text, or else the controls that a result printed with it after "in:". */
function inScopeOf(within: string, words: PageWords, named: Listed[], frames: Element[]): Set<Element> {
  const elements = [...named.map(({ element }) => element), ...frames];
  const texts = words.find(within);
  const printed =
    texts.length > 0 ? [] : named.filter((one) => one.record && contextIn(one) === oneLine(within));
  return new Set([
    ...texts.flatMap((text) => controlsWith(text, elements)),
    ...printed.map(({ element }) => element),
  ]);
}

/** `anyPart`: without a role, a heading, a table or a plain text will do where no control has the name. */
export function matchNaming(naming: Naming, anyPart: boolean): Matches {
  const { target, role, within } = naming;
  const { controls, frames } = listControls();
  const rankOf = rankerFor(target);
  const ranked = (all: Listed[], extra: number): [Listed, number][] =>
    all.flatMap((one) => {
      // A snapshot may write these as it writes a link.
      const asLink = role === 'link' && /^(clickable|button)$/.test(one.role) && target !== undefined;
      const rank = asLink || hasRole(one.role, role) ? rankOf(one) : undefined;
      const added = extra + (one.covered ? RANK.covered : 0) + (asLink ? RANK.otherRole : 0);
      return rank === undefined ? [] : [[one, rank + added]];
    });
  let found = ranked(controls, 0);
  const seeksPart = found.length === 0 && (anyPart || role !== undefined);
  const words = within || seeksPart ? new PageWords() : undefined;
  if (words && seeksPart) {
    found = ranked(words.parts.map(asPart), RANK.noControl);
    const texts = found.length > 0 || !target || !hasRole('text', role) ? [] : new Set(words.find(target));
    for (const element of texts) {
      const label = seenText(element);
      found.push([
        { element, role: 'text', name: label, label, covered: false },
        RANK.noControl + RANK.pattern,
      ]);
    }
  }
  const named = found.map(([one]) => one);
  const scope = words && within ? inScopeOf(within, words, named, frames) : undefined;
  const inScope = found.filter(([{ element }]) => scope?.has(element) ?? true);
  // A clickable box that is named after the control inside it is no second control.
  const wraps = ([{ element, role: kind }, rank]: [Listed, number]): boolean =>
    kind === 'clickable' &&
    inScope.some(
      ([other, its]) => other.element !== element && its <= rank + 1 && element.contains(other.element),
    );
  const fitting = inScope.filter((one) => !wraps(one));
  const near = fitting.length > 0 ? [] : nearestTo(naming, named, controls).slice(0, MAX_LISTED);
  return {
    matches: fitting.map(([one, rank]) => {
      const record = recordOfListed(one);
      return { record: record.id, line: lineOf(record, one.label), rank };
    }),
    near: near.map((one) => lineOf(recordOfListed(one), one.label)),
    frames: frames.map((frame) => ({ nodeId: nodeIdOf(frame), inScope: scope?.has(frame) ?? false })),
  };
}
