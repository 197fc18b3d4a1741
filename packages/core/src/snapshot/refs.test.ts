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
  expect((await call('click', { ref: page.ref('Delete') })).content).toMatch(/^- Ann \| button: Delete$/m);
  expect(await call('click', { ref: page.ref('Delete') })).toMatchObject({ error: 'unknown_ref' });
});
