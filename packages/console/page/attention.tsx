import type { ApprovalRequest } from '@tabwarden/core';
import type { JSX } from 'preact';
import { useEffect, useRef, useState } from 'preact/hooks';
import { summaryOf } from './wording.ts';

const permission = (): NotificationPermission =>
  'Notification' in window ? Notification.permission : 'denied';

/** Some phones let only a service worker make one. */
function notify(approval: ApprovalRequest): Notification | undefined {
  try {
    const notification = new Notification('Tabwarden is waiting for you', {
      body: summaryOf(approval),
      tag: approval.id,
    });
    notification.onclick = () => window.focus();
    return notification;
  } catch {
    return undefined;
  }
}

/** Shows in the tab's title and in a notification that something waits, and offers to switch notifications on. */
export function Attention({ approvals }: { approvals: ApprovalRequest[] }): JSX.Element | null {
  const [allowed, setAllowed] = useState(permission);
  const shown = useRef(new Map<string, Notification | undefined>()).current;

  useEffect(() => {
    document.title = approvals.length > 0 ? `(${approvals.length}) Waiting for you · Tabwarden` : 'Tabwarden';
    for (const [id, notification] of shown) {
      if (approvals.some((approval) => approval.id === id)) continue;
      notification?.close();
      shown.delete(id);
    }
    if (permission() !== 'granted') return;
    for (const approval of approvals) if (!shown.has(approval.id)) shown.set(approval.id, notify(approval));
  }, [approvals, allowed]);

  if (allowed !== 'default') return null;
  return (
    <button type="button" onClick={() => Notification.requestPermission().then(setAllowed)}>
      Notify me
    </button>
  );
}
