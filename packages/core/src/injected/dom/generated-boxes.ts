/** Where CSS draws the `::before` and `::after` of an element. No API measures them, so their styles must tell. */

export interface DrawnBox {
  box: DOMRect;
  style: CSSStyleDeclaration;
}

/** The corner from which an element's absolutely placed parts are measured. */
function originFor(element: Element): DOMPoint {
  const isFrame = (one: Element): boolean => {
    const { position, transform } = getComputedStyle(one);
    return position !== 'static' || transform !== 'none';
  };
  const frame = [element, (element as HTMLElement).offsetParent].find((one) => one && isFrame(one));
  if (!frame) return new DOMPoint(-scrollX, -scrollY);
  const { x, y } = frame.getBoundingClientRect();
  return new DOMPoint(x + frame.clientLeft - frame.scrollLeft, y + frame.clientTop - frame.scrollTop);
}

const pixelsIn = (length = '', whole = 0): number =>
  (Number.parseFloat(length) || 0) * (length.endsWith('%') ? whole / 100 : 1);

/** Those that are placed absolutely, in the pixels of the window. The others lie in the element's own box. */
export function generatedBoxes(element: Element): DrawnBox[] {
  return ['::before', '::after'].flatMap((side) => {
    const style = getComputedStyle(element, side);
    if (style.content === 'none' || style.position !== 'absolute') return [];
    const [width, height] = [pixelsIn(style.width), pixelsIn(style.height)];
    const [across, down] = style.translate.split(' ');
    const { x, y } = originFor(element);
    const { e, f } = new DOMMatrix(style.transform);
    const left = x + pixelsIn(style.left) + pixelsIn(style.marginLeft) + pixelsIn(across, width) + e;
    const top = y + pixelsIn(style.top) + pixelsIn(style.marginTop) + pixelsIn(down, height) + f;
    return { box: new DOMRect(left, top, width, height), style };
  });
}
