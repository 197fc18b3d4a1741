/** Which elements are the options of a custom dropdown, and which of them a text names. */
import { clip, oneLine } from '../../shared/marks.ts';
import { nearest, testsFor } from '../../shared/names.ts';
import { cached } from '../../shared/objects.ts';
import { nameOf, seenText } from '../aria/names.ts';
import { isDisabled, listOptions } from '../aria/values.ts';
import { generatedText } from '../dom/style-sheets.ts';
import { childElements, closest, holdsText, isInside, parentOf } from '../dom/tree.ts';
import { notActionable, Refusal, resolve, type Target } from '../input/targets.ts';
import { lineFor } from '../refs/descriptions.ts';
import { appearedFor, drawnPartOf, keep, keptFor, namedBy } from './popup.ts';
import { OPTIONS, partsOf, sight, visibleTexts } from './sight.ts';

const ITEMS = 'li, tr, [role=row], a, button, label';
const MAX_LINES = 3;

const buildOf = (element: Element): string =>
  `${element.localName} ${element.classList[0]} ${getComputedStyle(element).font}`;

/** Whether a box is one option of several parts, and not several options. */
function isOneOption(box: Element): boolean {
  const parts = childElements(box).filter((part) => part.textContent.trim());
  if (parts.some((part) => part.matches('li, ul, ol') || part.querySelector('li'))) return false;
  if (box.matches(ITEMS) || holdsText(box) || parts.length === 1) return true;
  if (
    parts.length > MAX_LINES ||
    parts.some((part) => part.matches(ITEMS) || visibleTexts(part).length > MAX_LINES)
  )
    return false;
  const hasLike = childElements(parentOf(box) ?? box).some(
    (other) => other !== box && buildOf(other) === buildOf(box),
  );
  return (
    hasLike ||
    new Set(parts.map(buildOf)).size === parts.length ||
    parts.every((part) => part.localName === 'span')
  );
}

/** Without roles, an option is the item in which a text stands, with its highlighted parts and its further lines. */
export function itemsIn(popup: Element): Element[] {
  const known = new Map<Element, boolean>();
  const joins = (box: Element): boolean => cached(known, box, () => isOneOption(box));
  const itemOf = (text: Element): Element => {
    let item = text;
    closest(text, (at) => {
      const around = parentOf(at);
      // A wrapper adds no text, and may be wider than what takes the click.
      if (at.textContent.trim() !== item.textContent.trim()) item = at;
      return (
        at === popup ||
        !around ||
        !joins(around) ||
        (around === popup && !holdsText(around) && !around.matches(ITEMS))
      );
    });
    return item;
  };
  const texts = visibleTexts(popup).filter(
    (text) =>
      text.localName !== 'input' &&
      !text.closest('[aria-live]:not([aria-live=off]), [role=status], [role=alert]'),
  );
  return [...new Set(texts.map(itemOf))];
}

const statedIn = (popups: Element[], dropdown: Element): Element[] =>
  [...new Set(popups.flatMap((popup) => partsOf(popup)))]
    .filter((option) => option !== dropdown && option.matches(OPTIONS))
    .filter(sight());

/** The options in the dropdown or its popup. Unless it was `opened`, only a popup that is known to be its own counts. */
export function optionsOf(target: Target, opened: boolean, keeps = false): Element[] {
  const dropdown = resolve(target);
  const named = namedBy(dropdown);
  const stated = statedIn([dropdown, ...named], dropdown);
  if (stated.length > 0) return stated;
  const drawn = named.map(drawnPartOf).filter((list) => !isInside(dropdown, list));
  const plain = dropdown.ariaExpanded === 'true' ? [...new Set(drawn.flatMap(itemsIn))] : [];
  if (plain.length > 0) return plain;
  const popups = opened ? appearedFor(target) : dropdown.ariaExpanded === 'false' ? [] : keptFor(target);
  if (keeps) keep(target, popups);
  const withRoles = statedIn(popups, dropdown);
  return withRoles.length > 0 ? withRoles : popups.flatMap(itemsIn);
}

export function choiceOf(element: Element): Choice {
  const drawn = seenText(element);
  // A style may add a tick or a hint to the option that is pointed at.
  const hint = oneLine(generatedText(element, '::after')?.text ?? '');
  const own = hint && drawn.endsWith(hint) ? drawn.slice(0, -hint.length).trim() : drawn;
  const label = own || nameOf(element, 'option');
  const extra = element.querySelector('kbd, button') ?? undefined;
  const cell = element.querySelector(':scope > [role=gridcell]');
  return {
    element,
    label,
    value: element.getAttribute('data-value') ?? element.getAttribute('value') ?? '',
    names: [nameOf(element, 'option'), extra ? seenText(element, extra) : '', cell ? seenText(cell) : ''],
  };
}

export interface Choice {
  element: Element;
  label: string;
  value: string;
  /** What else it is called as a whole, such as its name for screen readers. */
  names?: string[];
}

const MAX_NEAREST = 5;

/** The options that `wanted` names: by their label, else another name, else their value, else, unless `exact`, by `*`. */
export function fitting(choices: Choice[], wanted: string, exact: boolean): Choice[] {
  const [same, alike, pattern] = testsFor(wanted);
  const tests: ((choice: Choice) => unknown)[] = [
    ({ label }) => same?.(label),
    ({ label }) => alike?.(label),
    ({ names = [] }) => names.some((name) => name && alike?.(name)),
    ({ value, element }) => value === wanted && (value !== '' || element.localName === 'option'),
    ({ label }) => !exact && pattern?.(label),
  ];
  return tests.map((test) => choices.filter(test)).find((found) => found.length > 0) ?? [];
}

/** The one option that `wanted` names. `name` is the dropdown's. */
export function choose(choices: Choice[], wanted: string, name: string): Choice {
  const found = fitting(choices, wanted, false);
  const [match, ...others] = found;
  const quoted = `"${clip(wanted, 80)}"`;
  if (!match) {
    const labels = choices.map(({ label }) => label);
    const near = nearest(labels, wanted, (label) => label).slice(0, MAX_NEAREST);
    const hint = near.length > 0 ? ` The nearest: ${listOptions(near.map((label) => `"${label}"`))}.` : '';
    const all =
      near.length > 0 && near.length === labels.length
        ? ''
        : ` Its options: ${listOptions(labels) || 'none'}.`;
    throw new Refusal('no_such_option', `${name} has no option ${quoted}.${hint}${all}`);
  }
  if (others.some(({ label, value }) => label !== match.label || value !== match.value || value === '')) {
    const spelled = found.map(({ element, label, value }) => {
      if (value && value !== label) return `${label} (value ${value})`;
      return found.filter((other) => other.label === label).length > 1 ? lineFor(element) : label;
    });
    throw new Refusal(
      'no_such_option',
      `${quoted} is ambiguous in ${name}. Choose one of: ${listOptions(spelled)}.`,
    );
  }
  if (isDisabled(match.element)) throw notActionable(`The option ${quoted} of ${name} is disabled.`);
  return match;
}
