import { TabwardenError } from '@tabwarden/core';
import type { Command } from '../command.ts';
import { runGoal, showFindings } from '../goal.ts';

export const act: Command = {
  summary: 'Have a model do something on a site. It may click, type and submit',
  positionals: ['url', 'goal...'],
  async run({ positionals: [url, goal], settings }, signal) {
    if (!settings.model)
      throw new TabwardenError('invalid_setting', 'act needs a model. Give --model and --model-url.');
    if (settings.readOnly)
      throw new TabwardenError('invalid_setting', 'act contradicts --read-only. Use browse.');
    // Whoever types `act` has allowed it to write.
    return runGoal('act_for', { url, goal }, { ...settings, allowWrites: true }, signal);
  },
  show: showFindings,
};
