import { DATE_FORMAT } from '../../shared/lexicon.ts';
import { partOfField } from '../aria/parts.ts';
import { checkedState, isReadOnly } from '../aria/values.ts';
import { documentOf } from '../dom/editors.ts';
import { isPassword } from '../dom/passwords.ts';
import { isRendered } from '../dom/tree.ts';
import { type Boxes, inspectBoxes } from './boxes.ts';
import { type FieldKind, kindOf, textFieldOf } from './field-kinds.ts';
import { called, resolve, type Target } from './targets.ts';

const WHOLE_DATE = /^\d{1,4}([-./])\d\d?\1\d{1,4}$/;

/** `only`: it takes no text. `stated`: it takes text, and says that it has a popup. `button`: it is no input. */
type Calendar = 'only' | 'stated' | 'maybe' | 'button';

/** A button must say that it opens something, show a date, or have a grid waiting beside it. Its name does not count. */
function calendarOf(field: Element): Calendar | undefined {
  if (field.matches('input:is([type=text], :not([type]))'))
    return isReadOnly(field) ? 'only' : field.closest('[aria-haspopup]') ? 'stated' : 'maybe';
  const { type, form } = field as HTMLButtonElement;
  const saysSo = field.matches('[aria-haspopup=dialog], [aria-haspopup=grid], [popovertarget]');
  if (field.matches('input, select, textarea, a[href]') || (form && type !== 'button' && !saysSo))
    return undefined;
  const next = field.nextElementSibling;
  const hasGrid = next && !isRendered(next) && next.matches('[role=grid], :has([role=grid])');
  const isListless =
    field.matches('[aria-expanded], [aria-haspopup=true]') &&
    !field.matches('[aria-haspopup=listbox], [aria-haspopup=menu], [role=combobox]');
  const showsDate = field.matches('button, [role=button]') && WHOLE_DATE.test(field.textContent.trim());
  return saysSo || hasGrid || isListless || showsDate ? 'button' : undefined;
}

/** What an action must know of a field to choose how to write to it. */
export interface Field {
  kind: FieldKind;
  /** Its ref, role and name, for messages. */
  called: string;
  password: boolean;
  multiline: boolean;
  /** It may offer suggestions for what is typed. */
  suggests: boolean;
  /** It is a code editor whose API is in reach. */
  hasDocument: boolean;
  /** It draws only a part of its text, and we can get no more. */
  part: boolean;
  boxes: Boxes | undefined;
  /** Whether it may open a calendar. */
  calendar: Calendar | undefined;
  /** How its hint says to write a date, such as "DD.MM.YYYY". */
  dateFormat: string | undefined;
  checked: boolean | 'mixed';
  origin: string;
}

export function inspectField(target: Target): Field {
  const element = textFieldOf(resolve(target));
  return {
    kind: kindOf(element),
    called: called(target),
    password: isPassword(element),
    multiline: !(element instanceof HTMLInputElement),
    suggests: element.matches('[role=combobox], [type=search], [aria-autocomplete]'),
    hasDocument: documentOf(element) !== undefined,
    part: partOfField(element) !== undefined,
    boxes: inspectBoxes(element),
    calendar: calendarOf(element),
    dateFormat: DATE_FORMAT.exec(element.getAttribute('placeholder') ?? '')?.[0],
    checked: checkedState(element),
    origin: origin === 'null' ? 'about:blank' : origin,
  };
}
