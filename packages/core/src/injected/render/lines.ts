import { GROUP, MARK, printable } from '../../shared/marks.ts';

/** What a ref adds to a link, beyond the placeholder that stands for it. */
const REF_SIZE = 1;

/** The line that is being written. */
export interface OpenLine {
  line: string;
  prefix: string;
  preformatted: boolean;
  firstLink: { inline: string; alone: string } | undefined;
}

export interface Position {
  count: number;
  size: number;
}

/** What a piece of a walk has written, and how it has left the open line. */
export interface Written {
  text: string;
  size: number;
  open: OpenLine;
}

/** Gathers running text into lines. */
export class Lines {
  /** About how many characters there are so far. */
  size = 0;
  /** While set, a break is only a space: a table row or a heading stays on one line. */
  joined = false;
  /** May change a finished line. */
  rewrite: ((line: string) => string) | undefined;
  private readonly done: string[] = [];
  private line = '';
  private prefix = '';
  private preformatted = false;
  /** The first link on the line, and how it reads when it has the line to itself. */
  private firstLink: OpenLine['firstLink'];

  /** `resumed`: the first line goes on from an earlier part. `grouped`: groups of lines are marked. */
  constructor(
    private resumed: boolean,
    private readonly grouped: boolean,
  ) {}

  get atLineStart(): boolean {
    return this.line === '' && this.prefix === '' && !this.resumed;
  }

  text(raw: string, preformatted = false): void {
    if (preformatted && !this.joined) {
      this.preformatted = true;
      this.append(printable(raw).replaceAll('\xA0', ' '));
      return;
    }
    const text = printable(raw).replace(/\s+/g, ' ');
    const afterSpace = this.line === '' ? !this.resumed : this.line.endsWith(' ');
    this.append(afterSpace && text.startsWith(' ') ? text.slice(1) : text);
  }

  /** Adds our own notation. */
  append(text: string): void {
    this.line += text;
    this.size += text.length;
  }

  link(inline: string, alone: string): void {
    this.firstLink ??= { inline, alone };
    this.append(inline);
    this.size += REF_SIZE;
  }

  /** Opens the next line that holds anything, as a list item's number does. */
  startWith(prefix: string): void {
    this.prefix = this.joined ? this.prefix : prefix;
  }

  endItem(): void {
    this.break();
    this.startWith('');
  }

  ownLine(text: string): void {
    this.break();
    this.append(text);
    this.break();
  }

  /** A line of our own between two others, which takes no number and counts for nothing. */
  markLine(mark: string): void {
    this.done.push(`${mark}\n`);
  }

  /** Returns what `write` adds, on one line, instead of keeping it. */
  capture(write: () => void): string {
    const { line, joined, firstLink, resumed, size } = this;
    Object.assign(this, { line: '', joined: true, resumed: false });
    write();
    const captured = this.line.trim();
    Object.assign(this, { line, joined, firstLink, resumed, size });
    return captured;
  }

  get open(): OpenLine {
    const { line, prefix, preformatted, firstLink } = this;
    return { line, prefix, preformatted, firstLink };
  }

  isAt({ line, prefix, preformatted, firstLink }: OpenLine): boolean {
    return (
      line === this.line &&
      prefix === this.prefix &&
      preformatted === this.preformatted &&
      firstLink?.alone === this.firstLink?.alone
    );
  }

  get position(): Position {
    return { count: this.done.length, size: this.size };
  }

  /** What has been written since, for `replay`. Later positions are of no use after this. */
  since({ count, size }: Position): Written {
    const text = this.done.splice(count).join('');
    if (text) this.done.push(text);
    return { text, size: this.size - size, open: this.open };
  }

  /** Changes the finished lines that have been written since. */
  edit({ count }: Position, change: (text: string) => string): void {
    const text = this.done.splice(count).join('');
    const changed = change(text);
    if (changed) this.done.push(changed);
    this.size += changed.length - text.length;
  }

  replay({ text, size, open }: Written): void {
    if (text) this.done.push(text);
    this.size += size;
    ({
      line: this.line,
      prefix: this.prefix,
      preformatted: this.preformatted,
      firstLink: this.firstLink,
    } = open);
  }

  break(): void {
    if (this.joined) {
      this.text(' ');
      return;
    }
    let line = this.preformatted ? this.line.replace(/^\n+/, '').trimEnd() : this.line.trimEnd();
    if (line === this.firstLink?.inline) line = this.firstLink.alone;
    if (line || this.resumed) {
      const text = `${this.prefix}${this.rewrite?.(line) ?? line}\n`;
      const isVerbatim = this.grouped && line.includes('\n');
      this.done.push(isVerbatim ? `${MARK.item}${GROUP.verbatim}\n${text}${MARK.item}\n` : text);
      this.prefix = '';
      this.size++;
    }
    this.line = '';
    this.firstLink = undefined;
    this.preformatted = false;
    this.resumed = false;
  }

  /** Everything so far. It ends without a line break if the walk stopped inside a line. */
  toString(): string {
    return this.done.join('') + (this.line ? this.prefix + this.line : '');
  }
}
