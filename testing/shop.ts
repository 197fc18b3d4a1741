import { type Site, startSite } from './site.ts';

const PAGE = `<!doctype html><title>Harbour Supplies</title>
<style>body { font: 30px system-ui; margin: 4rem 6rem } button, input { font: inherit; padding: .4rem .8rem }</style>
<h1>Your order</h1><p>2 coils of rope, to be collected at the quay.</p>
<form method="post" action="/pay"><label>Amount <input name="amount" value="49.90"></label>
<input type="hidden" name="order" value="1042"> <button>Pay</button></form>
<p><button onclick="send('/pay', { amount: 5 })">Tip</button>
<button onclick="send('/order', { note: 'Ring twice' })">Save</button>
<button onclick="send('/order', { delete: 1 })">Delete</button></p>
<p id="status"></p>
<script>
const send = (url, data) => fetch(url, { method: 'POST', body: JSON.stringify(data) })
  .then((reply) => reply.text(), () => 'Not sent')
  .then((text) => document.getElementById('status').textContent = text);
</script>`;

interface Shop extends Site {
  /** Paying asks, and deleting is denied. */
  rules: string[];
  /** Each as `/pay amount=5`. */
  writes(): string[];
}

/** A page with a form and three buttons that write. */
export async function startShop(): Promise<Shop> {
  const site = await startSite({ '/': PAGE, '/pay': 'Thank you for paying', '/order': 'Saved the order' });
  return {
    ...site,
    rules: [`ask POST ${site.origin}/pay*`, `deny write ${site.origin}/* field=delete`],
    writes: () =>
      site.requests.filter(({ method }) => method !== 'GET').map(({ url, body }) => `${url} ${body}`),
  };
}
