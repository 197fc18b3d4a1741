import * as z from 'zod';
import type { Settings } from '../config/settings.ts';
import { type Fields, invalid } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import type { Action, Definition } from './action.ts';
import { pdfSave, resize, screenshot } from './capturing.ts';
import { select } from './choosing.ts';
import { LIMITS } from './fields.ts';
import { consoleMessages, evaluate, network } from './inspecting.ts';
import { pressKey } from './keys.ts';
import { goBack, goForward, navigate, reload } from './navigation.ts';
import { askOperator } from './operator.ts';
import { click, drag, hover, scroll } from './pointing.ts';
import { find, read, snapshot } from './reading.ts';
import { close, closeTab, listTabs, newTab } from './tabs.ts';
import { download, uploadFile } from './transfers.ts';
import { fill, type } from './typing.ts';
import { handleDialog, waitFor } from './waiting.ts';

/** Every action. The tool's schema, its annotations and docs/actions.md come from here. */
export const actions: Record<string, Action> = {
  navigate,
  go_back: goBack,
  go_forward: goForward,
  reload,
  snapshot,
  read,
  find,
  click,
  type,
  fill,
  select,
  press_key: pressKey,
  hover,
  drag,
  scroll,
  handle_dialog: handleDialog,
  upload_file: uploadFile,
  download,
  wait_for: waitFor,
  ask_operator: askOperator,
  evaluate,
  screenshot,
  pdf_save: pdfSave,
  resize,
  console: consoleMessages,
  network,
  tabs: listTabs,
  new_tab: newTab,
  close_tab: closeTab,
  close,
};

/** Not an action of its own: the pipeline runs its steps. */
export const batch = {
  summary: 'Run steps (inputs of other actions) in one call; stops at the first failure',
  input: { steps: z.array(z.unknown()).min(1).max(LIMITS.steps) },
  output: { results: z.array(z.unknown()).describe('one a step; one report of changes follows them all') },
};

export const entries: Record<string, Definition & { summary: string }> = { ...actions, batch };

export const TOOL_KEYS: ReadonlySet<string> = new Set(
  Object.values(entries).flatMap((entry) => Object.keys(entry.input)),
);

export interface Permissions {
  settings: Settings;
  readOnly: boolean;
  /** In the place of `settings.denyActions`. */
  denied?: readonly string[] | undefined;
}

/** Why an action is not offered, if it is not. */
export function removedBy(
  name: string,
  { writes, deniedWith, needsConsole }: Definition,
  { settings, readOnly, denied = settings.denyActions }: Permissions,
): string | undefined {
  if (readOnly && writes) return 'this browser is read-only (--read-only)';
  if (needsConsole && settings.consolePort === undefined) return 'there is no console (--console-port)';
  if (deniedWith && denied.includes(deniedWith)) return `--deny-action removes ${deniedWith}`;
  if (!denied.includes(name)) return undefined;
  const guardsSecrets = name === 'evaluate' && Object.keys(settings.secrets).length > 0;
  return guardsSecrets ? 'secrets are set (--allow-evaluate keeps it)' : '--deny-action removes it';
}

/** The action that a call of the `browser` tool asks for, and the fields that are for it. */
export function lookUpAction({ action, session: _, ...fields }: Fields): {
  name: string;
  definition: Action | typeof batch;
  fields: Fields;
} {
  const names = Object.keys(entries);
  if (typeof action !== 'string') throw invalid(`action is required: one of ${names.join(', ')}.`);
  const letters = action.toLowerCase().replace(/[\s_-]/g, '');
  const name = names.find((known) => known.replaceAll('_', '') === letters);
  if (name) return { name, definition: actions[name] ?? batch, fields };
  throw invalid(
    `action "${action.slice(0, 60)}" is unknown.${didYouMean(action, names) || ` The actions: ${names.join(', ')}.`}`,
  );
}
