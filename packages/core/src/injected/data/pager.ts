/** The controls beside a table or a list that lead to its other pages. */
import { fold } from '../../shared/fold.ts';
import { textOf } from '../aria/names.ts';
import { isDisabled } from '../aria/values.ts';
import { closest, follows, isInside, parentOf } from '../dom/tree.ts';
import type { Target } from '../input/targets.ts';
import type { RefRecord } from '../refs/identity.ts';
import type { Listed } from '../render/ref-collector.ts';
import { listControls } from '../render/snapshot.ts';
import { type Source, sourcesIn } from './sources.ts';

export interface Pager {
  next: Target | undefined;
  /** The list is not on its first page. */
  hasPrevious: boolean;
  /** Its words, which tell one page from another that has equal rows. */
  state: string;
  /** From words such as "1-50 of 238". */
  total: number | undefined;
}

const MAX_LEVELS = 8;
const ARROWS = /[\s›»>→⟩❯‹«<←⟨❮]+/g;
const NEXT =
  /^((go to |show )?(the )?next( \d+)?( page| results?| rows| items)?|older( posts| entries)?|(load|show|see|view) (\d+ )?more( \p{L}+)?|more( results)?|weiter|nachste( seite)?|(page )?suivante?|siguiente|successiva|proxim[ao]|volgende|далее|次へ|下一页)$/u;
const PREVIOUS =
  /^((go to )?(the )?prev(ious)?( \d+)?( page| results?)?|newer( posts| entries)?|zuruck|vorherige( seite)?|precedente?|anterior|前へ|上一页)$/u;
const RANGE = /\d\s*(?:[-–—]|to)\s*[\d,.]+\s+(?:of|von|sur|de|\/)\s+(\d[\d,.]*)/i;

const wordsOf = ({ label }: Listed): string =>
  fold(label)
    .replace(/^icon:/, '')
    .replace(ARROWS, ' ')
    .replace(/[.…]+$/, '')
    .trim();
const classesOf = ({ element }: Listed): string =>
  `${element.getAttribute('class')} ${element.closest('li')?.className}`;
const numberOf = ({ label }: Listed): number => Number(/^(?:(?:go to )?page )?(\d+)$/i.exec(label)?.[1]);

function leads(control: Listed, way: 'next' | 'prev'): boolean {
  const [words, arrow] =
    way === 'next'
      ? [NEXT, /^[›>→⟩❯]$|^icon:.*(chevron|arrow|angle|caret)?[-_]?right$/]
      : [PREVIOUS, /^[‹<←⟨❮]$|^icon:.*left$/];
  const wordless = !/\p{L}/u.test(control.name);
  const byClass = wordless && new RegExp(`(^|[\\s_-])${way}(ious)?($|\\s)`).test(classesOf(control));
  const byArrow = arrow.test(control.label) && !/double/.test(control.label);
  return control.element.matches(`[rel~=${way}]`) || words.test(wordsOf(control)) || byClass || byArrow;
}

const isOff = (control: Listed): boolean =>
  isDisabled(control.element) ||
  /(^|[\s_-])disabled($|\s)/.test(classesOf(control)) ||
  getComputedStyle(control.element).pointerEvents === 'none';

/** The "Next" of a form with steps sends that form, and is no pager. */
function sendsForm({ element }: Listed, others: Listed[]): boolean {
  const { type, form } = element as HTMLButtonElement;
  return (
    type === 'submit' &&
    form?.method === 'post' &&
    !others.some((other) => numberOf(other) > 0) &&
    !/page/i.test(parentOf(element)?.textContent ?? '')
  );
}

/** The number of the page that is shown, which may be plain text among the links to the others. */
function currentPage(numbered: Listed[]): number | undefined {
  const marked = numbered.find(
    (one) =>
      one.element.matches('[aria-current]:not([aria-current=false]), :disabled') ||
      /(^|[\s_-])(active|current|selected)($|\s)/.test(classesOf(one)),
  );
  if (marked || numbered.length === 0) return marked && numberOf(marked);
  const bar = closest(
    parentOf((numbered[0] as Listed).element),
    (at) => !at.matches('li') && isInside((numbered.at(-1) as Listed).element, at),
  ) as Element;
  const shown =
    (bar as HTMLElement).innerText.length < 200
      ? ((bar as HTMLElement).innerText.match(/\d+/g) ?? []).map(Number)
      : [];
  return shown.find(
    (page) =>
      !numbered.some((one) => numberOf(one) === page) &&
      numbered.some((one) => Math.abs(numberOf(one) - page) === 1),
  );
}

/** The words around a list, without its own. */
function wordsAround(top: Element, { root, kind }: Source): string {
  const rows =
    kind === 'grid' && top === root ? root.querySelector('tbody, [role=rowgroup]:last-of-type') : root;
  return top === rows ? '' : textOf(top, { seen: true, except: rows ?? root });
}

export function pagerOf(source: Source): Pager {
  const { root, items, size } = source;
  const rows = new Set(items().filter((row) => !row.closest('tfoot')));
  const controls = listControls().controls.filter(
    ({ element, covered, role }) =>
      !covered && /^(button|link|clickable)$/.test(role) && !closest(element, (at) => rows.has(at)),
  );
  const rivals = sourcesIn().filter(
    (other) =>
      other.size >= Math.max(4, size / 4) && !isInside(other.root, root) && !isInside(root, other.root),
  );
  let total: number | undefined;
  let top: Element | null = root;
  for (let level = 0; top && level < MAX_LEVELS; level++, top = parentOf(top)) {
    const around = top;
    // Where several lists share a part of the page, a pager belongs to the one that it follows.
    const isOurs = (element: Element): boolean =>
      isInside(element, root) ||
      !rivals.some(
        ({ root: other }) =>
          isInside(other, around) &&
          (isInside(element, other) ||
            !follows(element, root) ||
            (follows(other, root) && follows(element, other))),
      );
    const near = controls.filter(({ element }) => isInside(element, around) && isOurs(element));
    const numbered = near.filter(numberOf);
    const page = currentPage(numbered);
    const turning = near.filter((one) => leads(one, 'next') && !sendsForm(one, near));
    const onward =
      turning.length > 0 ? turning : near.filter(({ label }) => label === '»' && page === undefined);
    const back = near.filter((one) => leads(one, 'prev'));
    const first = onward[0] ?? back[0] ?? (page === undefined ? undefined : numbered[0]);
    const bar =
      first &&
      (closest(parentOf(first.element), (at) => /\d/.test(at.textContent) || at === around) as Element);
    const words = [
      bar && !isInside(root, bar) ? textOf(bar, { seen: true }) : '',
      rivals.some((other) => isInside(other.root, around)) ? '' : wordsAround(around, source),
    ].join(' ');
    total ??= Number(RANGE.exec(words)?.[1]?.replace(/\D/g, '')) || undefined;
    if (!first) continue;
    const next =
      onward.length > 0
        ? onward.findLast((one) => !isOff(one))
        : numbered.find((one) => numberOf(one) === (page ?? -1) + 1);
    return {
      next: next && { record: (next.record as RefRecord).id, ref: 'The control for the next page' },
      hasPrevious:
        page === undefined
          ? back.some((one) => !isOff(one)) && !/\bpage 1\b|(^|\D\s)1\s*([-–—]|to)\s*\d/i.test(words)
          : page > 1,
      state: `${location.href} ${page} ${bar && !isInside(root, bar) ? textOf(bar, { seen: true }) : words}`,
      total,
    };
  }
  return { next: undefined, hasPrevious: false, state: location.href, total };
}
