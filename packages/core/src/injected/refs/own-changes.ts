/** Lets refs outlive what the caller's own input does in their record, as when "Play" becomes "Pause". */

import { isByPage } from '../activity/origins.ts';
import { nameOf } from '../aria/names.ts';
import { CONTROLS, DIALOGS, FIELD_ROLES, TOGGLE_ROLES } from '../aria/roles.ts';
import {
  ancestorAt,
  childElements,
  closest,
  isInside,
  keptForLongLists,
  parentOf,
  upFrom,
} from '../dom/tree.ts';
import { differenceOf, type Facts, readAlike, readsAs, type Word } from './facts.ts';
import {
  type Anchor,
  intact,
  type RefRecord,
  recentRecords,
  recordOf,
  retire,
  wordingOf,
  wordsNow,
} from './identity.ts';
import { type Kind, type Look, lengthOfList, neighboursOf, Reader } from './looks.ts';

/** The most records, and the most names, that one input is watched for. Others get new refs if it changes them. */
const MAX_WATCHED = 200;

/** Finds an element again, or what stands in its place if the page has drawn it anew. */
type Finder = () => Element | undefined;

const childrenOf = keptForLongLists(childElements);

function finderOf(element: Element): Finder {
  const parent = parentOf(element);
  const above = parent && finderOf(parent);
  const index = parent ? childrenOf(parent).indexOf(element) : 0;
  return () => {
    if (element.isConnected) return element;
    const home = above?.();
    return home && childElements(home)[index];
  };
}

/** A part of the page before the input, among its neighbours. */
class Before {
  readonly find: Finder;
  private readonly length: number;
  private readonly neighbours: { find: Finder; words: Word[] }[];

  constructor(part: Element, reader: Reader, hasNeighbours = true) {
    this.find = finderOf(part);
    this.length = hasNeighbours ? lengthOfList(part) : 0;
    this.neighbours = (hasNeighbours ? neighboursOf(part) : []).map((other) => ({
      find: finderOf(other),
      words: reader.factsAt(other, 'box').words,
    }));
  }

  /** Whether its list has moved, as one does that reuses its nodes. What the part shows then is another record. */
  hasMoved(part: Element, reader: Reader, isRow: boolean): boolean {
    const changed = this.neighbours.filter(({ find, words }) => {
      const other = find();
      return !other || !readAlike(reader.factsAt(other, 'box').words, words);
    });
    const tookOver = changed.some(({ words }) => readAlike(reader.factsAt(part, 'box').words, words));
    const allChanged = changed.length > 0 && changed.length === this.neighbours.length;
    return tookOver || (isRow && (allChanged || lengthOfList(part) < this.length));
  }

  /** Whether a text is left that told it from its neighbours. What has none goes by its first text. */
  keepsItsName(before: Facts, now: Facts, isRow: boolean): boolean {
    const shared = isRow ? this.neighbours.flatMap(({ words }) => words) : [];
    const names = before.words.slice(0, shared.length > 0 ? undefined : 1);
    return names.some(
      (name) =>
        now.words.some((word) => readsAs(word, name)) && !shared.some(({ text }) => text === name.text),
    );
  }
}

interface Watched {
  look: Look;
  kind: Kind;
  before: Before;
  /** The input is not in it, but ticks a row that it may count, as "2 selected" does. */
  isFar: boolean;
}

const lettersOf = (words: Word[]): string => words.map(({ text }) => text.replace(/\P{L}/gu, '')).join('');

/** Made just before input is sent to a control. It takes in what has changed since, unless that is another record. */
export class OwnChanges {
  private readonly watched: Watched[] = [];
  private readonly named: { record: RefRecord; before: Before }[];
  /** The input sets a value. A press may instead bring up the next record. */
  private readonly setsValue: boolean;
  private readonly isInList: boolean;

  constructor(
    private readonly record: RefRecord,
    readonly element: Element,
    chooses = false,
  ) {
    const reader = new Reader();
    this.setsValue = chooses || FIELD_ROLES.has(record.role);
    this.isInList = record.anchors[0]?.kind === 'row';
    const form = this.setsValue || TOGGLE_ROLES.has(record.role) ? this.formAround() : undefined;
    this.watchRecords(form, reader);
    const others = [...(form?.querySelectorAll(CONTROLS) ?? [])].slice(0, MAX_WATCHED).map(recordOf);
    // A clickable row is named by its text.
    others.push(...upFrom(element).map(recordOf));
    this.named = [...new Set([record, ...others])].flatMap((one) => {
      const control = one && intact(one, reader);
      return control ? { record: one, before: new Before(control, reader, isInside(element, control)) } : [];
    });
  }

