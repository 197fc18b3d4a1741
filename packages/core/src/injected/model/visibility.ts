/** Whether an element can be seen, or could be opened. */
import { PANEL_CLASS } from '../../shared/lexicon.ts';
import { tracked } from '../dom/dependencies.ts';

/** `hidden`: nothing in it can be seen or used. `unseen`: its text cannot be seen, but its controls work. */
type Visibility = 'shown' | 'unseen' | 'hidden';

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
  return (
    style.transitionDuration !== '0s' && tracked(() => element.getBoundingClientRect().top >= innerHeight)
  );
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
  if (position === 'fixed' && tracked(() => isOffPage(element, true))) return 'hidden';
  if (position === 'absolute' && (tracked(() => isOffPage(element, false)) || clipsAway(style.clip))) {
    return 'unseen';
  }
  if (clips && element instanceof HTMLElement) {
    const size = tracked(() => Math.min(element.offsetWidth, element.offsetHeight, 2));
    if (size <= 1) return size === 0 && tag !== 'input' ? 'hidden' : 'unseen';
  }
  return style.contentVisibility === 'hidden' ? 'hidden' : 'shown';
}

const OPENER = 'button, summary, label, [aria-expanded], [role=button], [role=tab], [onclick]';
const REFERENCES = ['aria-controls', 'data-target', 'data-bs-target', 'data-tab', 'href'];

function referencedIds(): Set<string> {
  const openers = document.querySelectorAll(
    '[aria-controls], [data-target], [data-bs-target], [data-tab], a[href^="#"]',
  );
  const values = [...openers].flatMap((opener) => REFERENCES.map((name) => opener.getAttribute(name) ?? ''));
  return new Set(values.flatMap((value) => value.replace('#', '').split(' ')));
}

/** Tells what a person can bring into view, such as a tab's panel. Use one for a traversal: it remembers which ids the page's openers name. */
export class Folding {
  private targets: Set<string> | undefined;

  /** For an element that is out of sight now. */
  canBeOpened(element: Element, style: CSSStyleDeclaration): boolean {
    const animated = style.transitionDuration !== '0s' || style.animationName !== 'none';
    if (animated && style.opacity === '0' && style.display !== 'none') return true;
    if (element.matches('[role=tabpanel], [hidden=until-found]')) return true;
    if (PANEL_CLASS.test(element.getAttribute('class') ?? '')) return true;
    const before = element.previousElementSibling;
    if (before && (before.matches(OPENER) || before.querySelector('[aria-expanded]'))) return true;
    if (before && !before.matches('a') && getComputedStyle(before).cursor === 'pointer') return true;
    this.targets ??= referencedIds();
    return element.id !== '' && this.targets.has(element.id);
  }
}
