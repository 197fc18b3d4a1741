import type { JSX } from 'preact';
import { useState } from 'preact/hooks';

/** A text that shows its start, with a button for the rest. */
export function Folded({ text, longest = 300 }: { text: string; longest?: number }): JSX.Element {
  const [isOpen, setOpen] = useState(false);
  if (text.length <= 1.5 * longest) return <>{text}</>;
  // The button stays where it is, so that a double click meets nothing else.
  return (
    <>
      {text.slice(0, longest)}
      <button type="button" class="more" aria-expanded={isOpen} onClick={() => setOpen(!isOpen)}>
        {isOpen ? '▾' : '▸'} {text.length - longest} more characters
      </button>
      {isOpen && text.slice(longest)}
    </>
  );
}
