import { Cart } from './Cart.jsx';
import { Orders } from './Orders.jsx';
import { Stock } from './Stock.jsx';
import { Team } from './Team.jsx';

export function App() {
  return (
    <main>
      <img src="/images/logo.png" alt="Logo" width="40" height="40" />
      <h1>Shop</h1>
      <Cart />
      <Stock />
      <Team />
      <Orders />
    </main>
  );
}
