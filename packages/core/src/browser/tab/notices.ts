import type { Dialog } from 'playwright-core';
import { clip } from '../../shared/marks.ts';
import type { Fields } from '../../shared/result.ts';
import type { Cut } from '../cdp/cut-documents.ts';

type Kind = 'dialogs' | 'downloads' | 'failed_downloads' | 'blocked' | 'closed_tabs' | 'recording';

const MAX_OF_A_KIND = 20;
const MAX_MESSAGE = 1000;

const WHY_INCOMPLETE: Record<Cut['state'], string> = {
  broken: 'its response was cut off before the end. Loading it again may give the rest',
  stopped: 'its loading was stopped before the end. Loading it again may give the rest',
  arriving: 'its response is still arriving. Use wait_for',
  unknown: 'its response was cut off, or is still arriving. Use wait_for, or load it again',
};

/** Says that what a tab shows is only a part. Every result repeats it for as long as that is so. */
export function cutNotice(cuts: Cut[]): Fields {
  const cut = cuts.find(({ isMain }) => isMain) ?? cuts[0];
  if (!cut) return {};
  const what = `${cut.isMain ? 'The page' : 'The frame'} ${clip(cut.url, 200)}`;
  const others = cuts.length > 1 ? ` Other frames that are only a part: ${cuts.length - 1}.` : '';
  return { incomplete: `${what} is only a part: ${WHY_INCOMPLETE[cut.state]}.${others}` };
}

/** What happened beside the page since the last result, whenever that was. The next result reports it. */
export class Notices {
  /** Counts everything but refusals and dismissed questions, so that an action can tell that it had an effect. */
  happenings = 0;
  readonly recentDialogs: { type: string; message: string }[] = [];
  /** How to answer the next dialogs, and how many of them. */
  armed: { accept: boolean; promptText?: string | undefined; count: number } | undefined;
  private lists = new Map<Kind, { items: unknown[]; more: number }>();

  add(kind: Kind, item: unknown, isEffect: boolean = kind !== 'blocked'): void {
    if (isEffect) this.happenings++;
    const list = this.lists.get(kind) ?? { items: [], more: 0 };
    this.lists.set(kind, list);
    const text = JSON.stringify(item);
    if (kind === 'blocked' && list.items.some((other) => JSON.stringify(other) === text)) return;
    if (list.items.length < MAX_OF_A_KIND) list.items.push(item);
    else list.more++;
  }

  /** Answers at once: a page stands still while its dialog is open. Without `getsArmed`, it is dismissed. */
  answer(dialog: Dialog, getsArmed: boolean): void {
    const type = dialog.type();
    // An alert has no choice, and the caller chose to leave, so neither it nor an unload warning uses up an answer.
    const armed = getsArmed && type !== 'beforeunload' ? this.armed : undefined;
    if (armed && type !== 'alert' && --armed.count === 0) this.armed = undefined;
    const accepted = type === 'beforeunload' || armed?.accept === true;
    (accepted ? dialog.accept(armed?.promptText ?? dialog.defaultValue()) : dialog.dismiss()).catch(() => {});
    this.noteDialog(dialog, accepted);
  }

  noteDialog(dialog: Dialog, accepted: boolean): void {
    const type = dialog.type();
    const message = clip(dialog.message(), MAX_MESSAGE);
    this.add('dialogs', { type, message, accepted }, accepted || type === 'alert');
    if (this.recentDialogs.push({ type, message }) > 5) this.recentDialogs.shift();
  }

  take(): Fields {
    const fields: Fields = {};
    for (const [kind, { items, more }] of this.lists) {
      fields[kind] = items;
      if (more > 0) fields[`${kind}_not_listed`] = more;
    }
    this.lists = new Map();
    return fields;
  }
}
