/** Needles are filed under this many leading characters, which is also the shortest clipped one found. */
const KEY_LENGTH = 4;

export interface Needle {
  text: string;
  /** What takes its place. */
  marker: string;
}

export interface Span {
  start: number;
  end: number;
  marker: string;
  /** What was found there. */
  needle?: Needle;
}

export interface NeedleIndex {
  add(needle: Needle): void;
  delete(needle: Needle): void;
  /** Every occurrence of a needle, and of the start of one that was cut off by "…". */
  find(text: string): Span[];
}

/** Finds any number of strings in one pass over a text. */
export function createNeedleIndex(): NeedleIndex {
  const byKey = new Map<number, Set<Needle>>();
  const short = new Set<Needle>();

  function find(text: string): Span[] {
    const spans: Span[] = [];
    for (const { text: needle, marker } of short) {
      for (let start = text.indexOf(needle); start >= 0; start = text.indexOf(needle, start + 1)) {
        spans.push({ start, end: start + needle.length, marker });
      }
    }
    let cut = 0;
    for (let start = 0; start + KEY_LENGTH <= text.length; start++) {
      const candidates = byKey.get(keyAt(text, start));
      if (!candidates) continue;
      if (cut >= 0 && cut < start + KEY_LENGTH) cut = text.indexOf('…', start + KEY_LENGTH);
      for (const needle of candidates) {
        const { text: sought, marker } = needle;
        if (text.startsWith(sought, start)) spans.push({ start, end: start + sought.length, marker, needle });
        else if (cut >= 0 && sought !== marker && sought.startsWith(text.slice(start, cut))) {
          spans.push({ start, end: cut, marker, needle });
        }
      }
    }
    return spans;
  }

  return {
    find,
    add(needle) {
      const key = keyAt(needle.text, 0);
      if (needle.text.length < KEY_LENGTH) short.add(needle);
      else byKey.set(key, (byKey.get(key) ?? new Set<Needle>()).add(needle));
    },
    delete(needle) {
      const key = keyAt(needle.text, 0);
      short.delete(needle);
      byKey.get(key)?.delete(needle);
      if (byKey.get(key)?.size === 0) byKey.delete(key);
    },
  };
}

function keyAt(text: string, start: number): number {
  let key = 0;
  for (let at = start; at < start + KEY_LENGTH; at++) key = ((key << 7) ^ text.charCodeAt(at)) & 0xfffffff;
  return key;
}
