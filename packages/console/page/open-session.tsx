import type { SessionView } from '@tabwarden/core';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { post } from './api.ts';
import { LiveView } from './live-view.tsx';
import { PageQuestion } from './page-question.tsx';
import { useSteady } from './steady.ts';
import { plain, sessionLabel } from './wording.ts';

type Send = (route: string, body?: object) => void;

const DRIVERS = { agent: 'The agent drives', paused: 'Paused', operator: 'You drive' };
const PASSES = { operator: 'Take over', paused: 'Pause', agent: 'Hand back' };

function ConfirmEnd({ name, onEnd, onClose }: { name: string; onEnd(): void; onClose(): void }): JSX.Element {
  const dialog = useRef<HTMLDialogElement>(null);
  const isSteady = useSteady(name);
  useEffect(() => dialog.current?.showModal(), []);
  return (
    <dialog ref={dialog} class="confirm" aria-labelledby="ending" onClose={onClose}>
      <h3 id="ending">End {sessionLabel(name)}?</h3>
      <p>Its browser closes for good, what it has held is dropped, and the agent is told to stop.</p>
      <div class="buttons">
        <button type="button" onClick={() => dialog.current?.close()}>
          Keep it
        </button>
        <button type="button" class="danger" disabled={!isSteady} onClick={onEnd}>
          End it
        </button>
      </div>
    </dialog>
  );
}

function AddressBar({ session: { driver, tabs }, send }: { session: SessionView; send: Send }): JSX.Element {
  const tab = tabs.find(({ active }) => active);
  const [typed, setTyped] = useState<string>();
  const disabled = driver !== 'operator';
  function submit(event: Event): void {
    event.preventDefault();
    send('go', { to: { url: typed ?? tab?.url } });
    setTyped(undefined);
  }
  return (
    <form class="buttons address" onSubmit={submit}>
      <button type="button" disabled={disabled} onClick={() => send('go', { to: 'back' })}>
        Back
      </button>
      <button type="button" disabled={disabled} onClick={() => send('go', { to: 'reload' })}>
        Reload
      </button>
      <input
        aria-label="Address"
        autocomplete="off"
        autocapitalize="off"
        spellcheck={false}
        readOnly={disabled}
        value={typed ?? plain(tab?.url ?? '')}
        onInput={(event) => setTyped(event.currentTarget.value)}
        onBlur={() => setTyped(undefined)}
      />
      <select
        aria-label="Tab"
        disabled={disabled}
        value={tab?.id}
        onChange={(event) => send('tab', { tab: event.currentTarget.value })}
      >
        {tabs.map(({ id, title, url }, at) => (
          <option key={id} value={id}>
            {at + 1}/{tabs.length} {plain(title || url).slice(0, 80)}
          </option>
        ))}
      </select>
    </form>
  );
}

/** `onUse` hears that the operator has done something here. */
export function OpenSession({ session, onUse }: { session: SessionView; onUse(): void }): JSX.Element {
  const { name, driver, tabs, question } = session;
  const [problem, setProblem] = useState<string>();
  const [ending, setEnding] = useState(false);
  const send: Send = (route, body) => {
    onUse();
    void post(`sessions/${name}/${route}`, body).then(setProblem);
  };
  return (
    <div class="card session">
      <header>
        <div class="details">
          <h3>{plain(tabs.find(({ active }) => active)?.title || 'Untitled page')}</h3>
        </div>
        <span role="status" class={`badge ${driver === 'agent' ? 'good' : 'waits'}`}>
          {DRIVERS[driver]}
        </span>
      </header>
      <div class="buttons">
        {Object.entries(PASSES).map(([to, label]) => (
          <button
            type="button"
            key={to}
            aria-disabled={to === driver}
            onClick={() => send('driver', { driver: to })}
          >
            {label}
          </button>
        ))}
        <button
          type="button"
          class="danger"
          onClick={() => {
            onUse();
            setEnding(true);
          }}
        >
          End session
        </button>
      </div>
      {ending && <ConfirmEnd name={name} onEnd={() => send('end')} onClose={() => setEnding(false)} />}
      <AddressBar session={session} send={send} />
      <LiveView
        session={name}
        driving={driver === 'operator'}
        question={
          question && (
            <PageQuestion
              key={question.id}
              question={question}
              onAnswer={(answer) => send('answer', answer)}
            />
          )
        }
      />
      {problem && <p role="alert">{problem}</p>}
    </div>
  );
}
