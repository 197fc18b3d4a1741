/** Marks, as in marks.ts, that only a page rendered for `find` has. Each starts a line. */
export const FIND_MARK = {
  /** The line is a note that something on the page is only a part. */
  part: '\uFDE0',
  /** The line names a field, and the lines up to `fieldEnd` are its text. */
  field: '\uFDE1',
  fieldEnd: '\uFDE2',
} as const;
