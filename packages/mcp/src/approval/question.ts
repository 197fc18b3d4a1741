/** A held request, or a host that is asked for, as an MCP elicitation. */
import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import type { ApprovalRequest } from '@tabwarden/core';

/** Sends an elicitation to a client of a 2025 revision, and gives its answer. */
export type Elicit = (params: ElicitRequestFormParams, signal: AbortSignal) => Promise<unknown>;

const MAX_LINES = 100;
const MAX_TEXT = 300;
const UNSEEN = /[\p{Cc}\p{Cf}\u2028\u2029]/gu;

/** In quotes and on one line, so that a page's words cannot pose as ours. */
function quoted(text: string, longest = MAX_TEXT): string {
  const short = text.length > longest ? `${text.slice(0, longest)}…` : text;
  return JSON.stringify(short.toWellFormed()).replace(UNSEEN, '\uFFFD');
}

const rowOf = ([name, value]: [string, string]): string => `  ${quoted(name)}: ${quoted(value)}`;

/** The query and the body. JSON keeps its lines, each behind a bar. */
function contentOf({ query, body, cut }: ApprovalRequest): string[] {
  const ofText = (line: string): string =>
    `  | ${line.slice(0, MAX_TEXT).toWellFormed().replace(UNSEEN, '\uFFFD')}${line.length > MAX_TEXT ? '…' : ''}`;
  const ofBody = typeof body === 'string' ? (body ? body.split('\n').map(ofText) : []) : body.map(rowOf);
  const all = [...query.map(rowOf), ...ofBody];
  if (all.length <= MAX_LINES && !cut) return all;
  // What is sent last, such as a total after the lines of a cart, matters as much as what is sent first.
  const missing = `  ${cut ? 'Many' : all.length - MAX_LINES} more lines are not shown. The console shows more.`;
  return [...all.slice(0, MAX_LINES / 2), missing, ...all.slice(MAX_LINES / 2).slice(-MAX_LINES / 2)];
}

export function questionOf(request: ApprovalRequest): ElicitRequestFormParams {
  const { kind, reason, warning, method, url, title, changed, action, target } = request;
  const cause = action ? `during ${action}${target ? ` on ${quoted(target.name)}` : ''}` : 'between actions';
  const host = kind === 'host' && URL.parse(url)?.origin;
  const message = [
    kind === 'host'
      ? `The agent wants to use ${host || 'another host'}, ${cause}. ${reason} Allow it until the server ends?`
      : `The browser holds this request, which began ${cause}. Send it?`,
    `${method} ${quoted(url, kind === 'host' ? url.length : MAX_TEXT)}`,
    ...(warning ? [warning] : []),
    ...(title ? [`On the page ${quoted(title)}`] : []),
    ...(changed.length > 0
      ? ['Changed:', ...changed.map(({ label, value }) => rowOf([label, value])), 'In full:']
      : []),
    ...contentOf(request),
  ].join('\n');
  const approve = {
    type: 'boolean',
    title: kind === 'host' ? 'Allow this host' : 'Send this request',
  } as const;
  return {
    mode: 'form',
    message,
    requestedSchema: { type: 'object', properties: { approve }, required: ['approve'] },
  };
}

/** Some clients accept every form by themselves, so the box must be ticked too. */
export function approves(answer: unknown): boolean {
  const { action, content } = (answer ?? {}) as { action?: unknown; content?: { approve?: unknown } };
  return action === 'accept' && content?.approve === true;
}

/** A client that names no mode means forms. */
export function offersForms(capabilities: unknown): boolean {
  const { elicitation } = (capabilities ?? {}) as { elicitation?: { form?: object; url?: object } };
  return Boolean(elicitation && (elicitation.form || !elicitation.url));
}
