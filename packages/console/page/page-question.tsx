import type { SessionView } from '@tabwarden/core';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { useSteady } from './steady.ts';
import { plain } from './wording.ts';

interface QuestionProps {
  question: NonNullable<SessionView['question']>;
  onAnswer(answer: object): void;
}

/** A dialog of the page, or the list of a native dropdown. The live picture shows neither. */
export function PageQuestion({ question, onAnswer }: QuestionProps): JSX.Element {
  const { id } = question;
  const box = useRef<HTMLFormElement>(null);
  const [text, setText] = useState(question.type === 'dialog' ? question.value : '');
  const isSteady = useSteady(id);
  const answer = (accept: boolean, more?: object): unknown => isSteady && onAnswer({ id, accept, ...more });
  // A key that was meant for the page must not press OK, so only a field or the chosen option gets the focus.
  useEffect(
    () => (box.current?.querySelector<HTMLElement>('input, [aria-pressed=true]') ?? box.current)?.focus(),
    [],
  );
  function submit(event: Event): void {
    event.preventDefault();
    answer(true, question.type === 'dialog' && question.kind === 'prompt' ? { text } : {});
  }
  const label = question.type === 'dropdown' ? 'Choose an option' : 'The page says';
  return (
    <form
      ref={box}
      class="card question"
      role="alertdialog"
      aria-label={label}
      tabIndex={-1}
      onSubmit={submit}
      onKeyDown={({ key }) => key === 'Escape' && answer(false)}
    >
      <h4>{label}</h4>
      {question.type === 'dropdown' && (
        <div class="options">
          {question.options.map(({ label, selected, disabled }, option) => (
            <button
              type="button"
              key={option}
              aria-pressed={selected}
              aria-disabled={disabled || !isSteady}
              onClick={() => disabled || answer(true, { option })}
            >
              {plain(label)}
            </button>
          ))}
        </div>
      )}
      {question.type === 'dialog' && (
        <p>
          {question.kind === 'beforeunload'
            ? 'Leave this page? Your changes may be lost.'
            : plain(question.message)}
        </p>
      )}
      <div class="buttons">
        {question.type === 'dialog' && question.kind === 'prompt' && (
          <input
            aria-label="Answer"
            autocomplete="off"
            value={text}
            onInput={(event) => setText(event.currentTarget.value)}
          />
        )}
        {question.type === 'dialog' && (
          <button type="submit" class="primary" aria-disabled={!isSteady}>
            OK
          </button>
        )}
        {(question.type === 'dropdown' || question.kind !== 'alert') && (
          <button type="button" aria-disabled={!isSteady} onClick={() => answer(false)}>
            Cancel
          </button>
        )}
      </div>
    </form>
  );
}
