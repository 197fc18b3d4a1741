/** A held request, or a host that is asked for, as an MCP elicitation. */
import type { ElicitRequestFormParams } from '@modelcontextprotocol/server';
import type { ApprovalRequest } from '@tabwarden/core';

/** Sends an elicitation to a client of a 2025 revision, and gives its answer. */
export type Elicit = (params: ElicitRequestFormParams, signal: AbortSignal) => Promise<unknown>;

const MAX_FIELDS = 30;
const MAX_TEXT = 300;

/** In quotes and on one line, so that a page's words cannot pose as ours. */
function quoted(text: string, longest = MAX_TEXT): string {
  const short = text.length > longest ? `${text.slice(0, longest)}…` : text;
  return JSON.stringify(short.toWellFormed()).replace(/[\p{Cc}\p{Cf}\u2028\u2029]/gu, '\uFFFD');
}

export function questionOf({
  kind,
  reason,
  method,
  url,
  fields,
  action,
  target,
}: ApprovalRequest): ElicitRequestFormParams {
  const all = Object.entries(fields).flatMap(([name, values]) =>
    [values].flat().map((value) => `  ${quoted(name)}: ${quoted(value)}`),
  );
  const cause = action ? `during ${action}${target ? ` on ${quoted(target.name)}` : ''}` : 'between actions';
  const host = kind === 'host' && URL.parse(url)?.origin;
  const message = [
    kind === 'host'
      ? `The agent wants to use ${host || 'another host'}, ${cause}. ${reason} Allow it until the server ends?`
      : `The browser holds this request, which began ${cause}. Send it?`,
    `${method} ${quoted(url, kind === 'host' ? url.length : MAX_TEXT)}`,
    ...all.slice(0, MAX_FIELDS),
    ...(all.length > MAX_FIELDS ? [`  ${all.length - MAX_FIELDS} more fields are not shown.`] : []),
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
