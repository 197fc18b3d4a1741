export const WORK_IDS = ['form', 'click', 'snapshot', 'open', 'tools', 'start', 'browse'] as const;
export type WorkId = (typeof WORK_IDS)[number];

export interface Row {
  label: string;
  unit: 'ms' | 'tokens' | 'calls';
  /** The highest ratio to the best peer that meets the project's aim. */
  target?: number;
  /** The aim as a figure of Tabwarden's own, where it is no ratio. */
  limit?: number;
}

const rows = {
  snapshotMs: { label: 'First snapshot of each freshly loaded page', unit: 'ms', target: 0.2 },
  snapshotAllMs: { label: 'Snapshot of each page, all parts', unit: 'ms' },
  openMs: { label: 'Open each page and get its first snapshot', unit: 'ms', target: 0.6 },
  openAllMs: { label: 'Open each page and get all parts', unit: 'ms' },
  pageTokens: { label: 'Tokens for the whole of the pages', unit: 'tokens', target: 0.55 },
  clickMs: { label: 'Click and see the effect', unit: 'ms', target: 0.8 },
  clickTokens: { label: 'Tokens for the click', unit: 'tokens', target: 0.4 },
  formMs: { label: 'Open a form, fill 6 fields, submit, see the outcome', unit: 'ms', target: 0.7 },
  formCalls: { label: 'Calls for the form', unit: 'calls', limit: 3 },
  formTokens: { label: 'Tokens for the form', unit: 'tokens', target: 0.3 },
  toolTokens: { label: 'Tokens of the default tool list', unit: 'tokens', target: 0.4 },
  startMs: { label: 'Process start to first snapshot', unit: 'ms', target: 1.5 },
} satisfies Record<string, Row>;

export type ComparedId = keyof typeof rows;
/** The last two are Tabwarden's alone, and are set against each other. */
export type RowId = ComparedId | 'browseMs' | 'plainLoadMs';

export const ROWS = Object.entries(rows) as [ComparedId, Row][];
