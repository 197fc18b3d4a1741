export {
  branchesOf,
  findOption,
  fullnessOf,
  isMenuBar,
  nearestLabel,
  saysOpen,
  seekOption,
  showsOptions,
  stateOf,
  staysOpen,
} from './choices.ts';
export { readChoice } from './chosen.ts';
export { aimAtDropdown, holdSubmits, isTagBox, prepareFilter, showsChip } from './filter.ts';
export { readNative, selectNative } from './native.ts';
