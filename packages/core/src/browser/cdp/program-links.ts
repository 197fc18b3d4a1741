import type { CDPSession } from 'playwright-core';
import source from '../../injected/program-links.ts?script';
import { isForProgram } from '../../shared/url.ts';
import { WORLD } from './frame.ts';

const BINDING = 'tabwardenProgramLink';

/** Keeps a session's documents in place when they head for `mailto:` or the like, and tells of the address. */
export function holdProgramLinks(cdp: CDPSession, onLink: (url: string) => void): Promise<unknown> {
  cdp.on('Runtime.bindingCalled', ({ name, payload }) => name === BINDING && onLink(payload));
  // A frame that is made for such an address has no document to keep.
  cdp.on('Page.frameNavigated', ({ frame: { parentId, unreachableUrl = '' } }) => {
    if (parentId && isForProgram(unreachableUrl)) onLink(unreachableUrl);
  });
  return Promise.all([
    cdp.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD }),
    cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source: `(() => { ${source} })()`,
      worldName: WORLD,
      runImmediately: true,
    }),
  ]);
}