  /** Whether the control's own row is still in its place, so that the running action may go on with it. */
  isInPlace(): boolean {
    const reader = new Reader();
    const rows = this.watched.filter(({ kind }) => kind === 'row' || kind === 'run');
    return (
      this.element.isConnected &&
      rows.every((one) => {
        const part = one.before.find();
        return part && (reader.matches(part, one.kind, one.look) || this.isOwn(one, part, reader, true));
      })
    );
  }

  /** Whether one of the page's own timers has rewritten the control or its record since. */
  isOvertaken(): boolean {
    const reader = new Reader();
    const { record, element } = this;
    const name = nameOf(element, record.role);
    const isRewritten = (anchor: Anchor): boolean =>
      differenceOf(anchor.look.facts.words, wordsNow(element, anchor, reader)).come.some(({ text }) =>
        isByPage(text),
      );
    return (name !== record.name && isByPage(name)) || record.anchors.some(isRewritten);
  }

  /** `shown`: the caller will see the change before it acts again. */
  takeIn(shown: boolean): void {
    const reader = new Reader();
    let replaced = false;
    for (const one of this.watched) {
      const { look, kind, before } = one;
      const part = before.find();
      if (!part || reader.matches(part, kind, look) || !this.isOwn(one, part, reader, shown)) continue;
      const now = reader.newLook(part, kind);
      const { gone, come } = differenceOf(look.facts.words, now.facts.words);
      const isItsRecord = this.record.anchors.some((anchor) => anchor.look === look);
      replaced ||= isItsRecord && lettersOf(gone) !== '' && ![lettersOf(gone), ''].includes(lettersOf(come));
      Object.assign(look, now);
    }
    const { wording } = this.record;
    for (const { record, before } of this.named) {
      const control = before.find();
      if (control && !before.hasMoved(control, reader, true)) takeNewName(record, control);
    }
    // A second press in the same call could not tell a new state from the next record.
    const isButton = !this.setsValue && !TOGGLE_ROLES.has(this.record.role);
    if (replaced && !shown && isButton && this.record.wording === wording) retire(this.record);
  }

  /** All of a form, a dialog or a card may answer to one of its fields. A row's field answers only for that row. */
  private formAround(): Element | undefined {
    const homes = this.record.anchors.filter(
      ({ kind }) => kind === 'row' || kind === 'box' || kind === 'lead',
    );
    const own = homes.at(-1)?.look.home.deref();
    const form = closest(this.element, (at) => at.matches(`form, ${DIALOGS}`));
    return form && (!own || isInside(own, form)) ? form : own;
  }

  private watchRecords(form: Element | undefined, reader: Reader): void {
    const around = new Set(upFrom(this.element));
    const looks = new Set<Look>();
    const ticksRow = this.isInList && this.record.role === 'checkbox';
    for (const record of [this.record, ...recentRecords()]) {
      for (const { look, kind, level } of record.anchors) {
        if (looks.has(look) || this.watched.length === MAX_WATCHED) continue;
        const home = look.home.deref();
        const isRow = kind === 'row' || kind === 'run';
        const isFar = !home || !(around.has(home) || (!isRow && form?.contains(home)));
        if (isFar && !(ticksRow && !isRow && record.role !== 'link')) continue;
        const control = record.element.deref();
        const part = control?.isConnected && ancestorAt(control, level);
        // The runs of one list have one home, but each is a record of its own.
        if (!part || (kind === 'run' && record !== this.record)) continue;
        looks.add(look);
        if (reader.stillShows(part, kind, look))
          this.watched.push({ look, kind, isFar, before: new Before(part, reader, isRow || kind === 'box') });
      }
    }
  }

  private isOwn(
    { look, kind, before, isFar }: Watched,
    part: Element,
    reader: Reader,
    shown: boolean,
  ): boolean {
    const now = reader.factsAt(part, kind);
    const { gone, come } = differenceOf(look.facts.words, now.words);
    const isRow = kind === 'row' || kind === 'run';
    if (now.key !== look.facts.key || come.some(({ text }) => isByPage(text))) return false;
    if (before.hasMoved(part, reader, isRow)) return false;
    if (isFar) {
      const [went, came] = [gone, come].map((words) => lettersOf(words.filter(({ face }) => !face)));
      return !went || !came || went === came;
    }
    const isEdit = typeof kind === 'number' ? this.record.role === 'textbox' : this.setsValue;
    if (isEdit || gone.length === 0 || come.length === 0 || before.keepsItsName(look.facts, now, isRow))
      return true;
    // Its name has been replaced. In a list that is the next record, and elsewhere it may be.
    return !isRow && (lettersOf(gone) === lettersOf(come) || (shown && !this.isInList));
  }
}

function takeNewName(record: RefRecord, control: Element): void {
  const old = record.element.deref();
  const name = nameOf(control, record.role);
  if (control.localName !== (old ?? control).localName || isByPage(name)) return;
  Object.assign(record, { name, wording: wordingOf(control, record.role, name) });
}
