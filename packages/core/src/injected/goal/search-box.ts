import type { SearchForm } from '../../shared/page-content.ts';
import { isPassword } from '../dom/passwords.ts';

const QUERY_NAMES = /^(q|s|query|search\w*|keywords?|terms?|wd)$/i;

let searchBox: HTMLInputElement | undefined;

export function searchFormOf(inputs: HTMLInputElement[]): SearchForm | undefined {
  searchBox = inputs.find(isSearchBox);
  if (!searchBox) return undefined;
  const { form, name } = searchBox;
  const action = form?.getAttribute('action');
  if (!form || !name || typeof action !== 'string' || form.method === 'post') {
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
  if (input.type !== 'text' || [input, ...(input.form?.elements ?? [])].some(isPassword)) return false;
  const named = QUERY_NAMES.test(input.name) || /search/i.test(`${input.placeholder} ${input.ariaLabel}`);
  return named || input.closest('search, [role=search]') !== null;
}
