import type { ComponentChildren, JSX } from 'preact';
import { useEffect, useMemo, useRef, useState } from 'preact/hooks';
import { follow } from './api.ts';
import { inputSender, keyOf, pointOf, pressOf } from './remote-input.ts';

interface Frame {
  data: string;
  width: number;
  height: number;
}

const RETRY_MS = 1000;

/** The latest picture. A tab that nobody looks at asks for none. */
function useFrames(session: string): Frame | undefined {
  const [frame, setFrame] = useState<Frame>();
  const [attempt, setAttempt] = useState(0);
  useEffect(() => {
    const connection = new AbortController();
    const again = (): void => void (connection.signal.aborted || setAttempt(attempt + 1));
    const later = (): void => void setTimeout(again, RETRY_MS);
    if (!document.hidden) follow(`sessions/${session}/view`, connection.signal, setFrame).then(later, later);
    document.addEventListener('visibilitychange', again, { signal: connection.signal });
    return () => connection.abort();
  }, [session, attempt]);
  return frame;
}

/** For a phone, which shows no keyboard for a picture, and for scripts that are not typed key by key. */
function TextEntry({ send }: { send: ReturnType<typeof inputSender> }): JSX.Element {
  const [text, setText] = useState('');
  function submit(event: Event): void {
    event.preventDefault();
    send({ type: 'text', text });
    setText('');
  }
  return (
    <form class="buttons" onSubmit={submit}>
      <input
        aria-label="Text for the page"
        placeholder="Text for the page"
        autocomplete="off"
        autocapitalize="off"
        value={text}
        onInput={(event) => setText(event.currentTarget.value)}
      />
      <button type="submit">Send</button>
      {['Tab', 'Backspace', 'Enter'].map((key) => (
        <button type="button" key={key} onClick={() => send({ type: 'key', key })}>
          {key}
        </button>
      ))}
    </form>
  );
}

interface LiveViewProps {
  session: string;
  driving: boolean;
  /** What the page asks, which is shown over it. */
  question: ComponentChildren;
}

export function LiveView({ session, driving, question }: LiveViewProps): JSX.Element {
  const asks = Boolean(question);
  const frame = useFrames(session);
  const screen = useRef<HTMLDivElement>(null);
  const help = useRef<HTMLParagraphElement>(null);
  const send = useMemo(() => inputSender(session), [session]);

  useEffect(() => {
    if (!driving || asks) return undefined;
    screen.current?.focus({ preventScroll: true });
    function paste({ clipboardData }: ClipboardEvent): void {
      if (document.activeElement === screen.current)
        send({ type: 'text', text: clipboardData?.getData('text/plain') ?? '' });
    }
    document.addEventListener('paste', paste);
    return () => document.removeEventListener('paste', paste);
  }, [driving, asks, send]);

  const picture = frame ? (
    <img src={`data:image/jpeg;base64,${frame.data}`} alt="The session's page, live" draggable={false} />
  ) : (
    <p class="quiet">Waiting for the first picture…</p>
  );
  if (!driving) return <div class="screen">{picture}</div>;

  const at = (event: MouseEvent): { x: number; y: number } =>
    pointOf(event, screen.current as Element, frame ?? { width: 0, height: 0 });
  const handlers: JSX.HTMLAttributes<HTMLDivElement> = {
    onMouseMove: (event) => send({ type: 'move', ...at(event) }),
    onMouseDown: (event) => send({ type: 'down', ...at(event), ...pressOf(event) }),
    onMouseUp: (event) => send({ type: 'up', ...at(event), ...pressOf(event) }),
    // A drag that leaves the picture must still end in the page.
    onPointerDown: (event) => event.currentTarget.setPointerCapture(event.pointerId),
    onContextMenu: (event) => event.preventDefault(),
    onWheel(event) {
      event.preventDefault();
      send({ type: 'wheel', ...at(event), deltaX: event.deltaX, deltaY: event.deltaY });
    },
    onKeyDown(event) {
      const key = keyOf(event);
      if (!key) return;
      event.preventDefault();
      if (key === 'Shift+Escape') help.current?.focus();
      else send({ type: 'key', key });
    },
  };
  return (
    <>
      <div class="stage">
        <div
          ref={screen}
          class="screen driving"
          role="application"
          // biome-ignore lint/a11y/noNoninteractiveTabindex: it takes the keys for the page that it shows
          tabIndex={0}
          aria-label="The session's page"
          aria-describedby="help"
          {...handlers}
        >
          {picture}
        </div>
        {question}
      </div>
      <p id="help" class="quiet" ref={help} tabIndex={-1}>
        Your mouse, keys and pasted text go to the page. Shift+Esc leaves it.
      </p>
      <TextEntry send={send} />
    </>
  );
}
