import { AllCommunityModule, createGrid, ModuleRegistry } from 'ag-grid-community';
import { FIELDS, orders, report, root, widget } from '../data.js';

ModuleRegistry.registerModules([AllCommunityModule]);
root().style.cssText = 'width: 800px; height: 500px';
const getRows = ({ startRow, endRow, successCallback }) =>
  setTimeout(() => successCallback(orders(240).slice(startRow, endRow), endRow >= 240 ? 240 : -1), 300);

createGrid(root(), {
  columnDefs: FIELDS.map((field, at) => ({ field, editable: true, pinned: { 0: 'left', 8: 'right' }[at] })),
  onCellValueChanged: ({ data, colDef, newValue }) => report(`${data.Order} ${colDef.field} ${newValue}`),
  ...({
    pages: { rowData: orders(238), pagination: true, paginationPageSize: 50 },
    loaded: { rowModelType: 'infinite', datasource: { getRows } },
    large: { rowData: orders(10_000) },
  }[widget()] ?? { rowData: orders(240) }),
});
