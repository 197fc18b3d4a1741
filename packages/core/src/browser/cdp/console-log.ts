import type { CDPSession } from 'playwright-core';
import { clip } from '../../shared/marks.ts';

const MAX_MESSAGES = 500;
const MAX_TEXT = 10_000;

interface Value {
  type: string;
  subtype?: string;
  value?: unknown;
  description?: string;
  preview?: { overflow: boolean; properties: { name: string; value?: string }[] };
}

function show({ type, subtype, value, description, preview }: Value): string {
  if (type === 'string') return value as string;
  if (!preview || (subtype && subtype !== 'array')) return description ?? String(value);
  const parts = preview.properties.map(({ name, value }) => {
    // The browser cuts the middle out of a long value, which would leave the end of a secret unredacted.
    const text = value?.replace(/….*/s, '…');
    return subtype === 'array' ? text : `${name}: ${text}`;
  });
  const list = [...parts, ...(preview.overflow ? ['…'] : [])].join(', ');
  return subtype === 'array' ? `[${list}]` : `{${list}}`;
}

/** A tab's most recent console lines and uncaught errors. */
export class ConsoleLog {
  readonly messages: { type: string; text: string }[] = [];
  total = 0;

  watch(cdp: CDPSession): void {
    cdp.on('Runtime.consoleAPICalled', ({ type, args }) => {
      this.add(type, args.map(show).join(' '));
      // The browser keeps every logged object alive for the debugger.
      if (this.total % 100 === 0) cdp.send('Runtime.discardConsoleEntries').catch(() => {});
    });
    cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: { text, exception } }) => {
      this.add('error', exception ? `${text} ${show(exception).split(/\n\s*/, 2).join(' ')}` : text);
    });
  }

  private add(type: string, text: string): void {
    this.total++;
    // A copy, since a slice would keep the whole of a long line in memory.
    const kept =
      text.length > MAX_TEXT ? structuredClone(`${clip(text, MAX_TEXT)} (${text.length} characters)`) : text;
    if (this.messages.push({ type, text: kept }) > MAX_MESSAGES) this.messages.shift();
  }
}
