/** What a widget may ask about its field. Each of these takes the field first. */

export { inspectHeldToggle } from '../input/click-guard.ts';
export { focus } from '../input/fields.ts';
export { called } from '../input/targets.ts';
export { countArrows, findArrow, findDay, isFading, shownDate, shownMonths } from './calendar.ts';
export {
  branchesOf,
  closerOf,
  findOption,
  fitsDrawn,
  fittingLabel,
  fullnessOf,
  hasOffered,
  isMenuBar,
  saysOpen,
  seekOption,
  showsOptions,
  stateOf,
  staysOpen,
} from './choices.ts';
export { readChoice } from './chosen.ts';
export { readNative, selectNative } from './native.ts';
export { admit, noteShown, standsInDialog } from './popup.ts';
export { readRange } from './ranges.ts';
export { focusSegment, readSegments } from './segments.ts';
export { aimAtDropdown, findLine, natureOf, offersFor, prepareFilter, showsChip, tookTag } from './tags.ts';
