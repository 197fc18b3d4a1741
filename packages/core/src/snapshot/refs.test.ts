import fc from 'fast-check';
import { expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';
import { refOf } from '#testing/mcp.ts';

const browser = useBrowser();
const { open, call, value } = browser;
const recording =
  '<script>addEventListener("click", (event) => window.hit = event.target.closest("li, button").textContent)</script>';

it('keeps to its button when another is inserted before it', async () => {
  const page = await open(
    `<div id=d><button>A</button><button>B</button><button>C</button></div>${recording}`,
  );
  await value('d.insertAdjacentHTML("afterbegin", "<button>New</button>")');
  await call('click', { ref: page.ref('B') });
  expect(await value('hit')).toBe('B');
  expect(refOf(await call('snapshot'), 'B')).toBe(page.ref('B'));
});

it('refuses a ref from the page before, and one that was never shown', async () => {
  const page = await open('<a href=/next>Next</a><button>Stay</button>', {
    '/next': '<a href=/>Next</a><button>Stay</button>',
  });
  const next = await call('click', { ref: page.ref('Next') });
  expect(refOf(next, 'Stay')).not.toBe(page.ref('Stay'));
  expect(await call('click', { ref: page.ref('Stay') })).toMatchObject({ error: 'unknown_ref' });
  expect(await call('click', { ref: 'e99999' })).toMatchObject({ error: 'unknown_ref' });
});

it("keeps the page's scripts out of the world that the snapshot is made in", async () => {
  for (let round = 0; round < 25; round++) {
    const page = await open(`<div id=box>Real</div><script>box.onclick = () => 1;
      Element.prototype.getAttribute = () => 'Forged'; window.getComputedStyle = null</script>`);
    expect(page.content).toContain('clickable: Real');
  }
});

it('follows a re-render, but not to a twin or to one of two', async () => {
  const page = await open(
    `<div id=a><button>Save</button></div><p id=b><button>Twin</button><button>Twin</button></p><nav id=c><button>Split</button></nav>${recording}`,
  );
  const rerender =
    'setTimeout(() => { a.innerHTML += ""; b.firstChild.remove(); c.innerHTML += c.innerHTML }, 700)';
  await value(rerender);
  await expect
    .poll(() => browser.session.call({ action: 'find', text: 'Split' }), { timeout: 5000 })
    .toMatchObject({ total: 2 });
  expect(await call('click', { ref: page.ref('Save') })).toMatchObject({ ok: true });
  expect(await call('click', { ref: page.ref('Twin') })).toMatchObject({ error: 'unknown_ref' });
  expect(await call('click', { ref: page.ref('Split') })).toMatchObject({ error: 'unknown_ref' });
});

it('outlives what its own click does to it', async () => {
  const page = await open('<button onclick="this.textContent = `Count ` + ++this.value">Count</button>');
  const click = { action: 'click', ref: page.ref('Count') };
  expect((await call('batch', { steps: [click, click] })).content).toContain(
    `~ [${click.ref}] button: Count 2`,
  );
});

it('does not delete twice when a list reuses its nodes', async () => {
  const page =
    await open(`<ul><li><b>Ann</b><button>Delete</button><li><b>Bob</b><button>Delete</button><li><b>Cy</b><button>Delete</button></ul>
    <script>onclick = () => { const names = [...document.querySelectorAll('b')];
      names.forEach((name, n) => names[n + 1] ? name.textContent = names[n + 1].textContent : name.parentNode.remove()) }</script>`);
  expect((await call('click', { ref: page.ref('Delete') })).content).toMatch(/^- Ann$/m);
  expect(await call('click', { ref: page.ref('Delete') })).toMatchObject({ error: 'unknown_ref' });
});

const MUTATING = `<ul id=list></ul><script>
  let made = 0;
  const item = () => Object.assign(document.createElement('li'), { innerHTML: '<span>Item ' + made++ + '</span> <button>Open</button>' });
  const at = (n) => list.children[n % list.children.length];
  const mutations = {
    insert: (a) => list.insertBefore(item(), at(a)),
    remove: (a) => list.children.length > 2 && at(a).remove(),
    reorder: (a, b) => at(a) !== at(b) && list.insertBefore(at(a), at(b)),
    rerender: () => list.innerHTML += '',
    reuse: (a) => at(a).firstChild.textContent = 'Item ' + made++,
    swap: (a, b) => { const [x, y] = [at(a).firstChild, at(b).firstChild]; [x.textContent, y.textContent] = [y.textContent, x.textContent]; },
  };
  list.append(item(), item(), item(), item(), item());
  addEventListener('click', (event) => fetch('/hit?' + event.target.parentNode.firstChild.textContent.slice(5)));
  (async () => { for (;;) for (const [name, a, b] of await (await fetch('/orders', { method: 'POST' })).json()) mutations[name](a, b); })();
</script>`;

it('never acts on anything but what it was shown as, however the page mutates', async () => {
  // The page mutates on the server's order, so that no call of ours shows the change before the click.
  let order: ((mutations: unknown) => void) | undefined;
  const routes = {
    '/hit': '',
    '/orders': () =>
      new Promise((resolve) => {
        order = (mutations) => resolve(JSON.stringify(mutations));
      }),
  };
  await open(MUTATING, routes);
  const kinds = fc.constantFrom('insert', 'remove', 'reorder', 'rerender', 'reuse', 'swap');
  const mutations = fc.array(fc.tuple(kinds, fc.nat(9), fc.nat(9)), { minLength: 1, maxLength: 4 });
  const outcomes = new Set<boolean>();
  await fc.assert(
    fc.asyncProperty(mutations, fc.nat(9), async (changes, pick) => {
      const shown = [...(await call('snapshot')).content.matchAll(/Item (\d+)\n\[(e\d+)\]/g)];
      const [, item, ref] = shown[pick % shown.length];
      const send = order;
      send(changes);
      await expect.poll(() => order, { interval: 5 }).not.toBe(send);
      browser.site.requests.length = 0;
      const result = await call('click', { ref });
      const hits = browser.site.requests.map(({ url }) => url).filter((url) => url.startsWith('/hit'));
      const present = await value(
        `[...list.children].some((li) => li.firstChild.textContent === 'Item ${item}')`,
      );
      expect([result.error, hits]).toEqual(
        present === 'true' ? [undefined, [`/hit?${item}`]] : ['unknown_ref', []],
      );
      outcomes.add(result.ok);
    }),
    { seed: 20_261, numRuns: 50, endOnFailure: true },
  );
  expect(outcomes.size).toBe(2);
});
