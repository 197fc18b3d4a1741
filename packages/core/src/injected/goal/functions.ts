/** What goals may call in a page. */

export { formControls } from './forms.ts';
export { clickOpener, fingerprint, scrollOver, scrollThrough } from './lazy.ts';
export { pageContent } from './page-content.ts';
export { focusSearchBox } from './search-box.ts';
