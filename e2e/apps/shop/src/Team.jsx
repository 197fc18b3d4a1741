import { useState } from 'react';

export function Team() {
  const [notice, setNotice] = useState('');

  async function invite() {
    const { ok } = await fetch('/api/invitations', {
      method: 'POST',
      headers: { 'content-type': 'application/json' },
      body: JSON.stringify({ email: 'ann@example.com', role: 'Member' }),
    });
    setNotice(ok ? 'Invited' : 'Something went wrong');
  }

  return (
    <section>
      <h2>Team</h2>
      <button type="button" onClick={invite}>
        Invite Ann
      </button>
      <p>{notice}</p>
    </section>
  );
}
