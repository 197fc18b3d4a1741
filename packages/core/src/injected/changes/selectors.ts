/**
 * A rule may restyle an element that has not changed itself, and is in none that has. This finds such elements
 * in a selector. Each is named by its tags, classes and attributes alone, so too many match and never too few.
 */

export interface Reach {
  /** They are restyled when the pointer or the focus enters or leaves them. */
  entered: string[];
  /** When a sibling changes. */
  besideChanged: string[];
  /** When a sibling comes or goes. */
  positioned: string[];
  /** When their content comes or goes. */
  emptied: string[];
  /** Nothing tells when these begin or cease to match, so they are looked up each time. */
  polled: string[];
  /** Any change may restyle anything. */
  unbounded: boolean;
}

export const noReach = (): Reach => ({
  entered: [],
  besideChanged: [],
  positioned: [],
  emptied: [],
  polled: [],
  unbounded: false,
});

const TOKEN =
  /\\[\da-f]{1,6} ?|\\.|\[(?:"(?:\\.|[^"\\])*"|\\.|[^\]])*\]|"(?:\\.|[^"\\])*"|::?[\w-]+\(?|\s*[>+~,]\s*|\s+|[\w-]+|./gis;
const SEPARATOR = /^\s*[>+~,]\s*$|^\s+$/;
const GROUPING = /^:(is|where|not|-webkit-any|host|host-context|:slotted)\($/;
/** What follows is about an element of another tree. */
const CROSSING = /^:(host|host-context|:slotted|:part)\(?$/;
const POSITION = /^:((first|last|only)-(child|of-type)|nth-[\w-]+\()$/;
/** These change only with a mutation, or with a state that is watched on the element itself. */
const WATCHED = new RegExp(
  `^:(${[
    'host|root|scope|link|(-webkit-)?any-link|visited|target|defined|lang\\(|dir\\(|modal|popover-open',
    'active|focus|focus-visible|checked|indeterminate|default|disabled|enabled|required|optional',
    'read-only|read-write|placeholder-shown|valid|invalid|in-range|out-of-range|(-webkit-)?autofill',
  ].join('|')})$`,
);

/** Where a parenthesis that opens at `from` closes. */
function closing(tokens: string[], from: number): number {
  let depth = 0;
  for (let at = from; at < tokens.length; at++) {
    const token = tokens[at] as string;
    if (token === ')') depth--;
    else if (token.endsWith('(') && !token.startsWith('\\')) depth++;
    if (depth === 0) return at;
  }
  return tokens.length;
}

/** One compound selector, such as `a.open:hover`. */
interface Compound {
  plain: string;
  pseudos: { name: string; inner: string[] }[];
  /** The combinator that follows it, or a comma. */
  next: string;
}

function compoundsOf(tokens: string[]): Compound[] {
  const compounds: Compound[] = [];
  let compound: Compound = { plain: '', pseudos: [], next: ',' };
  for (let at = 0; at < tokens.length; at++) {
    const token = tokens[at] as string;
    if (SEPARATOR.test(token)) {
      compounds.push({ ...compound, next: token.trim() || ' ' });
      compound = { plain: '', pseudos: [], next: ',' };
    } else if (token.startsWith(':')) {
      const end = closing(tokens, at);
      compound.pseudos.push({ name: token, inner: tokens.slice(at + 1, end) });
      at = end;
    } else compound.plain += token;
  }
  return [...compounds, compound];
}

/** `subject`: what else is known of the element that the whole selector stands for. */
function collect(tokens: string[], subject: string, reach: Reach): void {
  let ancestors = '';
  let afterSibling = false;
  for (const { plain, pseudos, next } of compoundsOf(tokens)) {
    const crosses = pseudos.some(({ name }) => CROSSING.test(name));
    const own = `${ancestors}${plain || '*'}`;
    const known = subject && next === ',' ? `${own}:is(${subject})` : own;
    const selector = crosses ? '*' : known;
    if (afterSibling) reach.besideChanged.push(known);
    for (const { name, inner } of pseudos) {
      if (GROUPING.test(name)) collect(inner, selector, reach);
      else if (name === '::part(' || WATCHED.test(name)) continue;
      // The states of a scroll bar or a marker restyle no element.
      else if (name.startsWith('::')) break;
      else if (name === ':hover' || name === ':focus-within') reach.entered.push(selector);
      else if (name === ':empty') reach.emptied.push(selector);
      else if (!POSITION.test(name))
        reach.polled.push(`${selector}${name}${inner.join('')}${name.endsWith('(') ? ')' : ''}`);
      else if (inner.includes('of')) reach.unbounded = true;
      else reach.positioned.push(selector);
    }
    afterSibling = next === '+' || next === '~';
    if (next === ',' || crosses) ancestors = '';
    else if (!afterSibling) ancestors = `${own} ${next} `;
  }
}

/** Adds what one rule's selector reaches. */
export function addReach(selector: string, reach: Reach): void {
  if (!/[:+~]/.test(selector)) return;
  const polled = reach.polled.length;
  collect(selector.match(TOKEN) ?? [], '', reach);
  // A lookup does not cross into another tree.
  reach.unbounded ||= reach.polled.length > polled && /:host|::slotted|::part/.test(selector);
}
