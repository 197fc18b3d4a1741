/** What each element added to a reading, kept so that the next reading need not visit those that have not changed. */
import type { Dependent, Staleness } from '../changes/staleness.ts';
import { recordingDependencies } from '../dom/dependencies.ts';
import { rootElement } from '../dom/tree.ts';
import type { PageNode } from '../model/page-node.ts';
import type { Memory } from '../model/traversal.ts';
import type { Seen } from '../refs/identity.ts';
import type { OpenLine, Position, Written } from './lines.ts';
import { renumbered } from './ref-collector.ts';
import type { SnapshotRenderer } from './snapshot.ts';

export interface Fragment {
  children?: Map<Element, Fragment>;
  /** Nothing if the reading ran out of room inside the element. */
  output?: Output;
}

/** How the walk stood before an element. */
interface Start {
  context: number;
  section: string | undefined;
  open: OpenLine;
  seenBefore: number;
}

interface Output {
  start: Start;
  /** What it added. */
  written: Written;
  seen: Seen[];
  dependents: Dependent[];
  /** How the walk stood after it. */
  lastSection: string | undefined;
  lastText: Node | undefined;
  ended: boolean;
}

/** What a node hands down to its children. */
const contextOf = ({ muted, inControl, unseen, invisible, folded, flexRow, holder }: PageNode): number =>
  +muted |
  (+inControl << 1) |
  (+unseen << 2) |
  (+invisible << 3) |
  (+folded << 4) |
  (+flexRow << 5) |
  (+!holder << 6);

/** An element that is being visited. */
interface Visit {
  element: Element;
  old: Fragment | undefined;
  /** Nothing if its output is kept only as a part of an ancestor's. */
  fresh: Fragment | undefined;
  start?: Start & { position: Position; dependentsBefore: number; lastText: Node | undefined };
}

/** One reading, which takes what it can from the one before. */
export class FragmentWalk implements Memory {
  readonly root: Fragment = {};
  readonly dependents: Dependent[] = [];
  private readonly outer: Visit[] = [];
  private visit: Visit;

  constructor(
    private readonly renderer: SnapshotRenderer,
    old: Fragment | undefined,
    private readonly stale: Pick<Staleness, 'deep' | 'shallow'>,
  ) {
    this.visit = { element: rootElement(), old, fresh: this.root };
    renderer.memory = this;
  }

  walk(): void {
    recordingDependencies(
      ({ read, value, source }) => this.dependents.push({ read, value, source, element: this.visit.element }),
      () => this.renderer.walk(),
    );
  }

  recalls(element: Element, parent: PageNode): boolean {
    const { visit: around, stale } = this;
    const { lines, refs, lastText } = this.renderer;
    // The parts of a row's line or of a control's name depend on one another, and are read together.
    if (!around.fresh || lines.joined || parent.owner)
      return this.enter({ element, old: undefined, fresh: undefined });
    const old = stale.deep.has(element) ? undefined : around.old?.children?.get(element);
    const context = contextOf(parent);
    const reused =
      old?.output !== undefined && !stale.shallow.has(element) && this.replay(old.output, context);
    const fresh = reused ? old : {};
    around.fresh.children ??= new Map();
    around.fresh.children.set(element, fresh);
    if (reused) return true;
    const { open, position } = lines;
    const [seenBefore, dependentsBefore] = [refs.seen.length, this.dependents.length];
    const start = { context, section: refs.section, open, seenBefore, position, dependentsBefore, lastText };
    return this.enter({ element, old, fresh, start });
  }

  leave(): void {
    const { fresh, start } = this.visit;
    const { lines, refs, traversal, lastText } = this.renderer;
    this.visit = this.outer.pop() as Visit;
    if (!fresh || !start || traversal.stop) return;
    fresh.output = {
      start,
      written: lines.since(start.position),
      seen: refs.seen.slice(start.seenBefore),
      dependents: this.dependents.slice(start.dependentsBefore),
      lastSection: refs.section,
      lastText: lastText === start.lastText ? undefined : lastText,
      ended: traversal.ended,
    };
  }

  private enter(visit: Visit): false {
    this.outer.push(this.visit);
    this.visit = visit;
    return false;
  }

  /** False if the walk does not stand as it did. */
  private replay(output: Output, context: number): boolean {
    const { renderer } = this;
    const { lines, refs, traversal } = renderer;
    const { start, written } = output;
    if (start.context !== context || start.section !== refs.section || !lines.isAt(start.open)) return false;
    const shift = refs.seen.length - start.seenBefore;
    if (shift !== 0 && (start.open.line || written.open.line)) return false;
    written.text = renumbered(written.text, shift);
    start.seenBefore += shift;
    lines.replay(written);
    for (const seen of output.seen) refs.seen.push(seen);
    for (const dependent of output.dependents) this.dependents.push(dependent);
    refs.section = output.lastSection;
    renderer.lastText = output.lastText ?? renderer.lastText;
    traversal.ended = output.ended;
    return true;
  }
}
