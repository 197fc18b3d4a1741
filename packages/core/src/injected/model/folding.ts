/** Tells content that a person can bring into view, such as a tab's panel, from content that nobody ever sees. */
import { PANEL_CLASS } from '../../shared/lexicon.ts';

const OPENER = 'button, summary, label, [aria-expanded], [role=button], [role=tab], [onclick]';
const REFERENCES = ['aria-controls', 'data-target', 'data-bs-target', 'data-tab', 'href'];

function referencedIds(): Set<string> {
  const openers = document.querySelectorAll(
    '[aria-controls], [data-target], [data-bs-target], [data-tab], a[href^="#"]',
  );
  const values = [...openers].flatMap((opener) => REFERENCES.map((name) => opener.getAttribute(name) ?? ''));
  return new Set(values.flatMap((value) => value.replace('#', '').split(' ')));
}

/** Use one for a traversal: it remembers which ids the page's openers name. */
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
