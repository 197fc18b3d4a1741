/** What Node may call, as `frame.call(name, ...args)`. Goals and widgets have lists of their own. */

export { disownTimers, hasTimerDue, looksUnfinished, nextFrame, quiet } from './activity/activity.ts';
export { claimChanges } from './activity/origins.ts';
export { findAgain, likenessOf } from './data/chosen-pager.ts';
export {
  beginData,
  chooseData,
  endData,
  glanceAtData,
  moveData,
  readData,
  stateOfPager,
} from './data/extraction.ts';
export { withhold } from './dom/entries.ts';
export { nodeAt } from './dom/node-ids.ts';
export { boxOf, compressed, drawTags, pageBox, panesIn, placeControls } from './input/annotation.ts';
export { aimAtBoxes, focusBox, readBoxes, startBoxes } from './input/boxes.ts';
export { endClick, guardClick, prepareClick } from './input/click-guard.ts';
export { editsAround } from './input/edits.ts';
export { fateOfText, leaveField, tryLeaving } from './input/entered-text.ts';
export { examine, faintest, propertiesOf, tooWide } from './input/examination.ts';
export {
  commit,
  focusedField,
  prepareText,
  readBack,
  readDocument,
  setFormatted,
  writeDocument,
} from './input/fields.ts';
export { inspectField } from './input/inspection.ts';
export { insertHere, isAimed, paste, pasteHere, takeStroke } from './input/key-guard.ts';
export { closeDropdown, openDropdown, typedFields } from './input/person.ts';
export { frameGeometryAt as frameGeometry, locate, requireInside, throughFrame } from './input/pointer.ts';
export { bringIntoWindow, hitAt, noteView } from './input/points.ts';
export { inView, scrollBy } from './input/scrolling.ts';
export { roleAndName } from './input/targets.ts';
export {
  awaitsFiles,
  fileAddress,
  fileInputOf,
  hasFileInput,
  pasteFiles,
  saveOwnAddress,
  spareFileInput,
  spareFileSize,
  takesDrops,
  takesPastes,
  wasDropped,
  watchDrop,
} from './input/transfers.ts';
export { faultsOfAttempt, markedForms } from './input/validation.ts';
export { obstaclesAt } from './model/obstacles.ts';
export { takeSuspects } from './model/shadow-hosts.ts';
export { matchNaming } from './naming/matching.ts';
export { suggestNamings } from './naming/suggesting.ts';
export { addressesAt } from './refs/descriptions.ts';
export { isWorthKeeping, state, touchedParts } from './render/comparing.ts';
export { documentLine } from './render/embedded.ts';
export { markdown } from './render/markdown.ts';
export { outline } from './render/outline.ts';
export { headingsBeside } from './render/sections.ts';
export { snapshot } from './render/snapshot.ts';
export {
  about,
  begin,
  end,
  expectInput,
  focusedFrame,
  frameHasFocus,
  landmarks,
  ownAddress,
  ownDocument as document,
  rangeOf,
  start,
} from './views.ts';
export { holdSubmits } from './widgets/tags.ts';
