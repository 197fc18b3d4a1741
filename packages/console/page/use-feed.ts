import { useEffect, useState } from 'preact/hooks';
import { type Holding, MAX_ENTRIES, type Update } from '../src/feed.ts';
import { adoptToken, follow, WrongToken } from './api.ts';

export interface Feed extends Omit<Update, 'now' | 'holding'> {
  /** All that this page has been shown and has not cleared, in the order of their coming. */
  approvals: Update['approvals'];
  holding?: Holding;
  status: 'connecting' | 'live' | 'disconnected' | 'locked';
  /** How far the server's clock is ahead of this one. */
  skew: number;
}

const RETRY_MS = 1000;
/** The server says something at least every three seconds. */
const SILENCE_MS = 12_000;
const EMPTY = { waiting: [], approvals: [], sessions: [], entries: [], skew: 0 };

/** The server's state, kept current. `clear` removes the approvals that no longer wait. */
export function useFeed(): { feed: Feed; reconnect(): void; clear(): void } {
  const [feed, setFeed] = useState<Feed>({ ...EMPTY, status: 'connecting' });
  const [attempt, setAttempt] = useState(0);
  const reconnect = (): void => setAttempt((count) => count + 1);

  useEffect(() => {
    adoptToken();
    const connection = new AbortController();
    let left = false;
    let timer: number | undefined;
    let isFirst = true;
    function onUpdate({ now, entries, approvals, ...state }: Update): void {
      clearTimeout(timer);
      timer = window.setTimeout(() => connection.abort(), SILENCE_MS);
      // Each connection starts with the whole timeline.
      const keeps = !isFirst;
      isFirst = false;
      setFeed((last) => {
        const all = [...(keeps ? last.entries : []), ...entries].slice(-MAX_ENTRIES);
        const added = approvals.filter(({ id }) => !last.approvals.some((known) => known.id === id));
        return {
          ...state,
          approvals: [...last.approvals, ...added],
          entries: all,
          status: 'live',
          skew: now - Date.now(),
        };
      });
    }
    function onEnd(error?: unknown): void {
      clearTimeout(timer);
      if (left) return;
      if (error instanceof WrongToken) setFeed({ ...EMPTY, status: 'locked' });
      else {
        setFeed((last) => ({ ...last, status: 'disconnected' }));
        timer = window.setTimeout(reconnect, RETRY_MS);
      }
    }
    follow('events', connection.signal, onUpdate).then(onEnd, onEnd);
    addEventListener('hashchange', reconnect);
    return () => {
      left = true;
      clearTimeout(timer);
      connection.abort();
      removeEventListener('hashchange', reconnect);
    };
  }, [attempt]);

  const clear = (): void =>
    setFeed((last) => ({
      ...last,
      approvals: last.approvals.filter(({ id }) => last.waiting.some((one) => one.id === id)),
    }));
  return { feed, reconnect, clear };
}
