import type { Command } from '../command.ts';
import { runGoal, showFindings } from '../goal.ts';

export const browse: Command = {
  summary: 'Find something on a site, and quote it',
  positionals: ['url', 'goal...'],
  run: ({ positionals: [url, goal], settings }, signal) =>
    runGoal('browse_for', { url, goal }, settings, signal),
  show: showFindings,
};
