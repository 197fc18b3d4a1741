import type { Field } from '../claim-form.ts';
import type { Connection, Launch } from '../connection.ts';

/** One MCP server under test. */
export interface Tool {
  /** As `--only` takes it. */
  id: string;
  name: string;
  version: string;
  /** Installs the server if need be, and says how to start it. */
  prepare(chromium: string, ...origins: string[]): Promise<Launch>;
  drive(server: Connection): Driver;
  /** Opens a URL in a session of the tool's command line, for a tool whose command line is measured. */
  openShell?(chromium: string, url: string): Promise<Shell>;
}

/** A browser that stays open between commands. */
interface Shell {
  snapshot(): Promise<string>;
  /** Finds a button, and returns the commands that click it and show the effect. */
  findButton(label: string): Promise<() => Promise<string>>;
  close(): Promise<unknown>;
}

/**
 * A tool's cheapest calls for each piece of work. Methods return the text that a model would see.
 * A driver acts by the refs of a snapshot and is never told what result will be checked.
 */
export interface Driver {
  /** Opens a URL and returns its first snapshot. */
  open(url: string): Promise<string>;
  snapshot(): Promise<string>;
  /** The parts that follow a snapshot, for a tool that gives it in parts. */
  rest?(first: string): Promise<string[]>;
  /** Each finds a button on the open page, and returns the step that clicks it and shows the effect. */
  waysToClick: ((label: string) => Promise<() => Promise<string>>)[];
  /**
   * Opens a form, fills it in, submits it and shows the outcome. A form that leads to another page comes with
   * `nextPage`, a text of that page, for a tool that must be told what to wait for.
   */
  submitForm(url: string, fields: Field[], submit: string, nextPage?: string): Promise<string>;
  /** Given the snapshot of a page with a grid, goes down its rows. It makes one call each time it is resumed. */
  readGrid(page: string): AsyncIterable<string>;
  /** Runs a function in the page and shows its result, for a tool that has no action to get a grid out. */
  evaluate?(source: string): Promise<string>;
  /** Answers a goal from a page in one call, for a tool that can. */
  browseFor?(url: string, goal: string): Promise<string>;
  /** Ends what would outlive the server's process. */
  quit?(): Promise<unknown>;
}

/** The ref that `notation` captures on the snapshot line that holds `control`. */
export function refIn(snapshot: string, control: string, notation: RegExp): string {
  const line = snapshot.split('\n').find((candidate) => candidate.includes(control));
  const ref = line?.match(notation)?.[1];
  if (!ref) throw new Error(`No ref for ${control} in:\n${snapshot.slice(0, 1000)}`);
  return ref;
}
