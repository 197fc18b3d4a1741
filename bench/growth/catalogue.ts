import { draftSaved, SAVE_DRAFT } from '../claim-form.ts';
import type { SavedPage } from '../pages.ts';

/** The sizes of the catalogue, in elements. */
export const SIZES: number[] = [1000, 10_000, 100_000];
export const ELEMENTS_IN_A_SECTION = 20;

const section = (_: unknown, n: number): string => `<section>
<h2>Item ${n}</h2>
<p>Item ${n} ships from <a href="/depot/${n}">depot ${n % 40}</a> within <b>${(n % 9) + 1} days</b> of an order.</p>
<ul><li>Weight ${n % 70} kg</li><li>Shelf <i>${n % 300}</i></li></ul>
<table><tbody><tr><th>Price</th><td>${n % 500}.00</td></tr><tr><th>Stock</th><td>${n % 17}</td></tr></tbody></table>
<label>Quantity <input></label> <button>Order item ${n}</button>
</section>`;

export const catalogueName = (size: number): string => `catalogue-${size}`;

/** A long list of items, below a button that changes only a status text. */
export function catalogue(size: number): SavedPage {
  return {
    name: catalogueName(size),
    html: `<!doctype html><title>Catalogue</title>
<button id="draft">${SAVE_DRAFT}</button>
<p role="status" id="outcome">${draftSaved(0)}</p>
${Array.from({ length: size / ELEMENTS_IN_A_SECTION }, section).join('\n')}
<script>
let drafts = 0;
draft.onclick = () => { outcome.textContent = 'Draft ' + ++drafts + ' saved'; };
</script>`,
  };
}
