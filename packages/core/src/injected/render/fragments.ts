/** What each element added to a reading, kept so that the next reading need not visit those that have not changed. */
import type { Dependent, Staleness } from '../changes/staleness.ts';
import { recordingDependencies } from '../dom/dependencies.ts';
import type { PageNode } from '../model/page-node.ts';
import type { Seen } from '../refs/identity.ts';
import type { OpenLine, Written } from './lines.ts';
import { renumbered } from './ref-collector.ts';
import type { SnapshotRenderer } from './snapshot.ts';

export interface Fragment {
  children?: Map<Element, Fragment>;
  /** Nothing if the reading ran out of room inside the element. */
  output?: Output;
}

interface Output {
  /** How the walk stood before it. */
  context: number;
  section: string | undefined;
  open: OpenLine;
  seenBefore: number;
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
const contextOf = ({ muted, inControl, unseen, invisible, folded, flexRow }: PageNode): number =>
  +muted | (+inControl << 1) | (+unseen << 2) | (+invisible << 3) | (+folded << 4) | (+flexRow << 5);

/** One reading, which takes what it can from the one before. */
export class FragmentWalk {
  readonly root: Fragment = {};
  readonly dependents: Dependent[] = [];
  private fresh: Fragment | undefined = this.root;
  private element: Element = document.documentElement;

  constructor(
    private readonly renderer: SnapshotRenderer,
    private old: Fragment | undefined,
    private readonly stale: Pick<Staleness, 'deep' | 'shallow'>,
  ) {
    renderer.around = (element, parent, visit) => this.around(element, parent, visit);
  }

  walk(): void {
    recordingDependencies(
      (dependency) => this.dependents.push({ ...dependency, element: this.element }),
      () => this.renderer.walk(),
    );
  }

  private around(element: Element, parent: PageNode, visit: () => void): void {
    const { old: oldParent, fresh: freshParent, element: outer, stale } = this;
    // The parts of a row's line or of a control's name depend on one another, and are read together.
    const keeps = freshParent && !this.renderer.lines.joined && !parent.owner;
    const old = keeps && !stale.deep.has(element) ? oldParent?.children?.get(element) : undefined;
    const context = contextOf(parent);
    const reused = old?.output && !stale.shallow.has(element) && this.replay(old.output, context);
    const fresh = reused ? old : keeps ? {} : undefined;
    if (fresh && freshParent) {
      freshParent.children ??= new Map();
      freshParent.children.set(element, fresh);
    }
    if (reused) return;
    [this.old, this.fresh, this.element] = [old, fresh, element];
    if (fresh) this.record(fresh, context, visit);
    else visit();
    [this.old, this.fresh, this.element] = [oldParent, freshParent, outer];
  }

  private record(fragment: Fragment, context: number, visit: () => void): void {
    const { renderer, dependents } = this;
    const { lines, refs, traversal, lastText } = renderer;
    const [{ open }, { section }] = [lines, refs];
    const [seenBefore, dependentsBefore] = [refs.seen.length, dependents.length];
    const written = lines.record(visit);
    if (traversal.stop) return;
    fragment.output = {
      context,
      section,
      open,
      seenBefore,
      written,
      seen: refs.seen.slice(seenBefore),
      dependents: dependents.slice(dependentsBefore),
      lastSection: refs.section,
      lastText: renderer.lastText === lastText ? undefined : renderer.lastText,
      ended: traversal.ended,
    };
  }

  /** False if the walk does not stand as it did. */
  private replay(output: Output, context: number): boolean {
    const { renderer } = this;
    const { lines, refs, traversal } = renderer;
    const { written } = output;
    if (output.context !== context || output.section !== refs.section || !lines.isAt(output.open))
      return false;
    const shift = refs.seen.length - output.seenBefore;
    if (shift !== 0 && (output.open.line || written.open.line)) return false;
    written.text = renumbered(written.text, shift);
    output.seenBefore += shift;
    lines.replay(written);
    for (const seen of output.seen) refs.seen.push(seen);
    for (const dependent of output.dependents) this.dependents.push(dependent);
    refs.section = output.lastSection;
    renderer.lastText = output.lastText ?? renderer.lastText;
    traversal.ended = output.ended;
    return true;
  }
}
