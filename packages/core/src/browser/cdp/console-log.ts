import { clip } from '../../shared/marks.ts';
import { groupBy } from '../../shared/objects.ts';
import { RECALL_MS, SOURCE_MAP_MS } from '../../shared/time-limits.ts';
import { within } from '../../shared/waiting.ts';
import { expanded, formatted, isNested, previewOf, type Value } from './console-values.ts';
import type { Place, SourceMaps } from './source-maps.ts';
import {
  framesIn,
  isLibrary,
  messageIn,
  ownFrames,
  placeText,
  type StackFrame,
  withShortStacks,
} from './stacks.ts';
import type { NetworkSession } from './workers.ts';

const MAX_LINES = 500;
const MAX_TEXT = 10_000;
const MAX_ERRORS = 5;
/** Past this, a page that logs in a loop gets only previews. */
const MAX_EXPANDING = 100;
const DISCARD_EVERY = 100;
const UNPRINTED = ['endGroup', 'clear'];

interface Line {
  type: string;
  text: string;
  cdp: NetworkSession;
  pageUrl: string;
  /** The places in its stacks that have been looked up, by `keyOf`. */
  sources?: Map<string, Place>;
  exceptionId?: number;
}

export interface PageError {
  message: string;
  at?: string;
}

/** A copy, since a slice would keep the whole of a long line in memory. */
const shortened = (text: string): string =>
  text.length > MAX_TEXT ? structuredClone(`${clip(text, MAX_TEXT)} (${text.length} characters)`) : text;

const keyOf = ({ url, line, column }: Place): string => `${url}:${line}:${column}`;
const sourceIn =
  ({ sources }: Line) =>
  (frame: StackFrame): StackFrame => ({ ...frame, ...sources?.get(keyOf(frame)) });

/** A tab's most recent console lines and uncaught errors. */
export class ConsoleLog {
  private readonly lines: Line[] = [];
  private total = 0;
  private totalAtLoad = 0;
  /** The uncaught errors of the page's own code that no result has told of, by their text. */
  private readonly errors = new Map<string, Line>();
  private readonly expanding = new Set<Promise<unknown>>();
  private undiscarded = 0;

  constructor(
    private readonly maps: SourceMaps,
    /** Whether a script at this URL is the page's own. */
    private readonly isOwn: (url: string, pageUrl: string) => boolean,
    private pageUrl: string,
  ) {}

  /** Without `isMain`, the session is that of a worker, or of another site's frame. */
  watch(cdp: NetworkSession, isMain: boolean): void {
    cdp.on('Runtime.consoleAPICalled', ({ type, args }) => {
      if (!UNPRINTED.includes(type)) this.addValues(cdp, type, args);
    });
    cdp.on('Runtime.exceptionThrown', ({ exceptionDetails: details }) => {
      const { text, exception, stackTrace, url, lineNumber, columnNumber, exceptionId } = details;
      const thrown = exception ? `${text} ${previewOf(exception)}` : text;
      // What is no Error has no stack of its own, and neither has a syntax error.
      const frames = stackTrace?.callFrames ?? [{ url, lineNumber, columnNumber }];
      const stack = frames
        .filter((frame) => frame.url)
        .map((frame) => `\n    at ${frame.url}:${frame.lineNumber + 1}:${frame.columnNumber + 1}`);
      const whole =
        framesIn(shortened(thrown)).length > 0 ? thrown : clip(thrown, MAX_TEXT / 2) + stack.join('');
      this.noteError(Object.assign(this.add(cdp, 'error', whole), { exceptionId }), isMain);
    });
    // A rejection has been handled after all.
    cdp.on('Runtime.exceptionRevoked', ({ exceptionId }) => {
      for (const [text, line] of this.errors)
        if (line.cdp === cdp && line.exceptionId === exceptionId) this.errors.delete(text);
    });
    // What the browser itself says, such as why it has blocked something.
    cdp.on('Log.entryAdded', ({ entry: { level, text, source, networkRequestId } }) => {
      const isToldElsewhere = source === 'worker' || (source === 'network' && networkRequestId);
      if (level !== 'verbose' && !isToldElsewhere) this.add(cdp, level, text);
    });
  }

