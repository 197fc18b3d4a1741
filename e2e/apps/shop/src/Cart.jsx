import { useState } from 'react';

const COUPONS = { SPRING: { percent: 10 } };

export function Cart() {
  const [total, setTotal] = useState(40);

  function applyCoupon() {
    const { percent } = COUPONS.spring;
    setTotal(total * (1 - percent / 100));
  }

  return (
    <section>
      <h2>Cart</h2>
      <p className="total">Total: {total} €</p>
      <button type="button" onClick={applyCoupon}>
        Apply coupon
      </button>
      <div className="actions">
        <button type="button" onClick={() => setTotal(0)}>
          Check out
        </button>
        <div className="toast-layer" />
      </div>
    </section>
  );
}
