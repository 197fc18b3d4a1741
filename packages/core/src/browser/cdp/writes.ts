import type { StateWatcher } from '../../shared/waiting.ts';

/** The writes of one context's actions. */
export class Writes {
  constructor(readonly watcher: StateWatcher) {}
}
