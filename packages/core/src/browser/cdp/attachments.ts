import type { Page } from 'playwright-core';

export interface Attachments {
  /** Resolves when it is in force. */
  started: Promise<unknown>;
  /** The error status with which a server answered in place of a document. */
  refusedWith: number | undefined;
  stop(): void;
}

interface Header {
  name: string;
  value: string;
}

function asAttachment(headers: Header[]): Header[] {
  const isDisposition = ({ name }: Header): boolean => name.toLowerCase() === 'content-disposition';
  const parameters = headers.find(isDisposition)?.value.replace(/^\s*(inline|attachment)\s*;?/i, '') ?? '';
  const attachment = { name: 'Content-Disposition', value: `attachment; ${parameters}` };
  return [...headers.filter((header) => !isDisposition(header)), attachment];
}

/** Marks each document that a frame is answered with as an attachment, so that the browser downloads it. */
export async function documentsAsAttachments(page: Page, id: string): Promise<Attachments> {
  // A session of its own, whose end takes the interception with it.
  const cdp = await page.context().newCDPSession(page);
  const attachments: Attachments = {
    started: cdp.send('Fetch.enable', { patterns: [{ resourceType: 'Document', requestStage: 'Response' }] }),
    refusedWith: undefined,
    stop: () => void cdp.detach().catch(() => {}),
  };
  const answer = (requestId: string, ours: boolean, status: number, headers: Header[]): Promise<unknown> => {
    if (!ours || (status < 400 && status !== 200)) return cdp.send('Fetch.continueRequest', { requestId });
    if (status === 200) {
      const response = { requestId, responseCode: status, responseHeaders: asAttachment(headers) };
      return cdp.send('Fetch.continueResponse', response);
    }
    attachments.refusedWith = status;
    return cdp.send('Fetch.failRequest', { requestId, errorReason: 'Aborted' });
  };
  cdp.on('Fetch.requestPaused', ({ requestId, frameId, responseStatusCode = 0, responseHeaders = [] }) => {
    answer(requestId, frameId === id, responseStatusCode, responseHeaders).catch(() => {});
  });
  return attachments;
}
