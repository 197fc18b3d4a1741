/** Whether a toggle that states nothing in ARIA is on. It is a guess from its looks, so it is shown and never acted on. */
import { OFF_STATE, ON_STATE, SWITCH_CLASS, SWITCHED_CLASS } from '../../shared/lexicon.ts';
import { colourOf } from '../dom/colours.ts';
import { type DrawnBox, generatedBoxes } from '../dom/generated-boxes.ts';

type State = 'on' | 'off';

const MAX_PARTS = 5;
const MAX_WRAPPERS = 3;
const TRACK_HEIGHT = { least: 10, most: 48 };
const PICTURES = 'svg, img';

const stateOf = (isOn: boolean): State => (isOn ? 'on' : 'off');

/** What `measure` gives once the element's transitions have ended. A click does not wait for those of its target. */
function atRest<T>(element: Element, measure: () => T): T {
  const moving = element.getAnimations({ subtree: true }).filter((one) => one instanceof CSSTransition);
  const times = moving.map(({ currentTime }) => currentTime);
  for (const one of moving) one.currentTime = Number(one.effect?.getComputedTiming().endTime) - 1;
  const measured = measure();
  for (const [at, one] of moving.entries()) one.currentTime = times[at] ?? 0;
  return measured;
}

function isKnob({ box: { width, height }, style }: DrawnBox, track: DOMRect): boolean {
  const isRound = Number.parseFloat(style.borderTopLeftRadius) >= height / 4;
  const fits = height >= track.height / 2 && Math.abs(width - height) <= height / 4;
  return isRound && fits && colourOf(style.backgroundColor).alpha > 0;
}

/** By the end of its track at which the knob stands. */
function knobState(element: Element): State | undefined {
  const track = element.getBoundingClientRect();
  const { width, height } = track;
  if (height < TRACK_HEIGHT.least || height > TRACK_HEIGHT.most || width < height * 1.4 || width > height * 3)
    return undefined;
  const parts = [...element.querySelectorAll(':not(svg *)')];
  if (parts.length > MAX_PARTS || element.querySelector(`:scope > :is(${PICTURES})`)) return undefined;
  const knob = atRest(element, () =>
    [
      ...parts.map((part) => ({ box: part.getBoundingClientRect(), style: getComputedStyle(part) })),
      ...[element, ...parts].flatMap(generatedBoxes),
    ].find((drawn) => isKnob(drawn, track)),
  );
  const offset = knob ? knob.box.x + knob.box.width / 2 - (track.x + width / 2) : 0;
  return Math.abs(offset) < width / 10 ? undefined : stateOf(offset > 0 !== element.matches(':dir(rtl)'));
}

/** What its classes and data attributes say, such as `is-on` or `data-checked="false"`. */
function codedState(element: Element): State | undefined {
  const flag = element.getAttribute('data-checked') ?? element.getAttribute('data-on');
  if (flag !== null) return stateOf(flag !== 'false');
  const words = `${element.getAttribute('class')} ${element.getAttribute('data-state')}`;
  return ON_STATE.test(words) ? 'on' : OFF_STATE.test(words) ? 'off' : undefined;
}

/** The state of an element that is drawn as a switch, or is a bare box that is called one. */
export function switchState(element: Element): State | undefined {
  if (!(element instanceof HTMLElement) || element.textContent.trim() || element.querySelector('input'))
    return undefined;
  const classes = element.className;
  const isCalledOne = SWITCH_CLASS.test(classes) && !element.querySelector(PICTURES);
  return (
    knobState(element) ??
    (isCalledOne ? (codedState(element) ?? stateOf(SWITCHED_CLASS.test(classes))) : undefined)
  );
}

/** Also for a line whose words stand beside its switch. */
export function apparentState(element: Element): State | undefined {
  const own = switchState(element) ?? codedState(element);
  if (own || element.childElementCount > 3) return own;
  for (const end of new Set([element.lastElementChild, element.firstElementChild])) {
    let part = end;
    for (let level = 0; part && level < MAX_WRAPPERS; level++) {
      const state = switchState(part);
      if (state) return state;
      part = part.childElementCount === 1 ? part.firstElementChild : null;
    }
  }
  return undefined;
}
