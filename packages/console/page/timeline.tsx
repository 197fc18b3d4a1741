import type { JSX } from 'preact';
import { useState } from 'preact/hooks';
import type { Entry } from '../src/feed.ts';
import { type Of, type Outcome, type Scene, storyOf } from '../src/story.ts';
import { Folded } from './folded.tsx';
import { Picture } from './picture.tsx';
import { actionText, plain, senderText } from './wording.ts';

const PAGE = 50;
const LONGEST = 120;
const TAKEOVERS: Record<Of<'takeover'>['state'], string> = {
  asked: 'The agent asked for help',
  taken: 'You took over',
  paused: 'You paused the session',
  returned: 'You handed back',
  ended: 'You ended the session',
};

interface LinesProps {
  title: string;
  time: string;
  outcome: Outcome | undefined;
  detail: string | undefined;
  style?: string;
}

function Lines({ title, time, outcome, detail, style }: LinesProps): JSX.Element {
  return (
    <>
      <p class={style}>
        <Folded text={plain(title)} longest={LONGEST} />
      </p>
      <p class="quiet">
        {outcome && (
          <span class={`badge ${outcome.tone}`}>
            <Folded text={plain(outcome.text)} longest={LONGEST} />
          </span>
        )}{' '}
        <time dateTime={time}>{new Date(time).toLocaleTimeString()}</time>
        {detail && <Folded text={` · ${plain(detail)}`} longest={LONGEST} />}
      </p>
    </>
  );
}

function RequestLines({ record, outcome }: Scene['requests'][number]): JSX.Element {
  const { method, url, time, decision, reason, changed, fields } = record;
  const carried = changed ? `changed ${changed.map(({ label }) => label).join(', ')}` : fields.join(', ');
  const isAttributed = record.write || record.action;
  const detail = [isAttributed && senderText(record), decision === 'deny' ? reason : carried];
  return (
    <Lines
      style="code"
      title={`${method ?? ''} ${url}`}
      {...{ time, outcome }}
      detail={detail.filter(Boolean).join(' · ')}
    />
  );
}

function Row({ scene, picture }: { scene: Scene; picture: string | undefined }): JSX.Element {
  const { record, step, outcome, requests } = scene;
  const isTakeover = record.event === 'takeover';
  const title = isTakeover ? TAKEOVERS[record.state] : actionText(step ?? {});
  return (
    <li>
      <div class="details">
        {title && (
          <Lines {...{ title, outcome }} time={record.time} detail={isTakeover ? record.text : step?.url} />
        )}
        {!title && requests[0] && <RequestLines {...requests[0]} />}
        {title && requests.length > 0 && (
          <ul aria-label={`Requests of ${title}`}>
            {requests.map((request) => (
              <li key={request.record.id}>
                <RequestLines {...request} />
              </li>
            ))}
          </ul>
        )}
      </div>
      {step && picture && <Picture name={picture} label={`The page after ${title}`} />}
    </li>
  );
}

export function Timeline({ entries }: { entries: Entry[] }): JSX.Element {
  const [onlyRequests, setOnlyRequests] = useState(false);
  const [shown, setShown] = useState(PAGE);
  const entryOf = new Map(entries.map((entry) => [entry.record, entry]));
  const scenes = storyOf([...entryOf.keys()])
    .filter(({ requests }) => requests.length > 0 || !onlyRequests)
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
      {scenes.length === 0 && <p class="quiet">Nothing so far.</p>}
      <ol>
        {scenes.slice(0, shown).map((scene) => {
          const { number, picture } = entryOf.get(scene.record) as Entry;
          return <Row key={`${number} ${scene.step?.step}`} {...{ scene, picture }} />;
        })}
      </ol>
      {scenes.length > shown && (
        <button type="button" onClick={() => setShown(shown + PAGE)}>
          Show earlier
        </button>
      )}
    </section>
  );
}
