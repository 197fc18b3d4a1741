export const WORK_IDS = [
  'form',
  'click',
  'submit',
  'react',
  'snapshot',
  'open',
  'tools',
  'start',
  'browse',
  'shell',
  'grid',
  'app',
] as const;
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
  snapshotMs: { label: 'First snapshot of each freshly loaded page', unit: 'ms', target: 0.12 },
  snapshotAllMs: { label: 'Snapshot of each page, all parts', unit: 'ms' },
  openMs: { label: 'Open each page and get its first snapshot', unit: 'ms', target: 0.5 },
  openAllMs: { label: 'Open each page and get all parts', unit: 'ms' },
  pageTokens: { label: 'Tokens for the whole of the pages', unit: 'tokens', target: 0.5 },
  clickMs: { label: 'Click and see the effect', unit: 'ms', target: 0.6 },
  clickTokens: { label: 'Tokens for the click', unit: 'tokens', target: 0.18 },
  submitMs: { label: 'A click that a submit handler answers', unit: 'ms', target: 0.6 },
  reactMs: { label: 'A click in a React application', unit: 'ms', target: 0.6 },
  formMs: { label: 'Open a form, fill 6 fields, submit, see the outcome', unit: 'ms', target: 0.55 },
  formCalls: { label: 'Calls for the form', unit: 'calls', limit: 3 },
  formTokens: { label: 'Tokens for the form', unit: 'tokens', target: 0.28 },
  toolTokens: { label: 'Tokens of the default tool list', unit: 'tokens', target: 0.35 },
  startMs: { label: 'Process start to first snapshot', unit: 'ms', target: 1.2 },
  shellSnapshotMs: { label: 'A warm shell command: snapshot', unit: 'ms' },
  shellClickMs: { label: 'Click and see the effect, from a shell', unit: 'ms' },
  gridMs: { label: 'Get a 240-row grid out', unit: 'ms' },
  gridCalls: { label: 'Calls for the grid', unit: 'calls' },
  gridTokens: { label: 'Tokens for the grid', unit: 'tokens' },
  gridScriptMs: { label: 'Get the grid out, where peers run a script', unit: 'ms' },
  gridScriptTokens: { label: 'Tokens for the grid, where peers run a script', unit: 'tokens' },
  appMs: { label: 'Create an issue in Gitea and see it', unit: 'ms' },
  appTokens: { label: 'Tokens for the issue in Gitea', unit: 'tokens' },
} satisfies Record<string, Row>;

export type ComparedId = keyof typeof rows;
/** The others have no row: they are reported in sentences under the table. */
export type RowId = ComparedId | 'browseMs' | 'plainLoadMs' | 'emptyNodeMs' | 'emptyProgramMs';

export const ROWS = Object.entries(rows) as [ComparedId, Row][];
