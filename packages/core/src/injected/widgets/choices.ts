/** Finding an option in a custom dropdown or a menu. */

import { fold } from '../../shared/fold.ts';
import { HIGHLIGHTED, LOADING_OPTION, SELECTED_OPTION_CLASS } from '../../shared/lexicon.ts';
import { SEEK_MS } from '../../shared/time-limits.ts';
import { nextFrame } from '../activity/activity.ts';
import { controlRole } from '../aria/roles.ts';
import { fieldValue, isDisabled, listOptions } from '../aria/values.ts';
import { paneOf } from '../dom/layout.ts';
import { isInside, parentOf } from '../dom/tree.ts';
import { takesText } from '../input/key-guard.ts';
import { called, notActionable, Refusal, resolve, survives, type Target } from '../input/targets.ts';
import { type Choice, choiceOf, choose, fitting, optionsOf } from './options.ts';
import { backdropOf, noteShown, targetOf } from './popup.ts';
import { isOffer, showsChip } from './tags.ts';

const MARKED =
  '[aria-selected], [aria-checked], [role=menuitemradio], [role=menuitemcheckbox], :has(input[type=checkbox])';
const BRANCH =
  '[role=menuitem]:is([aria-haspopup]:not([aria-haspopup=false], [aria-haspopup=dialog]), [aria-expanded])';

export interface FoundOption {
  option: Target;
  label: string;
  /** It is chosen already, and a click would undo that. */
  chosen: boolean;
  /** `command`: choosing it runs it. `marked`: it says whether it is chosen. */
  kind: 'command' | 'marked' | 'plain';
  /** It is in a list that is always open, where a plain click may drop the other choices. */
  standing: boolean;
  /** The labels of the other options. */
  others: string[];
  /** What was typed to find it. */
  typed?: string;
}

/** The options that each dropdown has shown since it was opened, by its record and their labels. */
const passed = new Map<number, Map<string, Choice>>();

/**
 * `hover`: it is an item of a menu, which may open when it is pointed at. `unsure`: it is a button that does not
 * say that it opens anything. `nested`: a path leads through it.
 */
export function stateOf(target: Target, nested: boolean): 'open' | 'closed' | 'hover' | 'unsure' {
  const dropdown = resolve(target);
  // A closed dropdown may show what it holds as options.
  const isOpen = optionsOf(target, false).some(
    (option) => dropdown.ariaExpanded !== 'false' || option.ariaSelected !== 'true',
  );
  const role = controlRole(dropdown) ?? 'button';
  const opens =
    nested || dropdown.matches('[aria-haspopup], [aria-expanded], [popovertarget], input[readonly]');
  const submits = (dropdown as HTMLButtonElement).type === 'submit' && (dropdown as HTMLButtonElement).form;
  if (!isOpen && !opens && (submits || !/^(combobox|listbox|button|textbox|searchbox)$/.test(role)))
    throw notActionable(`${called(target)} is not a dropdown. Use click or fill on it.`);
  noteShown(target);
  if (!nested) passed.clear();
  passed.set(target.record, new Map());
  if (isOpen) return 'open';
  if (nested || role === 'menuitem') return 'hover';
  return !opens && controlRole(dropdown) === 'button' ? 'unsure' : 'closed';
}

function isCommand(option: Element, dropdown: Element, labels: string[]): boolean {
  const picks = dropdown.matches('input, [role=combobox], [role=listbox], [aria-haspopup=listbox]');
  if (picks || option.matches(`${MARKED}, [role=option], [role=treeitem]`)) return false;
  const face = fold(fieldValue(dropdown));
  // A menu that shows one of its items on its face is a picker.
  if (labels.some((label) => fold(label) === face)) return false;
  const pressed = option.closest('[role=menuitem], a, button') !== null;
  return pressed || dropdown.matches('[aria-haspopup=menu], [aria-haspopup=true]');
}

/** An option without a role keeps its state on a box around its text. */
export function looksSelected(option: Element): boolean {
  const holders: Element[] = [];
  const text = option.textContent.trim();
  for (let at: Element | null = option; at?.textContent.trim() === text; at = parentOf(at)) holders.push(at);
  return holders.some(
    (at) => at.ariaSelected === 'true' || SELECTED_OPTION_CLASS.test(at.getAttribute('class') ?? ''),
  );
}

function described(target: Target, { element, label }: Choice, choices: Choice[]): FoundOption {
  const dropdown = resolve(target);
  const standing = controlRole(dropdown) === 'listbox' && isInside(element, dropdown);
  const several = element.closest('[aria-multiselectable=true]') !== null && !element.matches(HIGHLIGHTED);
  const ticked = element.matches('[aria-checked=true], :has(input[type=checkbox]:checked)');
  const labels = choices.map((choice) => choice.label);
  return {
    option: targetOf(element, 'The option'),
    label,
    chosen:
      ticked ||
      ((several || standing) && element.ariaSelected === 'true') ||
      (looksSelected(element) && showsChip(target, label)),
    kind: isCommand(element, dropdown, labels) ? 'command' : element.matches(MARKED) ? 'marked' : 'plain',
    standing,
    others: labels.filter((other) => fold(other) !== fold(label)),
  };
}

