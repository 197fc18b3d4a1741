import type { ApprovalRequest } from '@tabwarden/core';

/** Marks that turn the direction of text round could make a page's words read as others. */
export const plain = (text: string): string => text.replace(/[\u202A-\u202E\u2066-\u2069]/g, '\uFFFD');

/** `click on button “Save”` */
export function actionText({ action = '', target }: Pick<ApprovalRequest, 'action' | 'target'>): string {
  return plain(target ? `${action} on ${target.role}${target.name && ` “${target.name}”`}` : action);
}

/** A session's name starts with that of its process, which is the same for all here. */
export const sessionLabel = (name: string): string => `Session ${name.replace(/.*-s/, '')}`;

export function summaryOf({ kind, method, url }: ApprovalRequest): string {
  if (kind === 'takeover') return 'The agent asks for your help';
  return plain(kind === 'host' ? `Allow ${url.replace(/(?<=\/\/[^/]*)\/.*/s, '')}?` : `${method} ${url}`);
}
