import { unlessGone } from '../browser/cdp/frame.ts';
import type { Tab } from '../browser/tab/tab.ts';

/** A control in a report, with its document and its record: up to its ref if it is written as a link, or else all of it. */
const CONTROL = /\uFDD0(\d+)\.(\d+)\uFDD1(?:\)|\] \w+:[^\n\uFDD3\uFDD0]*(?=[\n\uFDD3]))/g;
const MAX_ASKED = 200;

/** Marks the controls in a report of changes that are covered or clipped. That they have become so is no change. */
export async function withObstacles(tab: Tab, report: string): Promise<string> {
  const controls = [...report.matchAll(CONTROL)].slice(0, MAX_ASKED);
  const notes = new Map<string, string | undefined>();
  for (const frame of tab.frames()) {
    const own = controls.filter(([, document]) => Number(document) === frame.number);
    const records = own.map(([, , record]) => Number(record));
    const found = own.length > 0 ? await unlessGone(frame.call('obstaclesAt', records)) : [];
    for (const [at, [control]] of own.entries()) notes.set(control, found?.[at]);
  }
  return report.replace(CONTROL, (control) =>
    notes.get(control) ? `${control} (${notes.get(control)})` : control,
  );
}
