/** What a session's operations may call in a page. */

export { formControls } from './forms.ts';
export { clickOpener, fingerprint, scrollOver, scrollThrough } from './lazy.ts';
export { focusSearchBox, pageContent } from './page-content.ts';
