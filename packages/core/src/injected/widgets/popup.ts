/** A field's popup: what the field names, or what appeared because it was opened. Input goes nowhere else. */

import { isByPageTimer } from '../activity/activity.ts';
import { findModal } from '../aria/modal.ts';
import { popupsOf, referenced } from '../aria/names.ts';
import { controlRole, DIALOGS } from '../aria/roles.ts';
import { floats, hitInMiddleOf } from '../dom/layout.ts';
import { closest, focusedElement, isInside, isRendered, parentOf } from '../dom/tree.ts';
import { called, notActionable, resolve, type Target } from '../input/targets.ts';
import { lineFor } from '../refs/descriptions.ts';
import { recordFor } from '../refs/identity.ts';
import { monthsAmong } from './months.ts';
import { gapBetween, layerOf, OPTIONS, visibleTexts } from './sight.ts';

const NOTICES = '[role=status], [role=alert], [role=log]';
const TOUCHING = 40;
export const NEAR = 120;

/** How the page stood before a field was opened. */
interface Opening {
  shown: Set<Element>;
  /** What held a text that showed, or the field. */
  holders: Set<Element>;
  at: number;
  inDialog: boolean;
  /** The popup in which options or days were found. It stays the field's for as long as it shows. */
  kept: Element[];
}

const MAX_OPENINGS = 20;
const openings = new Map<number, Opening>();
/** What each part said when it was found. A list may reuse its elements for other options. */
const textsOfParts = new WeakMap<Element, string>();

/** A box that is fixed over a part of the window is a dialog or a drawer, whatever its role. */
function isInDialog(field: Element): boolean {
  const modal = findModal();
  const isPanel = (at: Element): boolean =>
    getComputedStyle(at).position === 'fixed' &&
    (at.clientWidth < innerWidth * 0.9 || at.clientHeight < innerHeight * 0.9);
  return (
    closest(
      parentOf(field),
      (at) => at === modal || at.matches(`${DIALOGS}, [aria-modal=true], [popover]`) || isPanel(at),
    ) !== undefined
  );
}

/** Notes what shows, to tell the popup by when it appears. */
export function noteShown(target: Target): void {
  const field = resolve(target);
  const kept = keptFor(target);
  const shown = new Set(visibleTexts().filter((text) => !kept.some((popup) => isInside(text, popup))));
  const holders = new Set<Element>();
  for (const element of [field, ...shown])
    for (let at: Element | null = element; at && !holders.has(at); at = parentOf(at)) holders.add(at);
  openings.delete(target.record);
  if (openings.size >= MAX_OPENINGS) openings.delete(openings.keys().next().value as number);
  openings.set(target.record, { shown, holders, at: performance.now(), inDialog: isInDialog(field), kept });
}

export const standsInDialog = (target: Target): boolean => openings.get(target.record)?.inDialog ?? true;

/** The texts that have come into view since the field was about to be opened, wherever they are. */
export function newTexts(target: Target): Element[] {
  const shown = openings.get(target.record)?.shown;
  return shown ? visibleTexts().filter((text) => !shown.has(text)) : [];
}

const shows = (popup: Element): boolean => popup.isConnected && visibleTexts(popup).length > 0;

export const keptFor = (target: Target): Element[] => openings.get(target.record)?.kept.filter(shows) ?? [];

/** Remembers the popup, which would not appear again if the field were opened while it shows. */
export function keep(target: Target, popups: Element[]): void {
  const opening = openings.get(target.record);
  if (opening && popups.length > 0) opening.kept = popups;
}

/** The popups that a field names, and the menu that follows its button. */
export function namedBy(field: Element): Element[] {
  const next = field.matches('[aria-haspopup], [aria-expanded]') ? field.nextElementSibling : null;
  return [
    ...popupsOf(field),
    ...referenced(field, 'popovertarget'),
    ...(next?.matches('[role=menu], [role=listbox], ul') ? [next] : []),
  ];
}

interface Appeared {
  root: Element;
  /** It has the roles of options, or the days of a month. */
  isStated: boolean;
  isLayer: boolean;
  several: boolean;
  gap: number;
}

