import { useState } from 'react';

const ORDERS = [
  { id: 1041, customer: 'Ann', state: 'Shipped' },
  { id: 1042, customer: 'Bob', state: 'Open' },
];

function Details({ order }) {
  return <p>{order.lines.length} lines</p>;
}

export function Orders() {
  const [shown, setShown] = useState();
  return (
    <section>
      <h2>Orders</h2>
      <table className="orders">
        <tbody>
          {ORDERS.map(({ id, customer, state }) => (
            <tr key={id}>
              <td>{id}</td>
              <td>{customer}</td>
              <td>{state}</td>
            </tr>
          ))}
        </tbody>
      </table>
      <button type="button" onClick={() => setShown(ORDERS[0])}>
        Show details
      </button>
      {shown && <Details order={shown} />}
    </section>
  );
}
