/** Reads the fields of forms, multipart bodies and JSON. Each reader keeps every one of a repeated name. */
import { unescape as percentDecode } from 'node:querystring';

export interface Field {
  /** In JSON, the keys that lead to it, joined by dots. */
  name: string;
  value: string;
  /** In JSON, its own key. */
  key?: string;
  /** It is an object or a list in JSON, and has no value of its own. */
  isGroup?: boolean;
}

const JSON_TOKEN = /"[^"\\]*(?:\\.[^"\\]*)*"?|[{}[\]:,]|[^\s"{}[\]:,]+/gs;
const PART_NAME = /;\s*name\*?\s*=\s*(?:"([^\r\n"]*)"|(?:[\w-]*'[\w-]*')?([^\s;]*))/gi;
/** A name holds this many of the innermost keys. */
const MAX_KEYS = 8;

const formDecode = (text: string): string => percentDecode(text.replaceAll('+', ' '));

export function formFields(text: string): Field[] {
  return [...new URLSearchParams(text)].map(([name, value]) => ({ name, value }));
}

/** As any server might split the text, and decoded twice, as by a proxy and the server behind it. */
export function looseFormFields(text: string): Field[] {
  return text.split(/[?&;]/).flatMap((pair): Field[] => {
    const at = pair.indexOf('=');
    if (at < 0) return [];
    const [name = '', value = ''] = [pair.slice(0, at), pair.slice(at + 1)].map((part) =>
      percentDecode(formDecode(part)),
    );
    return [{ name, value }];
  });
}

export function multipartFields(text: string, contentType: string): Field[] {
  const boundary = /boundary="?([^";]+)/i.exec(contentType)?.[1];
  if (!boundary) return [];
  return `\r\n${text}`.split(`\r\n--${boundary}`).flatMap((part): Field[] => {
    const end = part.indexOf('\r\n\r\n');
    const head = part.slice(0, Math.max(end, 0));
    const [named] = head.matchAll(PART_NAME);
    if (!named) return [];
    const file = /;\s*filename="([^"]*)"/i.exec(head)?.[1];
    const value = file === undefined ? part.slice(end + 4) : file && `(the file ${file})`;
    return [{ name: named[1] ?? named[2] ?? '', value }];
  });
}

/** Whatever looks like a part, with any boundary, and the first line of its value. */
export function looseMultipartFields(text: string): Field[] {
  return [...text.matchAll(PART_NAME)].map(({ 1: quoted, 2: bare = '', index }) => ({
    name: percentDecode(formDecode(quoted ?? bare)),
    // A value that is not found is not known to be harmless.
    value: /\r?\n\r?\n\s*([^\r\n]*)/.exec(text.slice(index, index + 2000))?.[1] ?? 'unknown',
  }));
}

function unquoted(token: string): string {
  if (!token.startsWith('"')) return token.replace(/^'|'$/g, '');
  try {
    return JSON.parse(token);
  } catch {
    return token.slice(1, -1);
  }
}

/** Not by parsing the whole, which would lose the first of two equal keys and all of a sloppy text. */
export function jsonFields(text: string): Field[] {
  if (!/^\s*[[{]/.test(text)) return [];
  const fields: Field[] = [];
  /** For each open object its current key, and nothing for a list. */
  const open: (string | undefined)[] = [];
  const add = (field: Pick<Field, 'value' | 'isGroup'>): void => {
    const keys = open.slice(-MAX_KEYS).filter((key) => key !== undefined);
    fields.push({ name: keys.join('.'), key: keys.at(-1), ...field });
  };
  let word: string | undefined;
  for (const [token] of text.matchAll(JSON_TOKEN)) {
    if (token === ':' && open.length > 0) open[open.length - 1] = word;
    else if (word !== undefined) add({ value: word });
    word = /^[{}[\]:,]$/.test(token) ? undefined : unquoted(token);
    if (token === '}' || token === ']') open.pop();
    if (token !== '{' && token !== '[') continue;
    if (open.at(-1) !== undefined) add({ value: '', isGroup: true });
    open.push(undefined);
  }
  if (word !== undefined) add({ value: word });
  return fields;
}

const MAX_INDENT = 20;
/** A list or an object that holds no other, and is short. */
const SMALL_GROUP = /([{[])\n([^{}[\]]{0,400})\n *([}\]])/g;
const MAX_JOINED = 72;

/** By its tokens, as above, so that repeated keys, long numbers and whatever follows the value stay as they were sent. */
export function indentedJson(text: string, show: (text: string, name?: string) => string): string {
  const tokens = text.match(JSON_TOKEN) ?? [];
  /** For each open object its current key. A list has that of its owner. */
  const keys: (string | undefined)[] = [];
  const newLine = (): string => `\n${'  '.repeat(Math.min(keys.length, MAX_INDENT))}`;
  const written = tokens.map((token, at) => {
    if (token === '{' || token === '[') keys.push(keys.at(-1));
    else if (token === '}' || token === ']') keys.pop();
    if (/^[{[,]$/.test(token)) return token + newLine();
    if (/^[}\]]$/.test(token)) return newLine() + token;
    if (token === ':') return ': ';
    const isKey = tokens[at + 1] === ':' && keys.length > 0;
    if (isKey) keys[keys.length - 1] = unquoted(token);
    const name = isKey ? undefined : keys.at(-1);
    const gap = /^[{}[\]:,]?$/.test(tokens[at + 1] ?? '') ? '' : ' ';
    return (token.startsWith('"') ? JSON.stringify(show(unquoted(token), name)) : show(token, name)) + gap;
  });
  return written.join('').replace(SMALL_GROUP, (group, open, inside: string, close) => {
    const joined = inside.trim().replace(/\n */g, ' ');
    return joined.length > MAX_JOINED ? group : open + joined + close;
  });
}
