import type { ApprovalRequest } from '@tabwarden/core';

/** Marks that turn the direction of text round could make a page's words read as others. */
export const plain = (text: string): string => text.replace(/[\u202A-\u202E\u2066-\u2069]/g, '\uFFFD');

/** For a value that is sent. Characters that cannot be seen are spelled out, or two values could look alike. */
export const exact = (text: string): string =>
  text.replace(
    /(?![\t\r\n])[\p{Cc}\p{Cf}]/gu,
    (unseen) => `‹U+${unseen.codePointAt(0)?.toString(16).toUpperCase().padStart(4, '0')}›`,
  );

/** `click on button “Save”` */
export function actionText({ action = '', target }: Pick<ApprovalRequest, 'action' | 'target'>): string {
  return plain(target ? `${action} on ${target.role}${target.name && ` “${target.name}”`}` : action);
}

export function senderText(request: Pick<ApprovalRequest, 'action' | 'target' | 'by'>): string {
  return `Sent by ${request.by ? 'you' : request.action ? actionText(request) : 'the page itself'}`;
}

/** A session's name starts with that of its process, which is the same for all here. */
export const sessionLabel = (name: string): string => `Session ${name.replace(/.*-s/, '')}`;

export function summaryOf({ kind, method, url }: ApprovalRequest): string {
  if (kind === 'takeover') return 'The agent asks for your help';
  return plain(kind === 'host' ? `Allow ${url.replace(/(?<=\/\/[^/]*)\/.*/s, '')}?` : `${method} ${url}`);
}
