import { expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();

test('looking for listeners leaves the first page of a session able to run them', async () => {
  const page = await browser.open(`<form><button type="button" id="add">Add</button></form><p id="sum">0</p>
    <table>${'<tr><td>Claim</td><td><a href="/edit">Edit</a></td></tr>'.repeat(200)}</table>
    <script>
      let clicks = 0;
      add.onclick = () => { sum.textContent = 'Clicks: ' + ++clicks; };
      document.forms[0].onsubmit = () => false;
    </script>`);
  for (const clicks of [1, 2, 3, 4]) {
    expect((await browser.call('click', { ref: page.ref('Add') })).raw).toContain(`Clicks: ${clicks}`);
  }
});
