import * as z from 'zod';
import type { Settings } from '../config/settings.ts';
import { type Fields, invalid } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import type { Action, Definition } from './action.ts';
import { pdfSave, resize, screenshot } from './capturing.ts';
import { emulate, mock } from './debugging/conditions.ts';
import { inspect } from './debugging/inspect.ts';
import { network } from './debugging/network.ts';
import { download } from './downloading.ts';
import { drag } from './dragging.ts';
import { extract } from './extracting/extract.ts';
import { LIMITS } from './fields.ts';
import { consoleMessages, evaluate } from './inspecting.ts';
import { pressKey } from './keys.ts';
import { goBack, goForward, navigate, reload } from './navigation.ts';
import { askOperator } from './operator.ts';
import { click, hover } from './pointing.ts';
import { find, read, snapshot } from './reading.ts';
import { scroll } from './scrolling.ts';
import { select } from './select.ts';
import { close, closeTab, listTabs, newTab } from './tabs.ts';
import { withNamedEnds, withNaming } from './targeting.ts';
import { fill, type } from './typing.ts';
import { uploadFile } from './uploading.ts';
import { handleDialog, waitFor } from './waiting.ts';

const defined: Record<string, Action> = {
  navigate,
  go_back: goBack,
  go_forward: goForward,
  reload,
  snapshot,
  read,
  find,
  extract,
  click,
  type,
  fill,
  select,
  press_key: pressKey,
  hover,
  drag: withNamedEnds(drag),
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
  inspect,
  emulate,
  mock,
  tabs: listTabs,
  new_tab: newTab,
  close_tab: closeTab,
  close,
};

/** Every action. The tool's schema, its annotations and docs/actions.md come from here. */
export const actions: Record<string, Action> = Object.fromEntries(
  Object.entries(defined).map(([name, action]) => [name, withNaming(action)]),
);

/** Not an action of its own: the pipeline runs its steps. */
export const batch = {
  summary:
    'Run steps (inputs of other actions) in one call, or once for every object in each, with its values as {{var:name}}; stops at the first failure',
  hint: 'in one call, until a failure; each: rows for {{var:key}}',
  input: { steps: z.array(z.unknown()).min(1).max(LIMITS.steps), each: z.array(z.unknown()).optional() },
  output: {
    results: z
      .array(z.unknown())
      .describe('one a step, or with each one a row; one report of changes follows them all'),
  },
};

/** As an agent is told of them. */
export const entries: Record<string, Definition & Pick<Action, 'summary' | 'hint'>> = {
  ...Object.fromEntries(
    Object.entries(actions).map(([name, action]) => [
      name,
      { ...action, input: action.listed ?? action.input },
    ]),
  ),
  batch,
};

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
  { writes, deniedWith, needsConsole, needsDev }: Definition,
  { settings, readOnly, denied = settings.denyActions }: Permissions,
): string | undefined {
  if (readOnly && writes) return 'this browser is read-only (--read-only)';
  if (needsConsole && settings.consolePort === undefined) return 'there is no console (--console-port)';
  if (needsDev && !settings.dev) return 'it needs --dev';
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
