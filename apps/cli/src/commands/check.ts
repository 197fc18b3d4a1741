import { createEngine, withScheme } from '@tabwarden/core';
import type { Command } from '../command.ts';

export const check: Command = {
  summary: 'Say what the policy decides for a URL, and why. Only its name is looked up',
  positionals: ['url'],
  async run({ positionals: [url = ''], settings }) {
    const decision = await createEngine(settings).policy.check(withScheme(url.trim()));
    if (decision.allowed) return { ok: true, ...decision };
    return { ok: false, error: decision.code, message: decision.reason, ...decision };
  },
  show: ({ ok, url, reason }) => (ok ? `Allowed: ${url}\n${reason}` : `Refused: ${url}`),
};
