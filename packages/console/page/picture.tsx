import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { call } from './api.ts';

/** A kept picture, which is fetched when it comes into view and opens large on a click. */
export function Picture({ name, label }: { name: string; label: string }): JSX.Element {
  const button = useRef<HTMLButtonElement>(null);
  const dialog = useRef<HTMLDialogElement>(null);
  /** `null`: there is none. */
  const [source, setSource] = useState<string | null>();

  useEffect(() => {
    let address: Promise<string | null> | undefined;
    const observer = new IntersectionObserver((seen) => {
      if (!seen.some(({ isIntersecting }) => isIntersecting)) return;
      observer.disconnect();
      address = call(`pictures/${name}`)
        .then(async (response) => URL.createObjectURL(await response.blob()))
        .catch(() => null);
      void address.then(setSource);
    });
    if (button.current) observer.observe(button.current);
    return () => {
      observer.disconnect();
      void address?.then((made) => made && URL.revokeObjectURL(made));
    };
  }, [name]);

  return (
    <div class="picture">
      <button
        type="button"
        ref={button}
        disabled={!source}
        aria-label={`Enlarge: ${label}`}
        onClick={() => dialog.current?.showModal()}
      >
        {source ? <img src={source} alt={label} /> : source === null && 'No picture'}
      </button>
      {source && (
        <dialog ref={dialog} aria-label={label}>
          <img src={source} alt={label} />
          <button type="button" onClick={() => dialog.current?.close()}>
            Close
          </button>
        </dialog>
      )}
    </div>
  );
}
