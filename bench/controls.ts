/** Sets the controls of Playwright's accessibility snapshot beside the refs of a Tabwarden snapshot. */
import { diffArrays } from 'diff';

const CONTROL_ROLES = new Set([
  ...[
    'link',
    'button',
    'textbox',
    'searchbox',
    'combobox',
    'listbox',
    'option',
    'checkbox',
    'radio',
    'switch',
  ],
  ...['slider', 'spinbutton', 'tab', 'menuitem', 'menuitemcheckbox', 'menuitemradio', 'treeitem'],
]);

/** `[e1] role: name` to the end of its line or cell, or the end of `[name](e1)`. */
const REF = /\[(e\d+)\] ([a-z]+):(?=(.*))|\]\((e\d+)\)(?=( \([^)]*\))?)/g;

export interface AriaNode {
  role: string;
  name?: string;
  box?: { x: number; y: number; width: number; height: number };
  children?: (AriaNode | string)[];
}

interface Control {
  role: string;
  name: string;
}

/** A name may hold brackets, so the notation cannot be parsed back; but a known name can be recognised. */
interface Shown {
  role: string;
  isNamed(name: string): boolean;
  excerpt: string;
}

interface Match {
  control: Control;
  /** The ref that stands for it, if any does. */
  shown?: Shown;
  same: boolean;
}

const squeezed = (text: string): string => text.replace(/\s+/g, ' ').trim();

/** In reading order, the controls that have an area that can be scrolled to. */
export function visibleControls(nodes: (AriaNode | string)[]): Control[] {
  return nodes.flatMap((node) => {
    if (typeof node === 'string') return [];
    const { role, name = '', box, children = [] } = node;
    const visible = box && box.width > 0 && box.height > 0 && box.x + box.width > 0 && box.y + box.height > 0;
    const own = visible && CONTROL_ROLES.has(role) ? [{ role, name: squeezed(name) }] : [];
    return [...own, ...visibleControls(children)];
  });
}

export function shownControls(snapshot: string): Shown[] {
  const byRef = new Map<string, Shown>();
  for (const line of snapshot.split('\n')) {
    for (const match of line.matchAll(REF)) {
      const [notation, ownRef, role, rest = '', inlineRef, states = ''] = match;
      const ref = (ownRef ?? inlineRef) as string;
      if (byRef.has(ref)) continue;
      const before = line.slice(0, match.index);
      byRef.set(ref, role ? ownLine(role, rest, notation) : inlineLink(before, states, notation));
    }
  }
  return [...byRef.values()];
}

/** A name that Tabwarden marks as inferred says that the control has none. */
const isInferred = (states: string): boolean => /^[^|]*?\([^)]*\binferred\b/.test(states);

function ownLine(role: string, rest: string, notation: string): Shown {
  const isNamed = (name: string): boolean => {
    if (isInferred(rest)) return name === '';
    const head = name && ` ${name}`;
    return rest.startsWith(head) && /^( ?$| = "| \(| \|| \[)/.test(rest.slice(head.length));
  };
  return { role, isNamed, excerpt: notation + rest.slice(0, 120) };
}

function inlineLink(before: string, states: string, notation: string): Shown {
  const isNamed = (name: string): boolean => (isInferred(states) ? name === '' : before.endsWith(`[${name}`));
  return { role: 'link', isNamed, excerpt: before.slice(-120) + notation + states };
}

/**
 * Lines the two lists up by role and name. A control that is left over takes a left-over ref that is the same
 * but out of order, or else one between the same neighbours that shares its role or its name.
 */
export function matchControls(controls: Control[], refs: Shown[]): Match[] {
  const isSame = (control: Control, shown: Shown): boolean =>
    control.role === shown.role && shown.isNamed(control.name);
  const changes = diffArrays<Control | Shown>(controls, refs, {
    comparator: (control, shown) => isSame(control as Control, shown as Shown),
  });
  const matches: Match[] = [];
  const leftOver = new Map<Match, number>();
  const spare = new Map<Shown, number>();
  let gap = 0;
  for (const { added, removed, value } of changes) {
    if (!added && !removed) gap++;
    for (const item of value) {
      if (added) spare.set(item as Shown, gap);
      else {
        const control = controls[matches.length] as Control;
        const match = removed ? { control, same: false } : { control, shown: item as Shown, same: true };
        matches.push(match);
        if (removed) leftOver.set(match, gap);
      }
    }
  }

  const pair = (fits: (control: Control, shown: Shown, sameGap: boolean) => boolean): void => {
    for (const [match, place] of leftOver) {
      const [shown] = [...spare].find(([other, at]) => fits(match.control, other, at === place)) ?? [];
      if (!shown) continue;
      Object.assign(match, { shown, same: isSame(match.control, shown) });
      spare.delete(shown);
      leftOver.delete(match);
    }
  };
  // Nameless controls are too alike to be told apart once they are out of order.
  pair((control, shown) => control.name !== '' && isSame(control, shown));
  pair((control, shown, sameGap) => sameGap && (control.role === shown.role || shown.isNamed(control.name)));
  return matches;
}
