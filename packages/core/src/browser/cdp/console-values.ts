/** The arguments of a call of `console`, as a browser's console shows them. */
import type { NetworkSession } from './workers.ts';

export interface Value {
  type: string;
  subtype?: string;
  className?: string;
  value?: unknown;
  description?: string;
  objectId?: string;
  preview?: {
    overflow: boolean;
    properties: { name: string; type: string; subtype?: string; value?: string }[];
  };
}

/** Runs in the page, and calls no getter. It stops at 6 levels, 100 entries of one object or about 8,000 characters. */
const EXPAND = `function () {
  let room = 8000;
  const around = [];
  const spend = (text) => ((room -= text.length + 2), text);
  const show = (value) => {
    if (typeof value === 'string') return spend("'" + (value.length > 1000 ? value.slice(0, 1000) + '…' : value) + "'");
    if (typeof value === 'function') return spend('ƒ ' + value.name);
    if (typeof value !== 'object' || value === null) return spend(String(value) + (typeof value === 'bigint' ? 'n' : ''));
    if (value instanceof Date) return spend(value.toJSON() ?? 'Invalid Date');
    if (value instanceof Error || value instanceof RegExp || value instanceof URL) return spend(String(value));
    if (globalThis.Node && value instanceof Node) return spend('<' + value.nodeName.toLowerCase() + '>');
    if (value === globalThis) return 'Window';
    if (around.includes(value)) return '[Circular]';
    const isList = Array.isArray(value) || (ArrayBuffer.isView(value) && 'length' in value);
    const kind = Object.getPrototypeOf(value)?.constructor?.name ?? 'Object';
    const name = kind === 'Object' || kind === 'Array' ? '' : kind + ' ';
    const hasKeys = !isList && !(value instanceof Set);
    const member = (key) => {
      const own = Object.getOwnPropertyDescriptor(value, key);
      return own?.get ? '(…)' : show(own?.value);
    };
    const parts = [];
    around.push(value);
    for (const item of hasKeys && !(value instanceof Map) ? Object.keys(value) : value) {
      if (around.length > 6 || parts.length === 100 || room < 0) {
        parts.push('…');
        break;
      }
      parts.push(
        value instanceof Map ? show(item[0]) + ' => ' + show(item[1])
        : hasKeys ? spend(item) + ': ' + member(item) : show(item),
      );
    }
    around.pop();
    return name + (isList ? '[' + parts.join(', ') + ']' : '{' + parts.join(', ') + '}');
  };
  return show(this);
}`;

const CONTAINERS = [undefined, 'array', 'typedarray', 'map', 'set', 'proxy'];

/** As far as the event itself tells, which is one level deep. */
export function previewOf({ type, subtype, className, value, description, preview }: Value): string {
  if (type === 'string') return value as string;
  if (!preview || (subtype && subtype !== 'array')) return description ?? String(value);
  const parts = preview.properties.map((property) => {
    // The browser cuts the middle out of a long value, which would leave the end of a secret unredacted.
    const start = property.value?.replace(/….*/s, '…') || (property.type === 'function' ? 'ƒ' : '');
    const text = property.type === 'string' ? `'${start}'` : start;
    return subtype === 'array' ? text : `${property.name}: ${text}`;
  });
  const list = [...parts, ...(preview.overflow ? ['…'] : [])].join(', ');
  return subtype === 'array' ? `[${list}]` : `${className === 'Object' ? '' : `${className} `}{${list}}`;
}

/** Whether the preview leaves something out. */
export function isNested({ type, subtype, preview }: Value): boolean {
  if (type !== 'object' || !CONTAINERS.includes(subtype)) return false;
  if (!preview || preview.overflow || (subtype && subtype !== 'array')) return true;
  return preview.properties.some(
    (property) =>
      (property.type === 'object' && property.subtype !== 'null') || property.value?.includes('…'),
  );
}

/** With what is nested in it, as it is when the page is next idle. */
export async function expanded(cdp: NetworkSession, value: Value): Promise<string> {
  if (!isNested(value)) return previewOf(value);
  const call = { objectId: value.objectId, functionDeclaration: EXPAND, silent: true };
  const answer = await cdp.send('Runtime.callFunctionOn', call).catch(() => undefined);
  return answer?.result.type === 'string' && !answer.exceptionDetails
    ? answer.result.value
    : previewOf(value);
}

/** One line from the texts of the arguments. The browser has already converted those that `%d` and its like stand for. */
export function formatted([first]: Value[], [format = '', ...texts]: string[]): string {
  const start =
    first?.type === 'string' && texts.length > 0
      ? format.replace(/%[sdifoOc%]/g, (specifier) => {
          if (specifier === '%%') return '%';
          const text = texts.shift();
          return text === undefined ? specifier : specifier === '%c' ? '' : text;
        })
      : format;
  return [start, ...texts].join(' ');
}
