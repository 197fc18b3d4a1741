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
  // The page has no say in a redirect, and the browser follows one to such an address without a request.
  cdp.on('Fetch.requestPaused', ({ requestId, responseStatusCode = 0, responseHeaders = [] }) => {
    const redirects = [301, 302, 303, 307, 308].includes(responseStatusCode);
    const location = responseHeaders.find(({ name }) => name.toLowerCase() === 'location')?.value ?? '';
    const held = redirects && isForProgram(location);
    if (held) onLink(location);
    // "No Content" leaves the page where it is, and still tells that a form was accepted.
    const answer = held
      ? cdp.send('Fetch.fulfillRequest', { requestId, responseCode: 204, body: '' })
      : cdp.send('Fetch.continueRequest', { requestId });
    answer.catch(() => {});
  });
  return Promise.all([
    cdp.send('Runtime.addBinding', { name: BINDING, executionContextName: WORLD }),
    cdp.send('Page.addScriptToEvaluateOnNewDocument', {
      source: `(() => { ${source} })()`,
      worldName: WORLD,
      runImmediately: true,
    }),
    cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] }),
  ]);
}
