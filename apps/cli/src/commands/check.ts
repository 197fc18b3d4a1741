import { createEngine } from '@tabwarden/core';
import { refusal, withScheme } from '@tabwarden/core/internal';
import { createRequestRules, type HttpRequest } from '@tabwarden/policy';
import type { Command } from '../command.ts';

const HEADINGS: Record<string, string> = { allow: 'Allowed', ask: 'Held for approval' };

function requestOf(url: string, method: string, body: string | undefined): HttpRequest {
  if (!/^[a-z-]+$/i.test(method)) throw refusal(`--method must be a word such as POST, not "${method}".`);
  const type = /^\s*[[{]/.test(body ?? '') ? 'application/json' : 'application/x-www-form-urlencoded';
  // The browser's guard sees no more of a wss socket than its origin.
  const originOnly = url.startsWith('wss:');
  const headers = { 'content-type': type };
  return {
    method: method.toUpperCase(),
    url: originOnly ? new URL(url).origin : url,
    headers,
    body,
    originOnly,
  };
}

export const check: Command = {
  summary: 'Say what the policy and the rules decide for a URL, and why. Only its name is looked up',
  positionals: ['url'],
  leadingFlag: 'method',
  flags: {
    method: {
      placeholder: 'method',
      summary: 'The method, which may also stand before the URL. Default: GET, or POST with --body',
    },
    body: { placeholder: 'text', summary: 'A form or JSON, for rules with field= or mutation=' },
  },
  async run({ positionals: [written = ''], flags, settings }) {
    const body = flags.body as string | undefined;
    const method = String(flags.method ?? (body === undefined ? 'GET' : 'POST')).trim();
    const url = withScheme(written.trim());
    // A check leaves no log behind.
    const { policy } = createEngine({ ...settings, auditLog: undefined });
    const isVisit = /^get$/i.test(method) && !/^wss?:/i.test(url);
    const decision = await policy.check(url, isVisit ? 'visit' : 'resource');
    if (!decision.allowed) return { ok: false, error: decision.code, message: decision.reason, ...decision };

    const request = requestOf(decision.url, method, body);
    const { verdict, code, reason, rule, write } = await createRequestRules(settings).decide(request);
    const hasSay = write || rule !== undefined;
    const ruling = hasSay && { method: request.method, decision: verdict, rule };
    const refused = { ...decision, allowed: false, code, reason, ...ruling };
    if (code) return { ok: false, error: code, message: reason, ...refused };
    return { ok: true, ...decision, ...ruling, ...(hasSay && { reason: `${decision.reason} ${reason}` }) };
  },
  show: ({ ok, url, reason, decision = 'allow' }) =>
    ok ? `${HEADINGS[String(decision)]}: ${url}\n${reason}` : `Refused: ${url}`,
};
