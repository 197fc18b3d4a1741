/** What the pages show and the tasks expect. */
export const FRUITS = ['Apple', 'Dark plum', 'Pear', 'Plum', 'Quince'];
export const CITIES = ['Lima', 'Oslo', 'Oslo Airport', 'Paris', 'Rome'];
export const ROOMS = Array.from({ length: 300 }, (_, at) => `Room ${at + 1}`);
export const FIELDS = ['Order', 'Customer', 'City', 'Status', 'Units', 'Price', 'Balance', 'Placed', 'Agent'];

/** Rows 10 and 11 are equal, and both must come out. */
export const orders = (count) =>
  Array.from({ length: count }, (_, place) => {
    const at = place === 10 ? 9 : place;
    const values = [
      `A-${1000 + at}`,
      `Customer ${at % 37}`,
      CITIES[at % 5],
      at % 3 ? 'paid' : 'open',
      (at * 7) % 90,
      `${at}.5`,
      40 - at,
      `2026-01-${10 + (at % 19)}`,
      `Agent ${at % 4}`,
    ];
    return Object.fromEntries(FIELDS.map((field, column) => [field, String(values[column])]));
  });

/** Keeps what the library itself reports, for the task to check. */
export function report(value) {
  window.state = value;
  return value;
}

export const widget = () => location.search.slice(1);
export const root = () => document.getElementById('root');
