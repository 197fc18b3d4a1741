import { expect, test } from 'vitest';
import { missingOrders } from './order-grid.ts';

test('an order counts only with all its own cells, in order', () => {
  const missing = missingOrders(`A-1000,Customer 100,Lima,open,20.00
    A-1001 Customer 101 Oslo paid
    A-1002\nCustomer 102\nParis\npaid\n94.26 57.13
    A-1003 Rome Customer 103 open 131.39`);
  expect(missing.slice(0, 3)).toEqual(['A-1001', 'A-1003', 'A-1004']);
  expect(missing).toHaveLength(238);
});
