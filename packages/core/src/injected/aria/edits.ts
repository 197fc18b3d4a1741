/** Where a long text last changed. A snapshot shows only its start, so an edit further down would go unreported. */
const known = new WeakMap<Element, { value: string; edits: number; note: string }>();

function changedLines(old: string, value: string): string {
  const [before, after] = [old.split('\n'), value.split('\n')];
  const shorter = Math.min(before.length, after.length);
  let [head, tail] = [0, 0];
  while (head < shorter && before[head] === after[head]) head++;
  while (tail < shorter - head && before.at(-1 - tail) === after.at(-1 - tail)) tail++;
  const last = after.length - tail;
  return last > head + 1 ? `lines ${head + 1} to ${last}` : `line ${Math.min(head + 1, after.length)}`;
}

/** Such as "edit 2 was at line 300". Empty until the value differs from the one that was last looked at. */
export function lastEdit(field: Element, value: string): string {
  const last = known.get(field) ?? { value, edits: 0, note: '' };
  if (last.value !== value) last.note = `edit ${++last.edits} was at ${changedLines(last.value, value)}`;
  known.set(field, Object.assign(last, { value }));
  return last.note;
}
