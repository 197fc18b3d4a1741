/** `hidden`: nothing in it can be seen or used. `unseen`: its text cannot be seen, but its controls work. */
export type Visibility = 'shown' | 'unseen' | 'hidden';

/** Whether it is a part of the running text around it. The parts of a formula are laid out as blocks. */
export const flows = (tag: string, display: string): boolean =>
  /^(inline|contents|ruby|math)/.test(display) || (display === 'block math' && tag !== 'math');

/** At this opacity or less, nothing can be read. */
export const FAINTEST = 0.05;

/** Content that fades in when it is scrolled to can be seen by scrolling. */
export function fadesIn(element: Element, style: CSSStyleDeclaration): boolean {
  // A transition that has left 0 is on its way too.
  const moves = style.animationName !== 'none' || style.opacity !== '0';
  if (moves && element.getAnimations().length > 0) return true;
  return style.transitionDuration !== '0s' && element.getBoundingClientRect().top >= innerHeight;
}

function isOffPage(element: Element, fixed: boolean): boolean {
  const { left, right, top, bottom, width, height } = element.getBoundingClientRect();
  if (width === 0 && height === 0) return false;
  if (fixed) return right <= 0 || bottom <= 0 || left >= innerWidth || top >= innerHeight;
  // The offsets, unlike the rectangle, do not move when a pane scrolls.
  const { offsetLeft, offsetTop } = element as HTMLElement;
  const leftOfPage = right + scrollX <= 0 && offsetLeft < 0 && document.dir !== 'rtl';
  return leftOfPage || (bottom + scrollY <= 0 && offsetTop < 0);
}

function clipsAway(clip: string): boolean {
  if (!clip.startsWith('rect')) return false;
  const [top = 0, right = 0, bottom = 0, left = 0] = clip.slice(5).split(',').map(Number.parseFloat);
  return right - left <= 1 || bottom - top <= 1;
}

/** A field that is hidden from eyes and from screen readers only stores what a widget beside it shows. */
export const isBackingField = (element: Element): boolean =>
  element.matches(
    'select[aria-hidden=true][tabindex="-1"], input[aria-hidden=true][tabindex="-1"]:not([type=file])',
  );

export function visibilityOf(
  element: Element,
  {
    tag,
    style,
    display,
    clips,
  }: { tag: string; style: CSSStyleDeclaration; display: string; clips: boolean },
): Visibility {
  if (display === 'none') return 'hidden';
  if (display === 'contents') return 'shown';
  const { opacity } = style;
  if (opacity !== '1' && Number.parseFloat(opacity) <= FAINTEST && !fadesIn(element, style)) {
    return style.pointerEvents === 'none' && tag !== 'input' ? 'hidden' : 'unseen';
  }
  if (display === 'inline' || tag === 'body' || tag === 'html') return 'shown';
  const { position } = style;
  if (position === 'fixed' && isOffPage(element, true)) return 'hidden';
  if (position === 'absolute' && (isOffPage(element, false) || clipsAway(style.clip))) {
    return 'unseen';
  }
  if (clips && element instanceof HTMLElement) {
    const size = Math.min(element.offsetWidth, element.offsetHeight, 2);
    if (size <= 1) return size === 0 && tag !== 'input' ? 'hidden' : 'unseen';
  }
  return style.contentVisibility === 'hidden' ? 'hidden' : 'shown';
}
