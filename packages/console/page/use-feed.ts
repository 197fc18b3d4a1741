import { useEffect, useState } from 'preact/hooks';
import { MAX_ENTRIES, type Update } from '../src/feed.ts';
import { adoptToken, follow, WrongToken } from './api.ts';

export interface Feed extends Omit<Update, 'now'> {
  status: 'connecting' | 'live' | 'disconnected' | 'locked';
  /** How far the server's clock is ahead of this one. */
  skew: number;
}

const RETRY_MS = 1000;
/** The server says something at least every three seconds. */
const SILENCE_MS = 12_000;
const EMPTY = { approvals: [], sessions: [], entries: [], skew: 0 };

/** The server's state, kept current, and a function that connects anew. */
export function useFeed(): [Feed, () => void] {
  const [feed, setFeed] = useState<Feed>({ ...EMPTY, status: 'connecting' });
  const [attempt, setAttempt] = useState(0);
  const reconnect = (): void => setAttempt((count) => count + 1);

  useEffect(() => {
    adoptToken();
    const connection = new AbortController();
    let left = false;
    let timer: number | undefined;
    let isFirst = true;
    function onUpdate({ now, entries, ...state }: Update): void {
      clearTimeout(timer);
      timer = window.setTimeout(() => connection.abort(), SILENCE_MS);
      // Each connection starts with the whole timeline.
      const keeps = !isFirst;
      isFirst = false;
      setFeed((last) => {
        const all = [...(keeps ? last.entries : []), ...entries].slice(-MAX_ENTRIES);
        return { ...state, entries: all, status: 'live', skew: now - Date.now() };
      });
    }
    function onEnd(error?: unknown): void {
      clearTimeout(timer);
      if (left) return;
      if (error instanceof WrongToken) setFeed({ ...EMPTY, status: 'locked' });
      else {
        setFeed((last) => ({ ...last, approvals: [], sessions: [], status: 'disconnected' }));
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

  return [feed, reconnect];
}
