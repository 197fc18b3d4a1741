import type { SavedPage } from './pages.ts';

export interface Field {
  role: 'textbox' | 'combobox' | 'checkbox';
  label: string;
  value: string;
}

export const FIELDS: Field[] = [
  { role: 'textbox', label: 'Full name', value: 'Ada Okafor' },
  { role: 'textbox', label: 'Work email', value: 'ada@example.com' },
  { role: 'textbox', label: 'Claim amount', value: '184.50' },
  { role: 'combobox', label: 'Expense category', value: 'Meals' },
  { role: 'textbox', label: 'Reason for claim', value: 'Dinner with the auditors' },
  { role: 'checkbox', label: 'Billable to client', value: 'true' },
];
export const SUBMIT = 'Submit claim';
export const SAVE_DRAFT = 'Save draft';

/** What the page says after the `count`th click on Save draft. */
export const draftSaved = (count: number): string => `Draft ${count} saved`;

/** What the page says after a submit. It repeats every value, so one check proves all six fields. */
export const claimFiled = (): string => `Claim filed: ${FIELDS.map(({ value }) => value).join(' / ')}`;

const PAYEES = ['Acme Travel', 'Northwind Cafe', 'Globex Rail', 'Initech Supplies', 'Harbour Hotel'];
const STATES = ['Paid', 'Pending', 'Approved'];

function row(index: number): string {
  const cells = [
    `C-${1000 + index}`,
    `2026-03-${String((index % 28) + 1).padStart(2, '0')}`,
    PAYEES[index % PAYEES.length],
    (20 + ((index * 37.13) % 400)).toFixed(2),
    STATES[index % STATES.length],
    `<a href="/claims/${index}">Edit</a>`,
  ];
  return `<tr>${cells.map((cell) => `<td>${cell}</td>`).join('')}</tr>`;
}

function control({ role, label }: Field, index: number): string {
  const named = `id="f${index}" name="f${index}"`;
  const html = {
    textbox: `<input ${named} required>`,
    combobox: `<select ${named}><option>Travel<option>Meals<option>Other</select>`,
    checkbox: `<input ${named} type="checkbox" value="true">`,
  }[role];
  return `<p><label for="f${index}">${label}</label> ${html}</p>`;
}

/** A form above a 40-row table. `draftButton` are the attributes of Save draft. */
const claimPage = (draftButton: string): string => `<!doctype html><html lang="en"><title>Expenses</title>
<h1>New claim</h1>
<form>
${FIELDS.map(control).join('\n')}
<button id="draft" ${draftButton}>${SAVE_DRAFT}</button> <button>${SUBMIT}</button>
</form>
<p role="status" id="outcome">Nothing saved yet</p>
<h2>Earlier claims</h2>
<table>
<tr><th>Claim</th><th>Date</th><th>Payee</th><th>Amount</th><th>State</th><th>Actions</th></tr>
${Array.from({ length: 40 }, (_, index) => row(index)).join('\n')}
</table>
<script>
let drafts = 0;
const saveDraft = () => { outcome.textContent = 'Draft ' + ++drafts + ' saved'; };
document.forms[0].onsubmit = (event) => {
  event.preventDefault();
  if (event.submitter === draft) return saveDraft();
  outcome.textContent = 'Claim filed: ' + [...new FormData(event.target).values()].join(' / ');
};
</script>`;

/** The page on which acting is measured. */
export const FORM_PAGE: SavedPage = {
  name: '_claim',
  html: claimPage('type="button" onclick="saveDraft()"'),
};
/** The same, but Save draft submits the form, whose handler answers. */
export const SUBMITTING_PAGE: SavedPage = { name: '_submitting', html: claimPage('formnovalidate') };
