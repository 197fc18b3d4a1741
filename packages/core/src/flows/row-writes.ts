/** Follows the writes of the running row: it tells of the first before that leaves, and knows which may have taken effect. */
import { createRequestRules, type RequestRules } from '@tabwarden/policy';
import type { Refusal, Write } from '../browser/cdp/writes.ts';
import type { Denial, Gate, Outgoing } from '../browser/guard/screening.ts';
import type { Tabs } from '../browser/tab/tabs.ts';
import type { Settings } from '../config/settings.ts';
import { TypedTexts } from '../session/typed-texts.ts';
import { clip } from '../shared/marks.ts';
import { toFailure } from '../shared/result.ts';

interface RunningRow {
  cells: string[];
  startedAt: number;
  /** Throws if the write must not leave. */
  beforeWrite(): void;
  passed: Set<Outgoing>;
  /** It has failed, and nothing more of it may leave. */
  isSealed?: boolean;
}

const SEALED: Denial = { error: 'aborted', message: 'Its row had failed already.' };

/** A beacon, a poll or what a page sends as it loads is the page's own business, unless it holds one of the cells. */
function isPagesOwn({ caused, request, sent }: Write, cells: string[]): boolean {
  if (request.resource_type === 'document' || (caused && request.resource_type !== 'ping')) return false;
  const texts = new TypedTexts();
  for (const cell of cells) texts.note(cell);
  return !texts.areIn(sent, '');
}

/** Nothing for one that no tab has followed, such as a service worker's. */
const writeOf = ({ networkId }: Outgoing, tabs: Tabs | undefined): Write | undefined =>
  tabs?.writes.recent.findLast(({ id }) => id === networkId);

function wasTurnedDown({ fate, request: { status }, cameBack }: Write): boolean {
  return status !== null && status < 500 && (fate === 'failed' || cameBack === true);
}

export class RowWrites implements Gate {
  readonly watches = 'possibleWrites';
  /** The context that it guards. */
  tabs: Tabs | undefined;
  private readonly rules: RequestRules;
  private row: RunningRow | undefined;
  private usesSockets = false;

  constructor(
    { allowPost }: Settings,
    private readonly refusalOf: (write: Write) => Refusal | undefined,
  ) {
    this.rules = createRequestRules({ allowPost });
  }

  async guard(tabs: Tabs): Promise<void> {
    if (tabs === this.tabs) return;
    tabs.guarded.onRefusal((_, outgoing) => outgoing && this.row?.passed.delete(outgoing));
    await tabs.guarded.addGate(this);
    this.tabs = tabs;
  }

  begin(cells: string[], beforeWrite: () => void): void {
    this.row = { cells, beforeWrite, startedAt: Date.now(), passed: new Set() };
  }

  async admit(outgoing: Outgoing): Promise<Denial | true> {
    if (!(await this.rules.decide(outgoing.request)).write || !this.row) return true;
    if (this.row.isSealed) return SEALED;
    try {
      this.row.beforeWrite();
    } catch (error) {
      return toFailure(error);
    }
    this.row.passed.add(outgoing);
    // Guarding a long poll in this way would hold up the site's other requests.
    const write = writeOf(outgoing, this.tabs);
    outgoing.once ||= !write || !isPagesOwn(write, this.row.cells);
    return true;
  }

  /** A message on an open WebSocket cannot be held, so on such a page any input counts as a write. */
  beforeInput(): void {
    this.usesSockets ||= (this.tabs?.all() ?? []).some(({ traffic }) => traffic.hasUsedSocket);
    if (this.usesSockets) this.row?.beforeWrite();
  }

  /** Refuses the row's further writes, and gives the function that says which earlier one may have taken effect. */
  seal(): () => string | undefined {
    const { row, tabs } = this;
    if (!row || !tabs) return () => undefined;
    row.isSealed = true;
    const traffics = tabs.all().map(({ traffic }) => traffic);
    return () => {
      const write = [...row.passed].find((outgoing) => this.mayHaveActed(outgoing, tabs, row.cells));
      if (write) return `A ${write.request.method} to ${clip(write.request.url, 200)}`;
      const messages = traffics.flatMap(({ carriers }) => carriers).filter(({ request }) => !request);
      // A crash takes the tabs, and what they knew, with it.
      const hasSent = messages.some(({ at }) => at >= row.startedAt) || (this.usesSockets && tabs.closed);
      return hasSent ? 'A message over a WebSocket' : undefined;
    };
  }

  /** Says whether the row has sent any write. One that was sealed stays so until the next begins. */
  end(): boolean {
    const hasWritten = Boolean(this.row?.passed.size) || this.usesSockets;
    if (!this.row?.isSealed) this.row = undefined;
    // The next row must not fail for these.
    this.tabs?.writes.owned.splice(0);
    return hasWritten;
  }

  private mayHaveActed(outgoing: Outgoing, tabs: Tabs, cells: string[]): boolean {
    const write = writeOf(outgoing, tabs);
    if (!write) return true;
    const wasRefused = write.request.status === null && this.refusalOf(write) !== undefined;
    return !wasRefused && !wasTurnedDown(write) && !isPagesOwn(write, cells);
  }
}
