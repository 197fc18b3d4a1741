import { LRUCache } from 'lru-cache';
import { type Loss, MAX_STORED } from '../shared/stored.ts';

const MAX_REMEMBERED = 1000;
const MAX_NAMED = 5;

const CAUSES: Record<Loss, string> = {
  too_large: `the largest parts of what is stored there do not fit in the profile's ${MAX_STORED.toLocaleString('en')} characters. To make room, use another --profile, or tabwarden logins forget`,
  sealed: 'a record in IndexedDB holds what cannot leave the browser, such as a key that is not extractable',
  unread: 'the latest changes to IndexedDB could not be read',
  unrestored: 'the browser did not take all the saved data back',
};

/** What sites have stored and a profile does not keep. Each origin is told of once for each cause. */
export class Losses {
  private readonly known = new LRUCache<string, true>({ max: MAX_REMEMBERED });
  private readonly untold = new Map<Loss, string[]>();

  readonly note = (origin: string, loss: Loss): void => {
    if (!this.known.get(`${loss} ${origin}`))
      this.untold.set(loss, [...(this.untold.get(loss) ?? []), origin]);
    this.known.set(`${loss} ${origin}`, true);
  };

  /** Those since the last time, in words. */
  take(): string | undefined {
    const lines = [...this.untold].map(([loss, origins]) => {
      const more = origins.length > MAX_NAMED ? ` and ${origins.length - MAX_NAMED} more` : '';
      return `Not all of ${origins.slice(0, MAX_NAMED).join(', ')}${more} is saved: ${CAUSES[loss]}.`;
    });
    this.untold.clear();
    return lines.length > 0
      ? `${lines.join(' ')} A login that needs it must be made again in each new browser.`
      : undefined;
  }
}
