import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import { hasToken, post, setToken } from './api.ts';
import { Approvals } from './approvals.tsx';
import { Attention } from './attention.tsx';
import { Sessions } from './sessions.tsx';
import { useFeed } from './use-feed.ts';

const STATUS = {
  connecting: 'Connecting…',
  live: 'Connected',
  disconnected: 'Disconnected',
  locked: 'Locked',
};

function Unlock({ onToken }: { onToken(): void }): JSX.Element {
  const [isEntered, setEntered] = useState(false);
  function submit(event: JSX.TargetedSubmitEvent<HTMLFormElement>): void {
    event.preventDefault();
    setToken(String(new FormData(event.currentTarget).get('token')));
    event.currentTarget.reset();
    setEntered(true);
    onToken();
  }
  const stale = hasToken() ? 'This link is from an earlier start' : 'The console needs its token';
  return (
    <form class="card notice" onSubmit={submit}>
      <h2 aria-live="assertive">{isEntered ? 'That token was not accepted' : stale}</h2>
      <p>
        Open the link that <code>tabwarden consoles</code> prints. It is new each time Tabwarden starts. If
        you set <code>TABWARDEN_OPERATOR_TOKEN</code>, enter its value.
      </p>
      <div class="buttons">
        <input
          name="token"
          type="password"
          aria-label="Token"
          placeholder="Token or link"
          autocomplete="off"
          required
        />
        <button type="submit" class="primary">
          Unlock
        </button>
      </div>
    </form>
  );
}

export function App(): JSX.Element {
  const { feed, reconnect, clear } = useFeed();
  const { status, approvals, waiting, sessions, entries, holding } = feed;
  const [chosen, setChosen] = useState<string>();
  function takeOver(session: string): void {
    setChosen(session);
    void post(`sessions/${session}/driver`, { driver: 'operator' });
  }
  return (
    <>
      <header class="top">
        <h1>
          <img src="/icon.svg" alt="" /> Tabwarden
        </h1>
        <Attention approvals={approvals.filter(({ id }) => waiting.some((one) => one.id === id))} />
        <span
          role="status"
          class={`badge ${status === 'live' ? 'good' : status === 'connecting' ? 'waits' : 'bad'}`}
        >
          {STATUS[status]}
        </span>
      </header>
      <main>
        {status === 'locked' && <Unlock onToken={reconnect} />}
        {holding && (
          <>
            <Approvals feed={feed} onTakeOver={takeOver} onClear={clear} />
            <Sessions sessions={sessions} entries={entries} chosen={chosen} onChoose={setChosen} />
          </>
        )}
      </main>
      {status === 'disconnected' && (
        <div class="card lost" role="alert">
          <h2>Tabwarden does not answer</h2>
          <p>
            It may have stopped. No held request is sent without a decision. This page keeps trying. After a
            restart, <code>tabwarden consoles</code> prints the new link.
          </p>
        </div>
      )}
    </>
  );
}
