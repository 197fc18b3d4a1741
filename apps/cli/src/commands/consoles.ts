import { runningConsoles } from '@tabwarden/console';
import type { Command } from '../command.ts';

type Consoles = Awaited<ReturnType<typeof runningConsoles>>;

export const consoles: Command = {
  summary: "Print the links of your running operator's consoles",
  positionals: [],
  run: async () => ({ ok: true, consoles: await runningConsoles() }),
  show({ consoles = [] }) {
    const lines = (consoles as Consoles).map(
      ({ link, pid }) =>
        `${link}  (process ${pid}${link.includes('#') ? '' : '; enter your TABWARDEN_OPERATOR_TOKEN there'})`,
    );
    return lines.join('\n') || 'No console is running. Start Tabwarden with --console-port.';
  },
};
