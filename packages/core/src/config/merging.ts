/** Joins the sources into settings, and refuses those that contradict each other. */
import type * as z from 'zod';
import { checkAccess } from './access.ts';
import { firstRuleThat, mayAsk } from './rules.ts';
import { refusal, type Source } from './sources.ts';
import { type Key, type Setting, table } from './table.ts';
import type { Settings } from './types.ts';
import type { Environment } from './values.ts';

/** Through this the compiler checks the generated `Settings` against the schemas. */
type Values = { [K in Key]: z.output<ReturnType<(typeof table)[K]['kind']['schema']>> };

/** One choice under three names, so a source that makes it overrides all three. */
const LOGIN_PLACES: Key[] = ['profile', 'isolated', 'storageState'];

const CONTRADICTIONS: [Key, Key][] = [
  ['profile', 'isolated'],
  ['profile', 'storageState'],
  ['readOnly', 'allowWrites'],
  ['readOnly', 'allowEvaluate'],
  ['executablePath', 'browserEndpoint'],
];

export function merge(sources: Source[]): Source {
  const merged: Source = new Map();
  for (const source of sources.toReversed()) {
    if (LOGIN_PLACES.some((key) => source.get(key)?.value))
      for (const key of LOGIN_PLACES) merged.delete(key);
    for (const [key, given] of source) merged.set(key, given);
  }
  return merged;
}

function checkTogether(settings: Settings, label: (key: Key) => string | undefined): void {
  for (const [one, other] of CONTRADICTIONS) {
    if (settings[one] && settings[other])
      throw refusal(`${label(one)} contradicts ${label(other)}. Keep one.`);
  }
  if (settings.allowEvaluate && settings.denyActions.includes('evaluate')) {
    throw refusal(`${label('allowEvaluate')} contradicts evaluate in ${label('denyActions')}. Keep one.`);
  }
  if (settings.readOnly && mayAsk(settings)) {
    const position = firstRuleThat('ask', settings.rules);
    const asks = position > 0 ? `Rule ${position} of ${label('rules')}` : label('writes');
    throw refusal(
      `${asks} says ask, which contradicts ${label('readOnly')}. Leave that out, and use --writes ask or --writes deny.`,
    );
  }
  if (settings.consolePort && settings.consolePort === settings.port)
    throw refusal(`${label('consolePort')} needs another port than ${label('port')}.`);
  if (settings.reuseContext && settings.port !== undefined) {
    throw refusal(`${label('reuseContext')} would share one context among all clients of ${label('port')}.`);
  }
  if (settings.model && !settings.modelUrl) {
    throw refusal(`${label('model')} needs --model-url (modelUrl), the base URL of the model's API.`);
  }
  if (settings.modelUrl && !settings.model) {
    throw refusal(`${label('modelUrl')} needs --model (model), the name of the model.`);
  }
  const writer = settings.tools.find((tool) => tool === 'submit_form' || tool === 'act_for');
  if (writer && !settings.allowWrites) {
    throw refusal(`${label('tools')} names ${writer}, which is offered only with --allow-writes.`);
  }
  if (settings.tools.includes('act_for') && !settings.model) {
    throw refusal(`${label('tools')} names act_for, which needs --model and --model-url.`);
  }
}

/** The strongest source comes first. */
export function settingsFrom(sources: Source[], environment: Environment): Settings {
  const given = merge(sources);
  const entries = Object.entries<Setting>(table)
    .map(([key, setting]) => [key, given.get(key as Key)?.value ?? structuredClone(setting.default)])
    .filter(([, value]) => value !== undefined);
  const settings: Settings = {
    ...(Object.fromEntries(entries) as Values),
    hasAllowlist: given.has('allowHosts'),
  };
  if (settings.hasAllowlist && !given.has('otherHosts')) settings.otherHosts = 'deny';
  checkTogether(settings, (key) => given.get(key)?.label);

  for (const [name, { env }] of Object.entries(settings.secrets)) {
    if (!environment[env])
      throw refusal(`The secret ${name} has no value. Set the variable that its "env" names.`);
    if (!settings.allowEvaluate && !settings.denyActions.includes('evaluate'))
      settings.denyActions.push('evaluate');
  }
  checkAccess(settings, environment);
  // Whoever limits the pages means the requests too.
  if (given.has('maxPages') && !given.has('maxFetches')) settings.maxFetches = 0;
  if (settings.allowWrites && !given.has('tools')) {
    settings.tools.push('submit_form', ...(settings.model ? ['act_for'] : []));
  }
  return settings;
}
