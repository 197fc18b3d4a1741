/** Text as it is compared: without case, accents, kinds of quote or runs of space. */
export function fold(text: string): string {
  const unaccented = text
    .normalize('NFKD')
    .replace(/[\u0300-\u036F]/g, '')
    .normalize('NFC');
  return unaccented.toLowerCase().replace(/[‘’]/g, "'").replace(/[“”]/g, '"').replace(/\s+/g, ' ').trim();
}

/** A text without its spaces, punctuation and letter case, which pages and servers change. */
export const lettersOf = (text: string): string => text.toLowerCase().replace(/[^\p{L}\p{N}]+/gu, '');
