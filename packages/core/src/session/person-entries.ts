import { unescape as percentDecode } from 'node:querystring';
import { LRUCache } from 'lru-cache';
import { lettersOf } from '../shared/fold.ts';

export const HIDDEN = '[redacted:typed]';
const MAX_KEPT = 2000;
/** The start of a long text is enough to know it by. */
const MAX_LENGTH = 200;
/** A shorter value is that of another parameter by chance. */
const SHORTEST_TELLING = 3;
/** As a query or a form has them, and as JSON does. */
const PAIRS = [/(?<=^|[\s?&#;])([^\s?&#;=]{1,200})=([^\s?&#;"'<>)]+)/g, /(?<=")([^\s"]{1,200})": ?"([^"]+)/g];

const keyOf = (value: string): string => lettersOf(value).slice(0, MAX_LENGTH) || value.trim();
const decoded = (text: string): string => percentDecode(text.replaceAll('+', ' '));

/** Knows what a person entered where a URL or a request carries its field. The same words elsewhere are the page's own. */
export class PersonEntries {
  /** A person drives, so any field of a request may carry what they enter. */
  active = false;
  /** Each value that one of their fields has held, since a page may send it after every key. */
  private readonly values = new LRUCache<string, true>({ max: MAX_KEPT });
  private readonly names = new Set<string>();

  note(value: string, names: string[] = []): void {
    if (keyOf(value)) this.values.set(keyOf(value), true);
    for (const name of names) this.names.add(name);
  }

  /** A script may send a field under another name. */
  noteCarriers(url: string): void {
    for (const [, name = '', value = ''] of url.matchAll(PAIRS[0] as RegExp)) {
      const key = keyOf(decoded(value));
      if (key.length >= SHORTEST_TELLING && this.values.has(key)) this.names.add(decoded(name));
    }
  }

  /** In JSON, `name` may be a path of keys. */
  hides(name: string, value: string): boolean {
    const isNamed = this.names.has(name) || this.names.has(name.replace(/.*\./s, ''));
    const isKnown = this.values.has(keyOf(value));
    return value !== '' && (this.active ? isNamed || isKnown : isNamed && isKnown);
  }

  redact(text: string): string {
    if (this.values.size === 0) return text;
    const hide = (pair: string, name: string, value: string): string =>
      this.hides(decoded(name), decoded(value)) ? pair.slice(0, -value.length) + HIDDEN : pair;
    return PAIRS.reduce((rest, pattern) => rest.replace(pattern, hide), text);
  }
}
