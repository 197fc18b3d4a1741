import type { AuditRecord } from '@tabwarden/core';
import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry } from '../src/feed.ts';
import { Picture } from './picture.tsx';
import { actionText, plain } from './wording.ts';

type Of<Event> = Extract<AuditRecord, { event: Event }>;

interface Row extends Pick<Entry, 'number' | 'picture'> {
  time: string;
  title: string;
  detail?: string | undefined;
  badge?: { text: string; tone: 'good' | 'bad' | 'waits' } | undefined;
  isRequest?: boolean;
}

const PAGE = 50;
const TAKEOVERS: Record<Of<'takeover'>['state'], string> = {
  asked: 'The agent asked for help',
  taken: 'You took over',
  paused: 'You paused the session',
  returned: 'You handed back',
  ended: 'You ended the session',
};

function badgeOf({ id, decision, error }: Of<'request'>, later: Map<string, AuditRecord>): Row['badge'] {
  const approval = later.get(`approval ${id}`) as Of<'approval'> | undefined;
  const response = later.get(`response ${id}`) as Of<'response'> | undefined;
  if (decision === 'deny') return { text: error ?? 'denied', tone: 'bad' };
  if (decision === 'ask' && !approval) return { text: 'waiting', tone: 'waits' };
  if (approval && approval.decision !== 'approved') return { text: approval.decision, tone: 'bad' };
  const text = [approval ? 'approved' : 'sent', response && (response.status ?? 'failed')]
    .filter(Boolean)
    .join(' · ');
  return { text, tone: !response || (response.status ?? 500) < 400 ? 'good' : 'bad' };
}

/** A request's approval and answer go into its row, and a call that has steps is shown by them. */
function rowsOf(entries: Entry[]): Row[] {
  const byId = new Map(
    entries.map(({ record }) => [
      `${record.event} ${'id' in record ? record.id : 'call' in record && record.call}`,
      record,
    ]),
  );
  return entries.flatMap(({ number, picture, record }): Row[] => {
    const row = { number, time: record.time };
    if (record.event === 'takeover') return [{ ...row, title: TAKEOVERS[record.state], detail: record.text }];
    if (record.event === 'request') {
      const detail = record.decision === 'deny' ? record.reason : record.fields.join(', ');
      return [
        {
          ...row,
          title: `${record.method ?? ''} ${record.url}`,
          detail,
          badge: badgeOf(record, byId),
          isRequest: true,
        },
      ];
    }
    if (record.event !== 'step' && (record.event !== 'call' || byId.has(`step ${record.call}`))) return [];
    const { outcome, url } = record;
    const held = outcome === 'approval_pending';
    const badge: Row['badge'] =
      outcome === 'ok' ? undefined : { text: held ? 'held' : outcome, tone: held ? 'waits' : 'bad' };
    return [{ ...row, picture, title: actionText(record), detail: url, badge }];
  });
}

export function Timeline({ entries }: { entries: Entry[] }): JSX.Element {
  const [onlyRequests, setOnlyRequests] = useState(false);
  const [shown, setShown] = useState(PAGE);
  const rows = rowsOf(entries)
    .filter(({ isRequest }) => isRequest || !onlyRequests)
    .reverse();
  return (
    <section class="card timeline" aria-labelledby="timeline">
      <header>
        <h3 id="timeline">Timeline</h3>
        <label>
          <input type="checkbox" checked={onlyRequests} onChange={() => setOnlyRequests(!onlyRequests)} />{' '}
          Only writes and refusals
        </label>
      </header>
      {rows.length === 0 && <p class="quiet">Nothing so far.</p>}
      <ol>
        {rows.slice(0, shown).map(({ number, time, picture, title, detail, badge, isRequest }) => (
          <li key={number}>
            <div class="details">
              <p class={isRequest ? 'code' : ''}>{plain(title)}</p>
              <p class="quiet">
                {badge && <span class={`badge ${badge.tone}`}>{badge.text}</span>}{' '}
                <time dateTime={time}>{new Date(time).toLocaleTimeString()}</time>
                {detail && ` · ${plain(detail)}`}
              </p>
            </div>
            {picture && <Picture name={picture} label={`The page after ${title}`} />}
          </li>
        ))}
      </ol>
      {rows.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show earlier
        </button>
      )}
    </section>
  );
}
