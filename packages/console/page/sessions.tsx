import type { SessionView } from '@tabwarden/core';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry } from '../src/feed.ts';
import { post } from './api.ts';
import { LiveView } from './live-view.tsx';
import { Timeline } from './timeline.tsx';
import { plain, sessionLabel } from './wording.ts';

const DRIVERS = { agent: 'The agent drives', paused: 'Paused', operator: 'You drive' };
const MAX_ENDED = 8;

function OpenSession({ session: { name, driver, tabs } }: { session: SessionView }): JSX.Element {
  const [problem, setProblem] = useState<string>();
  const [ending, setEnding] = useState(false);
  const send = (route: string, body?: object) => (): unknown =>
    post(`sessions/${name}/${route}`, body).then(setProblem);
  const driving = driver === 'operator';
  const tab = tabs.find(({ active }) => active);
  return (
    <div class="card session">
      <header>
        <div class="details">
          <h3>{plain(tab?.title || 'Untitled page')}</h3>
          <p class="quiet code">{plain(tab?.url ?? '')}</p>
        </div>
        <span role="status" class={`badge ${driver === 'agent' ? 'good' : 'waits'}`}>
          {DRIVERS[driver]}
        </span>
      </header>
      <div class="buttons">
        <button
          type="button"
          class={driving ? 'primary' : ''}
          onClick={send('driver', { driver: driving ? 'agent' : 'operator' })}
        >
          {driving ? 'Hand back' : 'Take over'}
        </button>
        {!driving && (
          <button
            type="button"
            onClick={send('driver', { driver: driver === 'paused' ? 'agent' : 'paused' })}
          >
            {driver === 'paused' ? 'Resume' : 'Pause'}
          </button>
        )}
        <button
          type="button"
          class="danger"
          onClick={ending ? send('end') : () => setEnding(true)}
          onBlur={() => setEnding(false)}
        >
          {ending ? 'Really end it?' : 'End session'}
        </button>
        {driving && tabs.length > 1 && (
          <select
            aria-label="Tab"
            value={tab?.id}
            onChange={(event) => send('tab', { tab: event.currentTarget.value })()}
          >
            {tabs.map(({ id, title, url }) => (
              <option key={id} value={id}>
                {plain(title || url)}
              </option>
            ))}
          </select>
        )}
      </div>
      {problem && <p role="alert">{problem}</p>}
      <LiveView session={name} driving={driving} />
    </div>
  );
}

interface SessionsProps {
  sessions: SessionView[];
  entries: Entry[];
  chosen: string | undefined;
  onChoose(name: string): void;
}

export function Sessions({ sessions, entries, chosen, onChoose }: SessionsProps): JSX.Element {
  const open = sessions.map(({ name }) => name);
  const known = new Set(entries.flatMap(({ record }) => record.session ?? []).reverse());
  const names = [...open, ...[...known].filter((name) => !open.includes(name)).slice(0, MAX_ENDED)];
  const current = names.find((name) => name === chosen) ?? names[0];
  const session = sessions.find(({ name }) => name === current);
  return (
    <section aria-labelledby="sessions">
      <h2 id="sessions">Sessions</h2>
      {!current && <p class="empty">No session is open. One appears here when an agent opens a page.</p>}
      {names.length > 1 && (
        <nav class="buttons" aria-label="Sessions">
          {names.map((name) => (
            <button type="button" key={name} aria-pressed={name === current} onClick={() => onChoose(name)}>
              {sessionLabel(name)}
              {!open.includes(name) && ' (closed)'}
            </button>
          ))}
        </nav>
      )}
      {current && (
        <div class="columns" key={current}>
          {session ? (
            <OpenSession session={session} />
          ) : (
            <p class="empty">{sessionLabel(current)} has no browser open.</p>
          )}
          <Timeline entries={entries.filter(({ record }) => record.session === current)} />
        </div>
      )}
    </section>
  );
}
