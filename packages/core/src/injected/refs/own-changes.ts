/** Lets refs outlive what the caller's own action does to a control and its row, as when "Play" becomes "Pause". */
import { nameOf } from '../aria/names.ts';
import { FIELD_ROLES } from '../aria/roles.ts';
import { childElements, parentOf } from '../dom/tree.ts';
import { keptForLongLists } from '../dom/until-changed.ts';
import { isRow, keepsName, ownKeys, type RefRecord } from './identity.ts';
import { namesAnother, removes, turnsThePage } from './intent.ts';
import { RowReader, type RowRecord, rowRecordsOf } from './row-records.ts';
import type { RowKind } from './rows.ts';
import { areEqual, type Cause, isSameRow, type RowLook } from './sameness.ts';

function causeOf({ role, name }: RefRecord): Cause | undefined {
  if (FIELD_ROLES.has(role)) return 'input';
  return removes(name) || turnsThePage(name) ? undefined : 'click';
}

/** A row around the control, and a way to find what stands in its place if the page draws it anew. */
interface Around {
  kind: RowKind;
  row: RowRecord;
  find(): Element | undefined;
}

const indexesIn = keptForLongLists(
  [],
  (parent) => new Map(childElements(parent).map((child, index) => [child, index])),
);

function rowsAround(element: Element, reader: RowReader): { rows: Around[]; find: Around['find'] } {
  const parent = parentOf(element);
  const above = parent && rowsAround(parent, reader);
  const index = parent ? (indexesIn(parent).get(element) ?? -1) : 0;
  const find = (): Element | undefined => {
    if (element.isConnected) return element;
    const home = above?.find();
    return home && childElements(home)[index];
  };
  const current = rowRecordsOf(element).filter(([kind, row]) =>
    reader.stillShows(element, { kind, level: 0, row }),
  );
  return { rows: [...current.map(([kind, row]) => ({ kind, row, find })), ...(above?.rows ?? [])], find };
}

/** Whether a control was renamed alone. In a list that reuses its nodes, its neighbours change or go with it. */
function changedAlone(before: RowLook, now: RowLook): boolean {
  const peers = before.near.filter((peer) => peer !== before.own);
  const gone = peers.filter((peer) => !now.near.includes(peer));
  const tookOver = gone.some(({ words }) => areEqual(words, now.own.words));
  return now.size >= before.size && !tookOver && gone.length <= peers.length / 2;
}

/** Call it before the input. The returned function takes in what has changed since, unless it is another record. */
export function expectChange(record: RefRecord, element: Element): () => void {
  const cause = causeOf(record);
  const first = new RowReader();
  const { rows } = rowsAround(element, first);
  const before = first.lookAt(element, 'row');
  const ownWords = before.own.words;

  function takeInName(reader: RowReader): void {
    const [name, keys] = [nameOf(element, record.role), ownKeys(element, record)];
    const leadsElsewhere = record.role === 'link' && !areEqual(keys, record.keys);
    const isAnother = leadsElsewhere || (!keepsName(record, name) && namesAnother(record.name, name));
    if (isAnother || !changedAlone(before, reader.lookAt(element, 'row'))) return;
    record.name = name;
    if (!removes(name)) record.keys = keys;
  }

  function causeFor({ kind, row }: Around, { own }: RowLook): Cause | undefined {
    // A row that holds nothing but the button changes with the button's name.
    if (record.role === 'button' && /\p{L}/u.test(record.name) && areEqual(row.look.own.words, ownWords))
      return 'input';
    if (kind === 'row' || kind === 'run') return cause;
    // A heading may echo what is typed. A dropdown that changes it has picked another record.
    const typed = record.role === 'textbox' ? (element as HTMLInputElement).value : '';
    return typed && own.words.some((word) => word.includes(typed)) ? 'input' : 'click';
  }

  return () => {
    const reader = new RowReader();
    if (element.isConnected && !isRow(record)) takeInName(reader);
    for (const around of cause ? rows : []) {
      const { kind, row, find } = around;
      const part = find();
      const look = part && reader.lookAt(part, kind);
      if (!look || !isSameRow(row.look, look, causeFor(around, look))) continue;
      Object.assign(row.look.own, look.own);
      row.look = look;
    }
    if (cause !== 'input' || !element.isConnected) return;
    // The field that picked another record serves that one too.
    record.anchors = record.anchors.map((anchor) =>
      anchor.kind === 'heading' ? reader.anchor(element, anchor) : anchor,
    );
  };
}
