import Handsontable from 'handsontable';
import { FIELDS, orders, report, root } from '../data.js';

const data = orders(240);
new Handsontable(root().appendChild(document.createElement('div')), {
  ...{ data, colHeaders: FIELDS, colWidths: 200, fixedColumnsStart: 1, width: 800, height: 450 },
  licenseKey: 'non-commercial-and-evaluation',
  afterChange: (changes) =>
    changes?.map(([row, field, , value]) => report(`${data[row].Order} ${field} ${value}`)),
});
