import { getCoreRowModel, getPaginationRowModel, useReactTable } from '@tanstack/react-table';
import { useVirtualizer } from '@tanstack/react-virtual';
import { useRef } from 'react';
import { FIELDS, orders } from '../data.js';
import { show } from '../react.jsx';

const columns = FIELDS.map((accessorKey) => ({ accessorKey }));
const [some, paged, many] = [240, 238, 10_000].map(orders);
const cell = { width: 130, flex: 'none' };
const head = (style) => (
  <thead style={style}>
    <tr style={style && { display: 'flex' }}>
      {FIELDS.map((name) => (
        <th key={name} style={cell}>
          {name}
        </th>
      ))}
    </tr>
  </thead>
);
const cells = (row) =>
  row.getVisibleCells().map((one) => (
    <td key={one.id} style={cell}>
      {one.getValue()}
    </td>
  ));

/** Its rows state no index, so only their places tell them apart. */
function Virtual({ data }) {
  const pane = useRef(null);
  const { rows } = useReactTable({ data, columns, getCoreRowModel: getCoreRowModel() }).getRowModel();
  const list = useVirtualizer({
    count: rows.length,
    getScrollElement: () => pane.current,
    estimateSize: () => 28,
    overscan: 5,
  });
  return (
    <div ref={pane} style={{ height: 500, overflow: 'auto' }}>
      <table style={{ display: 'grid' }}>
        {head({ position: 'sticky', top: 0, zIndex: 1, background: 'white' })}
        <tbody style={{ height: list.getTotalSize(), position: 'relative' }}>
          {list.getVirtualItems().map(({ index, start }) => (
            <tr
              key={index}
              style={{
                display: 'flex',
                position: 'absolute',
                height: 28,
                transform: `translateY(${start}px)`,
              }}
            >
              {cells(rows[index])}
            </tr>
          ))}
        </tbody>
      </table>
    </div>
  );
}

show({
  grid: () => <Virtual data={some} />,
  large: () => <Virtual data={many} />,
  pages() {
    const table = useReactTable({
      data: paged,
      columns,
      getCoreRowModel: getCoreRowModel(),
      getPaginationRowModel: getPaginationRowModel(),
      initialState: { pagination: { pageSize: 50 } },
    });
    return (
      <>
        <table>
          {head()}
          <tbody>
            {table.getRowModel().rows.map((row) => (
              <tr key={row.id}>{cells(row)}</tr>
            ))}
          </tbody>
        </table>
        <div>
          <button type="button" disabled={!table.getCanPreviousPage()} onClick={table.previousPage}>
            {'<'}
          </button>
          <button type="button" disabled={!table.getCanNextPage()} onClick={table.nextPage}>
            {'>'}
          </button>
        </div>
      </>
    );
  },
});
