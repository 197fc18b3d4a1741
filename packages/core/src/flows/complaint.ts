/** What a page had to say when a row failed, from the results of the row's steps. */
import { clip, oneLine } from '../shared/marks.ts';
import type { Result } from '../shared/result.ts';

const MAX_QUOTED = 400;
/** A fence, a page's header or a remark of ours. */
const OURS = /^(<\/?untrusted-|Page: |URL: |\(.*\)$)/;
/** The marks that open a line, and all from its first control on. */
const NOTATION = /^([+~=-] |#+ )+|\[e\d+\].*/g;
const LINK = /\[([^[\]]*)\]\(e\d+\)/g;

/** The text that a result shows, without the lines that went, and what its dialogs said. */
function wordsOf({ content = '', dialogs = [] }: Result): string[] {
  const lines = String(content).split('\n');
  const isPage = lines.some((line) => line.startsWith('URL: '));
  const shown = lines.filter((line) => !OURS.test(line) && (isPage || !line.startsWith('- ')));
  return [...(dialogs as { message: string }[]).map(({ message }) => message), ...shown]
    .map((line) => oneLine(line.replace(NOTATION, '').replace(LINK, '$1')))
    .filter(Boolean);
}

/** The words that are new in `latest`, the results since the row's last input, and that `said` does not have. */
export function complaintIn(earlier: Result[], latest: Result[], said: string): string | undefined {
  const known = new Set(earlier.flatMap(wordsOf));
  const news = new Set(latest.flatMap(wordsOf).filter((line) => !known.has(line) && !said.includes(line)));
  return news.size > 0 ? `The page says: "${clip([...news].join(' / '), MAX_QUOTED)}"` : undefined;
}
