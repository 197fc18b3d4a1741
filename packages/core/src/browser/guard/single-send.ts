import type { Answer, Passage } from '../cdp/interception.ts';
import type { Egress } from './egress.ts';
import type { Outgoing } from './screening.ts';

/** Has the proxy keep the browser from sending the request again, until it is answered or given up. */
export function sentOnce(egress: Egress, outgoing: Outgoing, passage: Passage): Passage {
  const land = egress.sendOnce(outgoing.request.url);
  function onAnswer(answer: Answer): void {
    land(answer.status !== null);
    passage.onAnswer?.(answer);
  }
  const stopWatching = outgoing.onEnd(() => onAnswer({ status: null, error: 'Its page stopped waiting.' }));
  return {
    onAnswer(answer) {
      stopWatching();
      onAnswer(answer);
    },
  };
}
