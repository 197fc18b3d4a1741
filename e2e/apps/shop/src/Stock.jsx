import { useState } from 'react';

export function Stock() {
  const [left, setLeft] = useState(20);

  async function refresh() {
    const response = await fetch('/api/stock');
    setLeft((await response.json()).left);
  }

  return (
    <section>
      <h2>Stock</h2>
      <p>{left} left</p>
      <button type="button" onClick={refresh}>
        Refresh
      </button>
    </section>
  );
}