function drawnChoices(target: Target): Choice[] {
  const choices = optionsOf(target, true, true).map(choiceOf);
  for (const choice of choices) passed.get(target.record)?.set(choice.label, choice);
  return choices;
}

/** Among the options that are drawn now. Nothing if none has that very name. */
export function findOption(target: Target, wanted: string): FoundOption | undefined {
  const choices = drawnChoices(target);
  if (fitting(choices, wanted, true).length === 0) return undefined;
  return described(target, choose(choices, wanted, called(target)), choices);
}

export const fitsDrawn = (target: Target, wanted: string): boolean =>
  fitting(drawnChoices(target), wanted, false).length > 0;

/** Whether it has shown options since it was opened. */
export function hasOffered(target: Target, text: string): boolean {
  const all = [...(passed.get(target.record)?.values() ?? [])];
  return all.some((choice) => isOffer(choice, all.length, text));
}

/** Scrolls a list that draws only a part of its options until the wanted one is drawn. */
export async function seekOption(target: Target, wanted: string): Promise<FoundOption | undefined> {
  const [first] = optionsOf(target, true);
  const pane = first && paneOf(first, 'y', true);
  if (!pane || (isInside(resolve(target), pane) && pane !== resolve(target))) return undefined;
  const end = performance.now() + SEEK_MS;
  for (let top = 0, last = -1; performance.now() < end; ) {
    pane.scrollTo({ top, behavior: 'instant' });
    await nextFrame();
    await nextFrame();
    const found = findOption(target, wanted);
    if (found || pane.scrollTop === last) return found;
    last = pane.scrollTop;
    const drawn = optionsOf(target, true).at(-2)?.getBoundingClientRect().top ?? 0;
    top = last + Math.max(pane.clientHeight * 0.8, drawn - pane.getBoundingClientRect().top);
  }
  throw new Refusal(
    'no_such_option',
    `${called(target)} has more options than could be scrolled through, and "${wanted}" was not among the first ${passed.get(target.record)?.size}. Open it and scroll for the rest.`,
  );
}

/** The label of the one option, of all that were seen, that fits `wanted`. Throws if there is none. */
export function fittingLabel(target: Target, wanted: string): string {
  const [first] = optionsOf(target, true);
  const choices = [...(passed.get(target.record)?.values() ?? [])];
  const total = Number(first?.ariaSetSize);
  if ((total < 0 || choices.length < total) && fitting(choices, wanted, false).length === 0)
    throw new Refusal(
      'no_such_option',
      `${called(target)} draws only a part of its options, and "${wanted}" is not among them: ${listOptions(choices.map(({ label }) => label))}. Open it and scroll for the rest.`,
    );
  return choose(choices, wanted, called(target)).label;
}

/** The items that open further menus. */
export function branchesOf(target: Target): string[] {
  const branches = optionsOf(target, true).filter((option) => option.matches(BRANCH) && !isDisabled(option));
  return branches.map((branch) => choiceOf(branch).label);
}

/** `waiting`: the list says that its options are on their way. `few`: it may only say that it has none. */
export function fullnessOf(target: Target): 'waiting' | 'few' | 'full' {
  const options = optionsOf(target, true);
  if (options.length > 2) return 'full';
  const waits = options.some(({ textContent }) => LOADING_OPTION.test(textContent));
  return waits || resolve(target).ariaBusy === 'true' ? 'waiting' : 'few';
}

export const showsOptions = (target: Target): boolean => optionsOf(target, true).length > 0;

/** A list that only fades out needs no closing. */
export function staysOpen(target: Target): boolean {
  const dropdown = resolve(target);
  if (dropdown.matches('[role=menubar]')) return dropdown.querySelector('[aria-expanded=true]') !== null;
  return dropdown.ariaExpanded ? dropdown.ariaExpanded === 'true' : optionsOf(target, false).length > 0;
}

/** What closes the list when it is pressed. Nothing for a text field, whose list closes when it is left. */
export function closerOf(target: Target): Target | undefined {
  const [dropdown, backdrop] = [resolve(target), backdropOf(target)];
  if (backdrop) return targetOf(backdrop, 'The backdrop');
  const holdsList = optionsOf(target, true).some((option) => isInside(option, dropdown));
  return holdsList || (takesText(dropdown) && !dropdown.matches('[readonly]')) ? undefined : target;
}

export const saysOpen = (target: Target): boolean =>
  survives(target) && resolve(target).ariaExpanded === 'true';

export const isMenuBar = (target: Target): boolean => resolve(target).matches('[role=menubar]');
