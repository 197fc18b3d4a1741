import type { ApprovalRequest } from '@tabwarden/core';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { post } from './api.ts';
import { Picture } from './picture.tsx';
import { actionText, plain, sessionLabel, summaryOf } from './wording.ts';

/** A card that has just moved under the pointer takes no click that was meant for another. */
const STEADY_MS = 500;
const URGENT_SECONDS = 30;

function TimeLeft({ until }: { until: number }): JSX.Element {
  const [, setNow] = useState(0);
  useEffect(() => {
    const timer = setInterval(() => setNow(Date.now()), 500);
    return () => clearInterval(timer);
  }, []);
  const seconds = Math.max(0, Math.round((until - Date.now()) / 1000));
  return (
    <span role="timer" class={`badge ${seconds < URGENT_SECONDS ? 'bad' : 'waits'}`}>
      {Math.floor(seconds / 60)}:{String(seconds % 60).padStart(2, '0')} left
    </span>
  );
}

function Fields({ fields }: Pick<ApprovalRequest, 'fields'>): JSX.Element {
  const rows = Object.entries(fields).flatMap(([name, values]) =>
    [values].flat().map((value) => ({ name, value })),
  );
  if (rows.length === 0) return <p class="quiet">It has no fields.</p>;
  return (
    <table class="fields" aria-label="Fields">
      <tbody>
        {rows.map(({ name, value }, index) => (
          <tr key={index}>
            <th scope="row">{plain(name)}</th>
            <td>{value ? plain(value) : <span class="quiet">empty</span>}</td>
          </tr>
        ))}
      </tbody>
    </table>
  );
}

interface CardProps {
  approval: ApprovalRequest;
  place: number;
  skew: number;
  onTakeOver(session: string): void;
  onDecided(): void;
}

function Card({ approval, place, skew, onTakeOver, onDecided }: CardProps): JSX.Element {
  const { id, kind, session, fields, expiresAt } = approval;
  const [problem, setProblem] = useState<string>();
  const [steadyAt, setSteadyAt] = useState<number>();
  useEffect(() => {
    const timer = setTimeout(() => setSteadyAt(place), STEADY_MS);
    return () => clearTimeout(timer);
  }, [place]);
  async function decide(approve: boolean): Promise<void> {
    const failure = await post(`approvals/${id}`, { approve });
    setProblem(failure);
    if (!failure) onDecided();
  }

  const asksForHelp = kind === 'takeover';
  const cause = approval.action ? `During ${actionText(approval)}` : 'Sent by the page, between actions';
  return (
    <article class="card approval" aria-labelledby={id}>
      <Picture name={id} label="The page when it asked" />
      <div class="details">
        <header>
          <h3 id={id} class={asksForHelp ? '' : 'code'}>
            {summaryOf(approval)}
          </h3>
          {expiresAt !== undefined && <TimeLeft until={expiresAt - skew} />}
        </header>
        <p>
          {asksForHelp ? plain(approval.url) : cause} · {sessionLabel(session)}
        </p>
        {kind === 'host' && <p class="code">{plain(`${approval.method} ${approval.url}`)}</p>}
        {asksForHelp ? <blockquote>{plain(String(fields.text))}</blockquote> : <Fields fields={fields} />}
        {!asksForHelp && (
          <p class="quiet">
            {plain(approval.reason)}
            {kind === 'host' && ' Approval grants this origin until the server ends.'}
          </p>
        )}
        <div class="buttons">
          {asksForHelp && expiresAt !== undefined ? (
            <button type="button" class="primary" onClick={() => onTakeOver(session)}>
              Take over
            </button>
          ) : (
            <button type="button" class="primary" disabled={steadyAt !== place} onClick={() => decide(true)}>
              {asksForHelp ? 'Done' : 'Approve'}
            </button>
          )}
          <button type="button" class="danger" onClick={() => decide(false)}>
            Refuse
          </button>
        </div>
        {problem && <p role="alert">{problem}</p>}
      </div>
    </article>
  );
}

export function Approvals({
  approvals,
  ...shared
}: { approvals: ApprovalRequest[] } & Pick<CardProps, 'skew' | 'onTakeOver'>): JSX.Element {
  const heading = useRef<HTMLHeadingElement>(null);
  // The button that had the focus is about to go.
  const onDecided = (): void => heading.current?.focus({ preventScroll: true });
  return (
    <section aria-labelledby="approvals">
      <h2 id="approvals" ref={heading} tabIndex={-1} aria-live="polite">
        Waiting for you {approvals.length > 0 && <span class="badge waits">{approvals.length}</span>}
      </h2>
      {approvals.length === 0 && (
        <p class="empty">
          Nothing is waiting. A request that a rule asks about, or a host that the agent wants, appears here.
        </p>
      )}
      {approvals.map((approval, place) => (
        <Card key={approval.id} {...{ approval, place, onDecided, ...shared }} />
      ))}
    </section>
  );
}
