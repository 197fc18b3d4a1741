/** How a run of many rows is going: on a terminal a bar with the time left, and elsewhere a line a row. */
import { printable } from './output.ts';

interface EndedRow {
  row: number;
  status: string;
  message: string;
  left: number;
}

const BAR_WIDTH = 24;
const CLEAR_LINE = '\r\x1b[K';

const lineOf = ({ row, status, message }: Omit<EndedRow, 'left'>): string =>
  printable(`Row ${row}: ${status}${message && `. ${message}`}`);

function durationOf(ms: number): string {
  const seconds = Math.ceil(ms / 1000);
  const minutes = Math.round(seconds / 60);
  if (seconds < 100) return `${seconds} s`;
  return minutes < 100 ? `${minutes} min` : `${Math.floor(minutes / 60)} h ${minutes % 60} min`;
}

export class Progress {
  private readonly terminal = process.stderr.isTTY && process.env.TERM !== 'dumb';
  private ended = 0;
  private notDone = 0;
  /** When the first row ended. The time before that includes the browser's start. */
  private firstAt = 0;
  private bar = '';

  /** `quiet`: stdout is kept for the result. */
  constructor(private readonly quiet: boolean) {}

  note(row: EndedRow): void {
    const { left, status } = row;
    this.firstAt ||= Date.now();
    this.ended++;
    if (status !== 'done') this.notDone++;
    const { ended, notDone, terminal } = this;
    this.clear();
    if (!this.quiet && (status !== 'done' || !terminal)) console.log(lineOf(row));
    const full = Math.floor((BAR_WIDTH * ended) / (ended + left));
    this.bar = [
      `[${'#'.repeat(full).padEnd(BAR_WIDTH, '-')}] ${ended}/${ended + left}`,
      ended > 1 && `${durationOf(((Date.now() - this.firstAt) / (ended - 1)) * left)} left`,
      notDone > 0 && `${notDone} not done`,
    ]
      .filter(Boolean)
      .join(', ');
    this.draw();
  }

  /** Prints a line above the bar. */
  say(line: string): void {
    this.clear();
    console.error(line);
    this.draw();
  }

  clear(): void {
    if (this.terminal) process.stderr.write(CLEAR_LINE);
  }

  private draw(): void {
    if (this.terminal) process.stderr.write(this.bar.slice(0, (process.stderr.columns || 80) - 1));
  }
}
