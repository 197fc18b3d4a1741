import { parentOf } from './tree.ts';

/** `folded` text is out of sight until a person opens it; no person ever sees `concealed` text. */
export type Visibility = 'shown' | 'folded' | 'concealed';

const PANEL_NAME = /collaps|accordion|tab-?(pane|content|body)|tabbed|panel|expand|spoiler|answer|slide/i;
const OPENER = 'button, summary, label, [aria-expanded], [role=button], [role=tab], [onclick]';
const REFERENCES = ['aria-controls', 'data-target', 'data-bs-target', 'data-tab', 'href'];
const SMALLEST_FONT = 4;

/** Judges the elements of one document. */
export function createVisibility(): (element: Element, style: CSSStyleDeclaration) => Visibility {
  let targets: Set<string> | undefined;
  backgrounds = new WeakMap();

  function canBeOpened(element: Element): boolean {
    if (element.matches('[role=tabpanel], [hidden=until-found]')) return true;
    if (PANEL_NAME.test(element.getAttribute('class') ?? '')) return true;
    const before = element.previousElementSibling;
    if (before && (before.matches(OPENER) || before.querySelector('[aria-expanded]'))) return true;
    if (before && !before.matches('a') && getComputedStyle(before).cursor === 'pointer') return true;
    targets ??= referencedIds();
    return element.id !== '' && targets.has(element.id);
  }

  return (element, style) => {
    if (style.display === 'none' || style.visibility === 'hidden') {
      return canBeOpened(element) ? 'folded' : 'concealed';
    }
    if (style.opacity === '0') {
      const fadesIn = style.transitionDuration !== '0s' || style.animationName !== 'none';
      return fadesIn || canBeOpened(element) ? 'folded' : 'concealed';
    }
    if (!isOutOfSight(element, style)) return 'shown';
    return canBeOpened(element) ? 'folded' : 'concealed';
  };
}

function referencedIds(): Set<string> {
  const openers = document.querySelectorAll(
    '[aria-controls], [data-target], [data-bs-target], [data-tab], a[href^="#"]',
  );
  const values = [...openers].flatMap((opener) => REFERENCES.map((name) => opener.getAttribute(name) ?? ''));
  return new Set(values.flatMap((value) => value.replace('#', '').split(' ')));
}

function isOutOfSight(element: Element, style: CSSStyleDeclaration): boolean {
  if (style.display === 'inline' || style.display === 'contents') return false;
  const clips = style.overflow === 'hidden';
  if (!clips && style.position !== 'absolute' && style.position !== 'fixed') return false;
  const box = element.getBoundingClientRect();
  if (clips && (box.width <= 1 || box.height <= 1)) return true;
  return box.bottom + scrollY < 0 || (box.right + scrollX < 0 && style.direction === 'ltr');
}

/** Whether the element's own text is too small, too far away or too like its background to be read. */
export function isIllegible(element: Element, style: CSSStyleDeclaration): boolean {
  if (Number.parseFloat(style.fontSize) < SMALLEST_FONT) return true;
  if (Number.parseFloat(style.textIndent) < -999) return true;
  const { color } = style;
  if (color.endsWith(', 0)') && color.startsWith('rgba')) return style.backgroundClip !== 'text';
  return color === backgroundOf(element) && !liesOnPicture(element);
}

let backgrounds = new WeakMap<Element, string>();

function backgroundOf(element: Element | null): string {
  if (!element)
    return getComputedStyle(document.documentElement).colorScheme === 'dark' ? '' : 'rgb(255, 255, 255)';
  let background = backgrounds.get(element);
  if (background === undefined) {
    const { backgroundColor, backgroundImage } = getComputedStyle(element);
    if (backgroundImage !== 'none') background = backgroundImage;
    else
      background = backgroundColor === 'rgba(0, 0, 0, 0)' ? backgroundOf(parentOf(element)) : backgroundColor;
    backgrounds.set(element, background);
  }
  return background;
}

function liesOnPicture(element: Element): boolean {
  const { x, y } = element.getBoundingClientRect();
  return [...document.querySelectorAll('img, video, canvas')].some((picture) => {
    const box = picture.getBoundingClientRect();
    return box.left <= x && x < box.right && box.top <= y && y < box.bottom;
  });
}
