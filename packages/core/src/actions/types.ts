// Generated from table.ts. Update it with: npx vitest run actions/reference -u
import type { Failure, Fields } from '../shared/result.ts';

interface Inputs {
  navigate: { url: string };
  go_back: object;
  go_forward: object;
  reload: object;
  snapshot: { ref?: string; interactive?: boolean; cursor?: string; target?: string; role?: string; within?: string; nth?: number };
  read: { ref?: string; full_page?: boolean; path?: string; target?: string; role?: string; within?: string; nth?: number };
  find: { text: string };
  extract: { ref?: string; pages?: number; next?: string; filename?: string; target?: string; role?: string; within?: string; nth?: number };
  click: { ref?: string; x?: number; y?: number; double_click?: boolean; button?: string; modifiers?: Array<string>; hold?: number; target?: string; role?: string; within?: string; nth?: number };
  type: { ref?: string; text: string; clear?: boolean; submit?: boolean; target?: string; role?: string; within?: string; nth?: number } & ({ ref: string } | { target: string });
  fill: { ref?: string; text: string; target?: string; role?: string; within?: string; nth?: number } & ({ ref: string } | { target: string });
  select: { ref?: string; text?: string; values?: Array<string>; target?: string; role?: string; within?: string; nth?: number } & ({ ref: string } | { target: string });
  press_key: { key: string; ref?: string; target?: string; role?: string; within?: string; nth?: number };
  hover: { ref?: string; x?: number; y?: number; target?: string; role?: string; within?: string; nth?: number };
  drag: { source_ref: string; target_ref: string; x?: number; y?: number; from_x?: number; from_y?: number; path?: Array<string> };
  scroll: { scroll_y?: number; scroll_x?: number; ref?: string; target?: string; role?: string; within?: string; nth?: number };
  handle_dialog: { accept?: boolean; prompt_text?: string; count?: number };
  upload_file: { paths: Array<string>; ref?: string; target?: string; role?: string; within?: string; nth?: number };
  download: { ref?: string; url?: string; target?: string; role?: string; within?: string; nth?: number };
  wait_for: { time?: number; text?: string; text_gone?: string; timeout?: number; approval?: string };
  ask_operator: { text: string };
  evaluate: { expression: string };
  screenshot: { filename?: string; ref?: string; full_page?: boolean; annotate?: boolean; target?: string; role?: string; within?: string; nth?: number };
  pdf_save: { filename?: string };
  resize: { width: number; height: number };
  console: { text?: string; all?: boolean };
  network: { text?: string; all?: boolean; id?: number };
  inspect: { ref?: string; text?: string; target?: string; role?: string; within?: string; nth?: number } & ({ ref: string } | { target: string });
  emulate: { device?: string; color_scheme?: string; offline?: boolean };
  mock: { url?: string; status?: number; text?: string };
  tabs: { tab_id?: string };
  new_tab: { url?: string };
  close_tab: { tab_id?: string };
  close: object;
  batch: { steps: Array<Step>; each?: Array<Fields> };
}

interface Outputs {
  navigate: { title: string; url: string; status: number; content: string };
  go_back: { title: string; url: string; status: number; content: string };
  go_forward: { title: string; url: string; status: number; content: string };
  reload: { title: string; url: string; status: number; content: string };
  snapshot: { title: string; url: string; content: string };
  read: { title: string; url: string; path?: string; note?: string; content: string };
  find: { total: number; content: string };
  extract: { columns: Array<string>; total: number; complete: boolean; note?: string; path?: string; content: string };
  click: { clicked: string; hit?: string };
  type: { typed: string; ref: string; note?: string };
  fill: { filled: string; text: string; note?: string; reformatted?: string };
  select: { selected: string | Array<string>; ref: string };
  press_key: { pressed: string };
  hover: { hovered: string; hit?: string };
  drag: { dragged: string; to: string; hit?: string };
  scroll: { scrolled: { x: number; y: number }; ref?: string; at_top?: boolean; at_end?: boolean; changed?: boolean };
  handle_dialog: { handler_set: boolean; recent_dialogs: Array<{ type: string; message: string }> };
  upload_file: { uploaded: Array<string> };
  download: { downloads: Array<{ path: string; bytes: number }> };
  wait_for: { waited_seconds: number; text_found?: string; text_gone?: string; approved?: string; http_status?: number };
  ask_operator: object;
  evaluate: { result: string; content?: string };
  screenshot: { path: string; images: Array<{ data: string; mimeType: string }>; note?: string; content?: string; covers?: string };
  pdf_save: { path: string };
  resize: { viewport: { width: number; height: number } };
  console: { messages: Array<{ type: string; text: string }>; total: number };
  network: { requests?: Array<{ id: number; method: string; url: string; status: number | null; error?: string; mocked?: boolean; resource_type: string }>; total?: number; content?: string; path?: string };
  inspect: { content: string };
  emulate: { device?: string; viewport?: { width: number; height: number }; color_scheme?: string; offline?: boolean; note?: string };
  mock: { mocks: Array<string> };
  tabs: { tabs?: Array<{ id: string; title: string; url: string; active: boolean }>; active_tab?: string; title?: string; url?: string; content?: string };
  new_tab: { tab_id: string; title: string; url: string; status: number; content: string };
  close_tab: { active_tab: string };
  close: { message: string };
  batch: { results: Array<Fields> };
}

/** What any action may report. */
type Report = Partial<{ changed: boolean; invalid: Array<{ ref: string; message: string }>; failed_requests: Array<{ method: string; url: string; status: number | null; error?: string; mocked?: boolean }>; failed_requests_not_listed: number; pending_requests: Array<{ method: string; url: string }>; mocked_requests: Array<{ method: string; url: string; status: number | null }>; page_errors: Array<{ message: string; at?: string }>; page_errors_not_listed: number; file_chooser: boolean; copied: string; loading: boolean; incomplete: string; http_status: number; dialogs: Array<{ type: string; message: string; accepted: boolean }>; opened_tabs: Array<{ id: string; title: string; url: string }>; closed_tabs: Array<string>; downloads: Array<{ path: string; bytes: number }>; failed_downloads: Array<{ url: string; message: string }>; blocked: Array<{ url: string; error: string; approval?: string }>; approval: string; dialogs_not_listed: number; closed_tabs_not_listed: number; downloads_not_listed: number; failed_downloads_not_listed: number; blocked_not_listed: number; recording: Array<string>; profile_in_use: string; logins_withheld: string; logins_not_saved: string }>;

type Envelope = { title?: string; url?: string; content?: string; content_trusted?: false; next_cursor?: string; session?: string };

type Name = keyof Inputs;
type Step = { [Action in Exclude<Name, 'batch'>]: { action: Action } & Inputs[Action] }[Exclude<Name, 'batch'>];

/** A call of the `browser` tool. */
export type BrowserInput = (Step | ({ action: 'batch' } & Inputs['batch']) | { action: Name; cursor: string }) & { session?: string };

/** The result of that action. A later part, which a cursor gives, has only the fields that were cut. */
export type BrowserResult<Action extends Name = Name> = ({ ok: true } & Outputs[Action] & Report & Envelope) | (Failure & Report & Envelope);