function allAppeared(target: Target): Appeared[] {
  const opening = openings.get(target.record);
  if (!opening) return [];
  const { shown, holders } = opening;
  const field = resolve(target);
  const modal = findModal();
  const redrawn = new Set([...shown].filter((old) => !old.isConnected).map((old) => old.textContent));
  const rootOf = (text: Element): Element => {
    const top = closest(text, (at) => holders.has(parentOf(at) ?? at) || isInside(field, parentOf(at) ?? at));
    return layerOf(text, parentOf(top ?? text) ?? field) ?? top ?? text;
  };
  return [...Map.groupBy(newTexts(target), rootOf)].flatMap(([root, texts]) => {
    const covers = modal && !isInside(field, modal) && isInside(root, modal);
    const gap = covers ? 0 : Math.min(gapBetween(root, field), gapBetween(texts[0] as Element, field));
    const isStated = texts.some((text) => text.matches(OPTIONS)) || monthsAmong(texts).length > 0;
    const isLayer = floats(root);
    const isList =
      texts.every((text) => text.closest('li')) || getComputedStyle(root).position === 'absolute';
    const cameAnyway =
      closest(root, (at) => !holders.has(at) && isByPageTimer(at, opening.at)) &&
      !(gap <= TOUCHING && (isLayer || isStated));
    const isOther =
      isInside(field, root) ||
      root.matches(`${NOTICES}, label`) ||
      (!isLayer && texts.every((text) => redrawn.has(text.textContent)));
    if (cameAnyway || isOther || !(isStated || isList || gap <= NEAR)) return [];
    return [{ root, isStated, isLayer, several: texts.length > 1, gap }];
  });
}

/** Of all that appeared, the one that is most like a popup. Options that have no box of their own are each a part. */
export function appearedFor(target: Target): Element[] {
  const kept = keptFor(target);
  const rank = ({ root, isStated, isLayer, several, gap }: Appeared): number =>
    [isStated, kept.includes(root), gap <= NEAR, isLayer, several].reduce(
      (sum, has) => sum * 2 + Number(has),
      0,
    ) -
    gap / (gap + 1);
  const all = allAppeared(target).sort((a, b) => rank(b) - rank(a));
  const [best] = all;
  const isPart = ({ root, isStated }: Appeared): boolean =>
    root === best?.root ||
    (isStated === best?.isStated &&
      parentOf(root) === parentOf(best.root) &&
      root.localName === best.root.localName &&
      (isStated || parentOf(root) !== document.body));
  return all.filter(isPart).map(({ root }) => root);
}

/** A calendar that the field opened before this action hangs at its edge while it has the focus. */
export function hangingAt(field: Element): Element[] {
  return monthsAmong(visibleTexts()).flatMap(([day]) => {
    const layer = layerOf(day as Element, field);
    return layer && isInside(focusedElement(), field) && gapBetween(layer, field) <= TOUCHING ? [layer] : [];
  });
}

/** The empty sheet that a popup has laid over its field, which closes it when it is pressed. */
export function backdropOf(target: Target): Element | undefined {
  const hit = hitInMiddleOf(resolve(target));
  const isSheet = hit && !hit.textContent.trim() && floats(hit) && hit.clientWidth >= innerWidth * 0.9;
  return isSheet && !openings.get(target.record)?.holders.has(hit) ? hit : undefined;
}

/** A list that has no size stands in for the box around it. */
export const drawnPartOf = (list: Element): Element =>
  isRendered(list) && Math.min(list.clientWidth, list.clientHeight) <= 1 ? (parentOf(list) ?? list) : list;

/** Refuses a part that is neither in the field nor in its popup. Returns the part's line, with a ref. */
export function admit(target: Target, part: Target): string {
  const [field, element] = [resolve(target), resolve(part)];
  if (element !== field && (textsOfParts.get(element) ?? element.textContent) !== element.textContent)
    throw notActionable(`${part.ref} of ${called(target)} changed before it was pressed. Try again.`);
  const isIn = (boxes: Element[]): boolean => boxes.some((box) => isInside(element, box));
  const named = namedBy(field)
    .map(drawnPartOf)
    .filter((popup) => !isInside(field, popup));
  if (
    isIn([field, ...named, ...keptFor(target)]) ||
    element === backdropOf(target) ||
    isIn(appearedFor(target))
  )
    return lineFor(element);
  throw notActionable(
    `${lineFor(element)} is no part of ${called(target)} or its popup, so it was not pressed.`,
  );
}

export function targetOf(element: Element, ref: string): Target {
  textsOfParts.set(element, element.textContent);
  return { record: recordFor(element, controlRole(element) ?? 'clickable').id, ref };
}
