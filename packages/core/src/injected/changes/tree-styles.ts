/** What the style sheets and animations of one tree, the document or a shadow root, may change. */
import { selectorOf, sheetReader, sheetsOf, type Tree } from '../dom/style-sheets.ts';
import { addReach, noReach, type Reach } from './selectors.ts';

export type Trigger = 'entered' | 'besideChanged' | 'positioned' | 'emptied';

/** A sheet's reach, with one selector for each trigger. */
type SheetReach = Record<Trigger, string> & Pick<Reach, 'polled' | 'unbounded'>;

const reachOf = sheetReader((rules): SheetReach => {
  const reach = noReach();
  for (const rule of rules) {
    if (rule instanceof CSSStyleRule) addReach(selectorOf(rule), reach);
    else reach.unbounded ||= rule instanceof CSSContainerRule || rule instanceof CSSScopeRule;
  }
  const joined = (selectors: string[]): string => [...new Set(selectors)].join();
  const sheet = {
    entered: joined(reach.entered),
    besideChanged: joined(reach.besideChanged),
    positioned: joined(reach.positioned),
    emptied: joined(reach.emptied),
  };
  const polled = [...new Set(reach.polled)];
  const understood = [...Object.values(sheet), ...polled].every(isSelector);
  return understood ? { ...sheet, polled, unbounded: reach.unbounded } : UNBOUNDED;
});

const UNBOUNDED: SheetReach = {
  ...{ entered: '', besideChanged: '', positioned: '', emptied: '' },
  polled: [],
  unbounded: true,
};

function isSelector(text: string): boolean {
  try {
    return text === '' || !document.createDocumentFragment().querySelector(text);
  } catch {
    return false;
  }
}

export const isUnbounded = (tree: Tree): boolean => reachOf(tree).some((sheet) => sheet?.unbounded ?? true);

/** The elements that the trigger may restyle. Empty if there are none. */
export const selectorFor = (tree: Tree, trigger: Trigger): string =>
  reachOf(tree)
    .flatMap((sheet) => sheet?.[trigger] || [])
    .join();

/** Differs when a sheet has come, gone, loaded or been switched. */
export const sheetStateOf = (tree: Tree): unknown[] =>
  sheetsOf(tree).flatMap((sheet) => [sheet, sheet.disabled, sheet.media.mediaText]);

/** For each element that is animated or that a polled selector matches, how. */
export function restlessIn(tree: Tree): Map<Element, string> {
  const states = new Map<Element, string>();
  const note = (element: Element, state: string): unknown =>
    states.set(element, `${states.get(element) ?? ''}${state}\n`);
  for (const selector of reachOf(tree).flatMap((sheet) => sheet?.polled ?? []))
    for (const element of tree.querySelectorAll(selector)) note(element, selector);
  for (const { effect, playState, currentTime } of tree.getAnimations()) {
    const { target } = effect as KeyframeEffect;
    if (target) note(target, `${playState} ${currentTime} ${idOf(effect as KeyframeEffect)}`);
  }
  return states;
}

const effectIds = new WeakMap<AnimationEffect, number>();
let effects = 0;

function idOf(effect: AnimationEffect): number {
  if (!effectIds.has(effect)) effectIds.set(effect, ++effects);
  return effectIds.get(effect) as number;
}

/** Differs when anything in a shadow tree may have been restyled for one of the reasons above. */
export function styleStateOf(tree: ShadowRoot): unknown[] {
  return isUnbounded(tree) ? [{}] : [...sheetStateOf(tree), ...[...restlessIn(tree)].flat()];
}
