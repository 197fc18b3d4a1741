import { QUERY_NAMES } from '../../shared/lexicon.ts';
import type { PageContent, SearchForm } from '../../shared/page-content.ts';
import { isPassword } from '../dom/passwords.ts';
import { rootElement } from '../dom/tree.ts';
import { PassageRenderer } from '../render/passages.ts';
import { isOpener, openersAmong } from './lazy.ts';

/** A name, and at most a company or a code beside it. */
const MAX_OTHER_FIELDS = 2;

let searchBox: HTMLInputElement | undefined;

/** A form that sets a password or edits an account has two password fields, more fields, or fields that are filled. */
function hasSignInForm(inputs: HTMLInputElement[]): boolean {
  const fields = inputs.filter(
    (one) => /^(password|text|email|tel)$/.test(one.type) && one.checkVisibility(),
  );
  return fields.some((field) => {
    if (field.type !== 'password' || field.autocomplete.includes('new-password')) return false;
    const others = fields.filter((one) => one !== field && one.form === field.form);
    return others.length <= MAX_OTHER_FIELDS && others.every((one) => one.type !== 'password' && !one.value);
  });
}

/** The document's passages, and the ways from it to more: links, a search box, tabs and scrolling. */
export function pageContent(): PageContent {
  const inputs: HTMLInputElement[] = [];
  const openers: Element[] = [];
  const scripted = document.querySelector('script:not([type*=json]), [onclick]') !== null;
  let scrolls = rootElement().scrollHeight > innerHeight;
  const renderer = new PassageRenderer(({ element, block, style }, inMargin) => {
    if (element instanceof HTMLInputElement) inputs.push(element);
    if (!scripted) return;
    if (!inMargin && isOpener(element)) openers.push(element);
    scrolls ||=
      block && /auto|scroll/.test(style.overflowY) && element.scrollHeight > element.clientHeight + 50;
  });
  const { blocks, frames } = renderer;
  for (const link of document.querySelectorAll<HTMLLinkElement>('link[rel=index], link[rel=contents]')) {
    renderer.link(link, false);
  }
  const whole = renderer.render();
  return {
    url: location.href,
    title: '',
    language: document.documentElement.lang,
    labels: blocks.labels,
    blocks: blocks.all,
    links: blocks.links,
    search: searchFormOf(inputs),
    frames,
    openers: openersAmong(openers),
    scripted,
    mayGrow: scripted && scrolls,
    asksForPassword: hasSignInForm(inputs),
    truncated: !whole,
  };
}

function searchFormOf(inputs: HTMLInputElement[]): SearchForm | undefined {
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
