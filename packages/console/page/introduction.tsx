import type { JSX } from 'preact';
import type { Holding } from '../src/feed.ts';

function WhatIsHeld({ holding: { writes, rules, readOnly } }: { holding: Holding }): JSX.Element {
  const but = rules.length > 0 ? ', unless a rule decides it' : '';
  if (readOnly) return <p>Writes are not held: browsing is read-only, so they are refused{but}.</p>;
  if (writes === 'ask') return <p class="good">Every write is held until you approve it{but}.</p>;
  const asking = rules.filter((rule) => /^\s*ask\s/i.test(rule));
  const others = writes === 'deny' ? 'denied' : 'sent without asking you';
  return (
    <>
      <p class="waits">
        {asking.length > 0 ? 'Only what these rules match is held. Other writes' : 'No write is held. Writes'}{' '}
        are {others}
        {rules.length > asking.length && but}. To approve each, start Tabwarden with <code>--writes ask</code>
        .
      </p>
      {asking.map((rule) => (
        <code key={rule}>{rule}</code>
      ))}
    </>
  );
}

/** Stands in the place of the cards while there are none. */
export function Introduction({ holding }: { holding: Holding }): JSX.Element {
  return (
    <div class="empty">
      <p>Nothing is waiting. Here you approve what an agent's browser sends, watch it, and take over.</p>
      <WhatIsHeld holding={holding} />
      {holding.otherHosts === 'ask' && (
        <p>You are asked when the agent wants a host that it may not use yet.</p>
      )}
      <p>Give your agent its task, and leave this page open.</p>
    </div>
  );
}
