import type { Observer } from '../shared/events.ts';

/** Writes the refusals and notices of an engine to its operator's log. */
export function logTo(write: (event: string, fields: object) => void): Observer {
  return (event) => {
    if (event.type === 'refusal') write('refused', { url: event.url, error: event.error });
    if (event.type === 'notice') write(event.name, event.fields);
  };
}
