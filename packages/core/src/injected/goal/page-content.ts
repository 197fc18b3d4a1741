import type { PageContent } from '../../shared/page-content.ts';
import { rootElement } from '../dom/tree.ts';
import { PassageRenderer } from '../render/passages.ts';
import { isOpener, openersAmong } from './lazy.ts';
import { searchFormOf } from './search-box.ts';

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
    asksForPassword: inputs.some((input) => input.type === 'password' && input.checkVisibility()),
    truncated: !whole,
  };
}
