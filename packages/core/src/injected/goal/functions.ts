/** What goals may call in a page. */

export { pageContent } from '../render/passages.ts';
export { formControls } from './forms.ts';
export { clickOpener, fingerprint, scrollOver, scrollThrough } from './lazy.ts';
export { focusSearchBox } from './search-box.ts';
