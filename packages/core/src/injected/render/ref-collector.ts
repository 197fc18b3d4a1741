import { clip, MARK } from '../../shared/marks.ts';
import { controlRole } from '../aria/roles.ts';
import { dependOn } from '../dom/dependencies.ts';
import { isText, someChild } from '../dom/tree.ts';
import { isLegible } from '../model/legibility.ts';
import type { Obstacles } from '../model/obstacles.ts';
import type { PageNode } from '../model/page-node.ts';
import { controlLine, descriptionOf } from '../refs/descriptions.ts';
import { briefContextOf, identify, markOf, type RefRecord, type Seen } from '../refs/identity.ts';
import type { Lines } from './lines.ts';

const PLACEHOLDER = /\uFDD0(\d+)\uFDD1/g;
const MAX_BRIEF = 40;
const MAX_RUN = 9;
/** The most that a control's line has beside its name and its states. */
const LINE_OVERHEAD = 34;

/** The text of a walk, for one that has seen `by` more elements before it. */
export const renumbered = (text: string, by: number): string =>
  by === 0 ? text : text.replace(PLACEHOLDER, (_, index) => `${MARK.open}${Number(index) + by}${MARK.close}`);

/** A control as a snapshot lists it. */
export interface Listed extends Seen {
  /** Its name, or the one that was inferred. */
  label: string;
  covered: boolean;
  /** Its content has lines of its own. */
  brief?: boolean;
}

interface Wording {
  /** Its content follows, so its name need not say it all. */
  brief?: boolean;
  /** Its content follows on the same line, in the place of its name. */
  bare?: boolean;
  note?: string;
}

/** The elements that one walk gives refs to. They stand as placeholders until the walk has seen them all. */
export class RefCollector {
  /** The heading that the walk is under, once it knows. */
  section: string | undefined;
  /** The controls of an interactive walk. */
  readonly listed: Listed[] = [];
  readonly seen: Seen[] = [];
  /** For a walk that takes parts from an earlier one: the elements in which something has changed since. */
  changed: Set<Element> | undefined;
  private run = { label: '', size: 0, count: 0 };

  constructor(
    private readonly lines: Lines,
    private readonly interactive: boolean,
    private readonly obstacles: Obstacles | undefined,
  ) {}

  add(element: Element, role: string, name: string): string {
    return `${MARK.open}${this.seen.push({ element, role, name, section: this.section }) - 1}${MARK.close}`;
  }

  /** Writes a control. */
  announce(element: Element, role: string, name: string, node: PageNode, how: Wording = {}): void {
    const { brief = false, bare, note } = how;
    const { lines } = this;
    const obstacle = node.covered
      ? role !== 'link' && 'covered'
      : !node.unseen && this.obstacles?.of(element, role);
    const notes = [
      ...(note ? [note] : []),
      ...(obstacle ? [obstacle] : []),
      // Such a field is usually a trap for robots.
      ...(node.unseen && role === 'textbox' ? ['out of sight'] : []),
      ...(name && someChild(element, (child) => isText(child) && child.data.trim()) && !isLegible(node)
        ? ['hidden text']
        : []),
    ];
    const description = descriptionOf(element, role, name, notes, brief);
    if (!name && !this.interactive && role !== controlRole(element) && this.repeats(description)) return;
    const mark = this.add(element, role, name);
    if (this.interactive)
      this.listed.push({ element, role, name, label: description.label, covered: node.covered, brief });
    if (brief) description.label = bare ? '' : clip(description.label, MAX_BRIEF);
    const suffix = this.interactive ? description.suffix : MARK.nameEnd + description.suffix;
    const line = controlLine(mark, role, { ...description, suffix });
    if (this.interactive) lines.ownLine([line, mark, description.label].join(MARK.context));
    else if (role !== 'link') lines.ownLine(line);
    else {
      const raw = element.textContent ?? '';
      if (/^\s/.test(raw)) lines.text(' ');
      lines.link(`[${description.label}](${mark})${description.suffix}`, line);
      if (/\s$/.test(raw)) lines.text(' ');
    }
  }

  /** Whether a nameless thing only lengthens a run of its like, as the 365 days of a chart would. */
  private repeats({ label, suffix }: { label: string; suffix: string }): boolean {
    const { run, lines } = this;
    dependOn();
    const follows =
      run.label === label && lines.size - run.size < label.length + suffix.length + LINE_OVERHEAD;
    this.run = { label, size: lines.size, count: follows ? run.count + 1 : 1 };
    if (this.run.count === MAX_RUN + 1) lines.ownLine('(more like it; interactive lists all)');
    return this.run.count > MAX_RUN;
  }

  /** The walk's text, with each element's mark in place. `whole`: the walk saw all of the document. */
  finish(whole: boolean): string {
    const records = identify(this.seen, whole, this.changed);
    const byElement = new Map(
      this.interactive ? this.seen.map(({ element }, at) => [element, records[at]]) : [],
    );
    for (const control of this.listed) control.record = byElement.get(control.element);
    const text = this.lines.toString();
    return text.replace(PLACEHOLDER, (_, index: string, at: number) => {
      const record = records[Number(index)] as RefRecord;
      return text[at - 1] === MARK.context ? briefContextOf(record) : markOf(record);
    });
  }
}
