/** The stack traces in a text, as V8 prints them. */
import type { Place } from './source-maps.ts';

export interface StackFrame extends Place {
  name: string;
}

const MAX_FRAMES = 4;
const LONGEST_FRAME = 1000;
const FRAME_LINE = /^ {2,8}at \S/;
/** Code that `eval` ran is placed where that was called. */
const PLACE = /(?<url>[a-z][a-z\d+.-]{1,20}:\/\/\S+?):(?<line>\d+):(?<column>\d+)(?=[) ]|$)/;

export const isLibrary = ({ url, ignored }: Place): boolean =>
  ignored === true || url.includes('/node_modules/');

/** A frame that has no address is the browser's own, or ours. */
function frameIn(line: string): StackFrame[] {
  const place = line.length <= LONGEST_FRAME ? PLACE.exec(line)?.groups : undefined;
  if (!place) return [];
  const name = /^ +at (.+?) \(/.exec(line)?.[1] ?? '';
  return [{ name, url: place.url as string, line: Number(place.line), column: Number(place.column) }];
}

export const framesIn = (text: string): StackFrame[] =>
  text
    .split('\n')
    .filter((line) => FRAME_LINE.test(line))
    .flatMap(frameIn);

/** What stands before the first stack. */
export const messageIn = (text: string): string => text.split(/\n {2,8}at \S/, 1)[0] as string;

/** A file of the page's own origin goes by its path. Dev servers use the query only against caches. */
export function fileAt(url: string, pageUrl: string): string {
  const { origin = 'null' } = URL.parse(pageUrl) ?? {};
  return (url.startsWith(`${origin}/`) ? url.slice(origin.length) : url).replace(/\?.*/, '');
}

export const placeText = ({ url, line, column }: Place, pageUrl: string): string =>
  `${fileAt(url, pageUrl)}:${line}:${column}`;

/** The frames of the application's own code, or if there are none the first. */
export function ownFrames(frames: StackFrame[]): StackFrame[] {
  const own = frames.filter((frame) => !isLibrary(frame));
  return own.length > 0 ? own : frames.slice(0, 1);
}

/** The text with each stack cut down to its first own frames. `sourceOf` gives a frame as it is to be shown. */
export function withShortStacks(
  text: string,
  sourceOf: (frame: StackFrame) => StackFrame,
  pageUrl: string,
): string {
  return text.replace(/(?:\n {2,8}at \S.*)+/g, (stack) => {
    const frames = framesIn(stack).map(sourceOf);
    if (frames.length === 0) return stack;
    const lines = ownFrames(frames)
      .slice(0, MAX_FRAMES)
      .map(
        ({ name, ...place }) =>
          `\n  at ${name ? `${name} (${placeText(place, pageUrl)})` : placeText(place, pageUrl)}`,
      );
    const more = frames.length - lines.length;
    // Another argument of the same call may follow the last frame on its line.
    const rest = /:\d+:\d+\)?( (?!<anonymous>).*)$/.exec(stack.slice(stack.lastIndexOf('\n')))?.[1] ?? '';
    return lines.join('') + (more > 0 ? `\n  (${more} more)` : '') + rest;
  });
}
