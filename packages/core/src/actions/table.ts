import * as z from 'zod';
import type { Settings } from '../config/settings.ts';
import { type Fields, TabwardenError } from '../shared/result.ts';
import { didYouMean } from '../shared/spelling.ts';
import type { Action } from './action.ts';
import { pdfSave, resize, screenshot } from './capturing.ts';
import { select } from './choosing.ts';
import { LIMITS } from './fields.ts';
import { fieldsOf, invalid, parseInput } from './input.ts';
import { consoleMessages, evaluate, network } from './inspecting.ts';
import { pressKey } from './keys.ts';
import { goBack, goForward, navigate, reload } from './navigation.ts';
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

/** Not an action of its own: the dispatcher runs its steps. */
export const batch = {
  summary: 'Run steps (inputs of other actions) in one call; stops at the first failure',
  input: { steps: z.array(z.unknown()).min(1).max(LIMITS.steps) },
  returns: 'results, one a step; one report of changes',
} satisfies Omit<Action, 'run' | 'effect'>;

export const entries: Record<string, Omit<Action, 'run' | 'effect'>> = { ...actions, batch };

const TOOL_KEYS = new Set(Object.values(entries).flatMap((entry) => Object.keys(entry.input)));

export interface Step {
  action: Action;
  input: Fields;
}

/** Why the settings remove an action, if they do. */
export function removedBy(name: string, settings: Settings, readOnly: boolean): string | undefined {
  if (readOnly && entries[name]?.writes) return 'this browser is read-only (--read-only)';
  if (!settings.denyActions.includes(name)) return undefined;
  const guardsSecrets = name === 'evaluate' && Object.keys(settings.secrets).length > 0;
  return guardsSecrets ? 'secrets are set (--allow-evaluate keeps it)' : '--deny-action removes it';
}

function nameIn({ action }: Fields): string {
  const names = Object.keys(entries);
  if (typeof action !== 'string') throw invalid(`action is required: one of ${names.join(', ')}.`);
  const letters = action.toLowerCase().replace(/[\s_-]/g, '');
  const name = names.find((known) => known.replaceAll('_', '') === letters);
  if (name) return name;
  throw invalid(
    `action "${action.slice(0, 60)}" is unknown.${didYouMean(action, names) || ` The actions: ${names.join(', ')}.`}`,
  );
}

/** The name of the action that a call asks for, if the settings offer it. */
export function checkAction(given: Fields, settings: Settings, readOnly: boolean): string {
  const name = nameIn(given);
  const reason = removedBy(name, settings, readOnly);
  if (reason) throw new TabwardenError('action_not_allowed', `${name} is not offered: ${reason}.`);
  return name;
}

function parseOne(given: Fields, settings: Settings, readOnly: boolean): { name: string; input: Fields } {
  const name = checkAction(given, settings, readOnly);
  const { action: _, session: __, ...rest } = given;
  return { name, input: parseInput(name, entries[name] as Action, rest, TOOL_KEYS) };
}

/** Checks a whole call, so that a batch with a bad step does not start. */
export function parseCall(
  given: Fields,
  settings: Settings,
  readOnly: boolean,
): { steps: Step[]; isBatch: boolean } {
  const { name, input } = parseOne(given, settings, readOnly);
  if (name !== 'batch') return { steps: [{ action: actions[name] as Action, input }], isBatch: false };
  const steps = (input.steps as unknown[]).map((written, index) => {
    try {
      const fields = fieldsOf(written);
      if (fields.session && fields.session !== given.session)
        throw invalid('session belongs on the batch, not on a step.');
      const step = parseOne(fields, settings, readOnly);
      if (step.name === 'batch') throw invalid('action: a batch cannot hold a batch.');
      return { action: actions[step.name] as Action, input: step.input };
    } catch (error) {
      if (error instanceof TabwardenError)
        error.message = `steps[${index}]: ${error.message} No step was run.`;
      throw error;
    }
  });
  return { steps, isBatch: true };
}
