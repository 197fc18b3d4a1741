import { clip } from '../../shared/marks.ts';
import { labelOf, textOf } from '../aria/names.ts';
import { nodeIdOf } from '../dom/node-ids.ts';
import { parentOf, upFrom } from '../dom/tree.ts';
import { resolve, type Target } from '../input/targets.ts';
import { descriptionOf } from '../refs/descriptions.ts';
import { FIELDS } from '../refs/facts.ts';
import { contextOf, recordAt } from '../refs/identity.ts';
import { headingOf } from '../refs/looks.ts';
import type { Naming } from './matching.ts';
import { PageWords } from './page-words.ts';

const MAX_WORDS = 8;
const MAX_ANCESTORS = 3;
const MAX_WITHIN = 200;

/** The titles of the parts around an element, the nearest first. */
function titlesAround(element: Element): string[] {
  return upFrom(parentOf(element)).flatMap((at) => {
    const title = at.querySelector(':scope > legend, :scope > caption') ?? headingOf(at);
    return [labelOf(at), title ? textOf(title) : ''];
  });
}

/** Ways to name an element, the best first. Any of them may fit other elements too. */
export function suggestNamings(target: Target): Naming[] {
  const element = resolve(target);
  const record = recordAt(target.record);
  const { role, name, section = '' } = record;
  // In a target, the `*` of a required field could stand for another field's words.
  const label = descriptionOf(element, role, name).label.replace(/(?<=[^*\s])\s*\*$/, '');
  const named = { target: label || role, role };
  const { kind, look } = record.anchors[0] ?? {};
  const home = kind === 'row' || kind === 'box' ? look?.home.deref() : undefined;
  const pieces = home
    ? new PageWords({ root: nodeIdOf(home) }).pieces.map(({ text }) => text)
    : contextOf(record);
  const words = pieces.filter((text) => text !== name).slice(0, MAX_WORDS);
  // A number is more likely than a name to be another one next time.
  const byLetters = words.toSorted((a, b) => Number(/\p{L}/u.test(b)) - Number(/\p{L}/u.test(a)));
  const own = [...byLetters, words.slice(0, 2).join(' '), words.join(' ')];
  const isCard =
    role === 'button' && !home?.querySelector(FIELDS) && look?.facts.words.some(({ face }) => !face);
  const inRecord = kind === 'row' || kind === 'run' || (kind === 'box' && isCard);
  const titles = [...titlesAround(element), section];
  // The node of a diagram names its ports.
  const around = upFrom(parentOf(element), MAX_ANCESTORS).map((at) => textOf(at));
  const texts = [...(inRecord ? [...own, ...titles] : [...titles, ...own]), ...around];
  const usable = [...new Set(texts)].filter((text) => text && text === clip(text, MAX_WITHIN));
  const narrowed = usable.map((within) => ({ ...named, within }));
  // The only Delete button of today may be another record's tomorrow. A link's name says where it leads.
  return inRecord && role !== 'link' ? [...narrowed, named] : [named, ...narrowed];
}
