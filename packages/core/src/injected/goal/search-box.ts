import type { SearchForm } from '../../shared/page-content.ts';
import { attribute, query } from '../dom/element.ts';

const QUERY_NAMES = /^(q|s|query|search\w*|keywords?|terms?|wd)$/i;

let searchBox: HTMLInputElement | undefined;

export function searchFormOf(inputs: HTMLInputElement[]): SearchForm | undefined {
  searchBox = inputs.find(isSearchBox);
  if (!searchBox) return undefined;
  const { form, name } = searchBox;
  // The attributes are read because a field named `action` or `method` takes the property's place.
  const action = form && attribute(form, 'action');
  if (!form || !name || action === null || attribute(form, 'method')?.toLowerCase() === 'post') {
    return { parameter: name };
  }
  const url = URL.parse(action, document.baseURI);
  if (!url?.protocol.startsWith('http')) return { parameter: name };
  url.search = '';
  for (const [key, value] of new FormData(form)) url.searchParams.append(key, String(value));
  return { url: url.href, parameter: name };
}

/** Puts the caret in the search box that the last reading found. */
export function focusSearchBox(): boolean {
  searchBox?.focus();
  searchBox?.select();
  return searchBox?.matches(':focus') ?? false;
}

function isSearchBox(input: HTMLInputElement): boolean {
  if (input.type === 'search' || input.role === 'searchbox') return true;
  if (input.type !== 'text' || (input.form && query(input.form, '[type=password]'))) return false;
  const named = QUERY_NAMES.test(input.name) || /search/i.test(`${input.placeholder} ${input.ariaLabel}`);
  return named || input.closest('search, [role=search]') !== null;
}
