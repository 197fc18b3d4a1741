import { floats } from '../dom/layout.ts';
import { childElements, closest, elementAt, isInside, isRendered } from '../dom/tree.ts';
import { visibleControls } from './affordances.ts';

function fillsWindow(element: Element): boolean {
  if (getComputedStyle(element).position !== 'fixed') return false;
  const { width, height } = element.getBoundingClientRect();
  return width >= innerWidth * 0.9 && height >= innerHeight * 0.9;
}

function hasContent(element: Element): boolean {
  return (element as HTMLElement).innerText?.trim() !== '' || visibleControls(element).length > 0;
}

/** An application's frame also fills the window, but nothing lies under it. */
function coversSomething(layers: Element[]): boolean {
  const beside = (element: Element): boolean =>
    childElements(element).some((child) => {
      if (layers.includes(child)) return false;
      if (layers.some((layer) => isInside(layer, child))) return beside(child);
      return (
        isRendered(child) &&
        !floats(child) &&
        child.clientHeight + child.getClientRects().length > 0 &&
        hasContent(child)
      );
    });
  return beside(document.body);
}

/** The box that is shown on a backdrop: the last floating neighbour that can be clicked. */
function boxOn(backdrop: Element): Element | undefined {
  const neighbours = backdrop.parentElement ? childElements(backdrop.parentElement) : [];
  const centre = closest(elementAt(innerWidth / 2, innerHeight / 2), floats);
  return [centre ?? [], ...neighbours.slice(-20).reverse()].flat().find((box) => {
    if (box === backdrop || isInside(backdrop, box) || !floats(box) || !isRendered(box)) return false;
    const { x, y, width, height } = box.getBoundingClientRect();
    return isInside(elementAt(x + width / 2, y + Math.min(height / 2, 40)), box) && hasContent(box);
  });
}

/** The dialog, by its role or by its looks, that keeps the pointer from the rest of the page. */
export function findModal(): Element | undefined {
  if (!document.body) return undefined;
  const centre = elementAt(innerWidth / 2, innerHeight / 2);
  const stated = closest(centre, (element) => element.matches('dialog:modal, [aria-modal=true]'));
  if (stated) return stated;
  const edges = [elementAt(3, innerHeight / 2), elementAt(innerWidth - 20, innerHeight / 2), centre];
  const backdrop = edges.map((element) => closest(element, fillsWindow)).find(Boolean);
  if (!backdrop || backdrop === document.body) return undefined;
  const modal = hasContent(backdrop) ? backdrop : boxOn(backdrop);
  return modal && coversSomething([backdrop, modal]) ? modal : undefined;
}