  noteLoad(url: string): void {
    this.totalAtLoad = this.total;
    this.pageUrl = url;
  }

  add(cdp: NetworkSession, type: string, text: string): Line {
    const line = { type, text: shortened(text), cdp, pageUrl: this.pageUrl };
    this.total++;
    if (this.lines.push(line) > MAX_LINES) this.lines.shift();
    return line;
  }

  /** The lines since the page last loaded, or with `all` those before too. `total` counts those that were dropped. */
  async read(all: boolean): Promise<{ messages: { type: string; text: string }[]; total: number }> {
    const total = all ? this.total : this.total - this.totalAtLoad;
    const last = (count: number): Line[] => this.lines.slice(Math.max(0, this.lines.length - count));
    // The scripts of an earlier page are gone, and may have been edited since.
    const [lines, present] = [last(total), last(this.total - this.totalAtLoad)];
    await within(Promise.all(this.expanding), RECALL_MS, null);
    await this.findSources(present);
    const messages = lines.map((line) => ({
      type: line.type,
      text: withShortStacks(line.text, sourceIn(line), line.pageUrl),
    }));
    return { messages, total };
  }

  /** The first few different errors since the last call of this, and how many more there were. */
  async takeErrors(): Promise<{ errors: PageError[]; more: number }> {
    const all = [...this.errors.values()];
    this.errors.clear();
    const lines = all.slice(0, MAX_ERRORS);
    await this.findSources(lines);
    const errors = lines.map((line) => {
      const [frame] = ownFrames(framesIn(line.text).map(sourceIn(line)));
      const message = messageIn(line.text).replace(/^Uncaught (\(in promise\) )?/, '');
      return { message, ...(frame && { at: placeText(frame, line.pageUrl) }) };
    });
    return { errors, more: all.length - lines.length };
  }

  private noteError(line: Line, isMain: boolean): void {
    const frames = framesIn(line.text);
    const isOwn = frames.length > 0 ? frames.some(({ url }) => this.isOwn(url, line.pageUrl)) : isMain;
    // One fault may be reached by several ways.
    const key = [messageIn(line.text), ...ownFrames(frames).slice(0, 1).map(keyOf)].join('\n');
    if (isOwn && this.errors.size < MAX_LINES && !this.errors.has(key)) this.errors.set(key, line);
  }

  private addValues(cdp: NetworkSession, type: string, args: Value[]): void {
    const line = this.add(cdp, type, formatted(args, args.map(previewOf)));
    this.undiscarded++;
    if (!args.some(isNested) || this.expanding.size >= MAX_EXPANDING) {
      this.discard(cdp);
      return;
    }
    const work = Promise.all(args.map((value) => expanded(cdp, value))).then((texts) => {
      line.text = shortened(formatted(args, texts));
      this.expanding.delete(work);
      this.discard(cdp);
    });
    this.expanding.add(work);
  }

  /** The browser keeps every logged object alive for the debugger. */
  private discard(cdp: NetworkSession): void {
    if (this.undiscarded < DISCARD_EVERY || this.expanding.size > 0) return;
    this.undiscarded = 0;
    cdp.send('Runtime.discardConsoleEntries').catch(() => {});
  }

  private async findSources(lines: Line[]): Promise<void> {
    const placesIn = ({ text }: Line): Place[] => framesIn(text).filter((frame) => !isLibrary(frame));
    const open = lines.filter((line) => !line.sources && placesIn(line).length > 0);
    const lookUps = [...groupBy(open, ({ cdp }) => cdp)].map(async ([cdp, ofSession]) => {
      const places = [...new Map(ofSession.flatMap(placesIn).map((place) => [keyOf(place), place])).values()];
      const found = await this.maps.inScripts(cdp, places);
      const sources = new Map(places.map((place, index) => [keyOf(place), found[index] as Place]));
      for (const line of ofSession) line.sources = sources;
    });
    if (lookUps.length > 0) await within(Promise.all(lookUps), SOURCE_MAP_MS, null);
  }
}
