import type { SessionView } from '@tabwarden/core';
import type { JSX } from 'preact';
import { useRef } from 'preact/hooks';
import type { Entry } from '../src/feed.ts';
import { OpenSession } from './open-session.tsx';
import { Timeline } from './timeline.tsx';
import { sessionLabel } from './wording.ts';

const STATES = { agent: '', paused: 'paused', operator: 'taken over' };
const MAX_ENDED = 8;

/** `Session 2 · shop.example · paused` */
function labelOf(name: string, session: SessionView | undefined, entries: Entry[]): string {
  const last = entries.findLast(({ record }) => record.session === name && record.event === 'step')?.record;
  const url = session?.tabs.find(({ active }) => active)?.url ?? (last?.event === 'step' ? last.url : '');
  const site = /^https?:\/\/([^/]+)/.exec(url ?? '')?.[1];
  return [sessionLabel(name), site, session ? STATES[session.driver] : 'closed'].filter(Boolean).join(' · ');
}

interface SessionsProps {
  sessions: SessionView[];
  entries: Entry[];
  chosen: string | undefined;
  onChoose(name: string): void;
}

export function Sessions({ sessions, entries, chosen, onChoose }: SessionsProps): JSX.Element {
  const named = (name: string | undefined): SessionView | undefined =>
    sessions.find((one) => one.name === name);
  // Until the operator chooses one, the view stays with a session for as long as that is open.
  const followed = useRef<string>();
  const next = named(followed.current) ?? sessions.find(({ driver }) => driver === 'operator') ?? sessions[0];
  const known = [...new Set(entries.flatMap(({ record }) => record.session ?? []).reverse())];
  followed.current = next?.name ?? followed.current ?? known[0];
  const current = chosen ?? followed.current;
  const ended = known.filter((name) => !named(name)).slice(0, MAX_ENDED);
  const names = [...new Set([...sessions.map(({ name }) => name), ...ended, ...(current ? [current] : [])])];
  const session = named(current);
  return (
    <section aria-labelledby="sessions">
      <header>
        <h2 id="sessions">Sessions</h2>
      </header>
      {!current && <p class="empty">No session is open. One appears here when an agent opens a page.</p>}
      {current && (
        <>
          <nav class="buttons" aria-label="Sessions">
            {names.map((name) => (
              <button type="button" key={name} aria-pressed={name === current} onClick={() => onChoose(name)}>
                {labelOf(name, named(name), entries)}
              </button>
            ))}
          </nav>
          <div class="details" key={current}>
            {session ? (
              <OpenSession session={session} onUse={() => onChoose(current)} />
            ) : (
              <p class="empty">{sessionLabel(current)} has no browser open.</p>
            )}
            <Timeline entries={entries.filter(({ record }) => record.session === current)} />
          </div>
        </>
      )}
    </section>
  );
}
