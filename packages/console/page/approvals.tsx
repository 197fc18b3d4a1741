import type { ApprovalRequest } from '@tabwarden/core';
import type { JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { type Outcome, outcomesOf } from '../src/story.ts';
import { post } from './api.ts';
import { Folded } from './folded.tsx';
import { Introduction } from './introduction.tsx';
import { Picture } from './picture.tsx';
import { RequestContent } from './request-content.tsx';
import { useSteady } from './steady.ts';
import type { Feed } from './use-feed.ts';
import { plain, senderText, sessionLabel, summaryOf } from './wording.ts';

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

interface CardProps {
  approval: ApprovalRequest;
  place: number;
  waits: boolean;
  /** By this browser's clock. Nothing while a person has taken over. */
  expiresAt: number | undefined;
  outcome: Outcome | undefined;
  onTakeOver(session: string): void;
}

/** Nothing on it moves or changes its meaning. Once it is decided, its buttons stay and do nothing. */
function Card({ approval, place, waits, expiresAt, outcome, onTakeOver }: CardProps): JSX.Element {
  const { id, kind, session, title, warning } = approval;
  const [problem, setProblem] = useState<string>();
  const [isSent, setSent] = useState(false);
  const isLive = useSteady(place) && waits && !isSent;
  // The timeline forgets its oldest records, and a card may outlast them.
  const last = useRef<Outcome>();
  if (!waits) last.current = outcome ?? last.current ?? { text: 'no longer waiting', tone: 'bad' };
  const content = useMemo(() => <RequestContent request={approval} />, [approval]);

  async function decide(approve: boolean): Promise<void> {
    setSent(true);
    const failure = await post(`approvals/${id}`, { approve });
    setProblem(failure);
    setSent(!failure);
  }
  // A disabled button would lose the focus.
  const button = (label: string, style: string, onPress: () => void, applies = true): JSX.Element => (
    <button
      type="button"
      class={style}
      aria-disabled={!isLive || !applies}
      onClick={() => isLive && applies && onPress()}
    >
      {label}
    </button>
  );

  const asksForHelp = kind === 'takeover';
  return (
    <article class={`card approval${waits ? '' : ' over'}`} aria-labelledby={id}>
      <header>
        <div class="details">
          <h3 id={id} class={asksForHelp ? '' : 'code'}>
            <Folded text={summaryOf(approval)} />
          </h3>
          {title && (
            <p>
              On{' '}
              <bdi>
                “<Folded text={plain(title)} longest={120} />”
              </bdi>
            </p>
          )}
          <p class="quiet">
            {asksForHelp ? plain(approval.url) : senderText(approval)} · {sessionLabel(session)}
          </p>
        </div>
        <Picture name={id} label="The page when it asked" />
      </header>
      {warning && <p class="bad">{warning}</p>}
      {kind === 'host' && <p class="code">{plain(`${approval.method} ${approval.url}`)}</p>}
      {asksForHelp ? <blockquote>{plain(String(approval.fields.text))}</blockquote> : content}
      {!asksForHelp && (
        <p class="quiet">
          {plain(approval.reason)}
          {kind === 'host' && ' Approval grants this origin until the server ends.'}
        </p>
      )}
      <div class="buttons">
        {asksForHelp && button('Take over', 'primary', () => onTakeOver(session), expiresAt !== undefined)}
        {asksForHelp
          ? button('Done', '', () => decide(true), expiresAt === undefined)
          : button('Approve', 'primary', () => decide(true))}
        {button('Refuse', 'danger', () => decide(false))}
      </div>
      <p class="verdict">
        {waits && expiresAt !== undefined && <TimeLeft until={expiresAt} />}{' '}
        <span role="status" class={last.current?.tone ?? 'bad'}>
          {plain(last.current?.text ?? problem ?? '')}
        </span>
      </p>
    </article>
  );
}

interface ApprovalsProps extends Pick<CardProps, 'onTakeOver'> {
  feed: Feed;
  onClear(): void;
}

export function Approvals({ feed, onTakeOver, onClear }: ApprovalsProps): JSX.Element {
  const { approvals, waiting, entries, holding, skew } = feed;
  const outcomes = useMemo(() => outcomesOf(entries.map(({ record }) => record)), [entries]);
  return (
    <section aria-labelledby="approvals">
      <header>
        <h2 id="approvals" aria-live="polite">
          Waiting for you {waiting.length > 0 && <span class="badge waits">{waiting.length}</span>}
        </h2>
        <button type="button" aria-disabled={approvals.length === waiting.length} onClick={onClear}>
          Clear decided
        </button>
      </header>
      {approvals.length === 0 && holding && <Introduction holding={holding} />}
      {approvals.map((approval, place) => {
        const open = waiting.find(({ id }) => id === approval.id);
        return (
          <Card
            key={approval.id}
            {...{ approval, place, onTakeOver }}
            waits={open !== undefined}
            expiresAt={open?.expiresAt === undefined ? undefined : open.expiresAt - skew}
            outcome={outcomes.get(approval.id)}
          />
        );
      })}
    </section>
  );
}
