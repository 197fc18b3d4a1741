import { connectMcp, type Reply, type Revision, refOf } from '../../testing/mcp.ts';
import { type Site, startSite } from '../../testing/site.ts';

/** Longer than any of the server's own timeouts, so a call that takes this long has hung. */
const HUNG_MS = 60_000;
const MARK = /guest-\d+-mark/g;

export interface Tally {
  /** Actions that are still to be started. */
  left: number;
  onAction(left: number): void;
  times: number[];
  failures: Record<string, number>;
  /** Crossings, hung calls and wrong results. */
  problems: string[];
}

/** A desk that keeps its visitor's mark in a cookie and in localStorage, and shows both. */
export function startSoakSite({ problems }: Tally): Promise<Site> {
  const rows = Array.from({ length: 40 }, (_, n) => `<tr><td>Order ${n}<td><a href="#${n}">Open</a>`).join(
    '',
  );
  return startSite({
    '/desk': (request, response) => {
      const mark = request.url?.split('?')[1];
      const { cookie = `mark=${mark}` } = request.headers;
      if (cookie !== `mark=${mark}`) problems.push(`crossed: ${mark} sent the cookie ${cookie}`);
      response.setHeader('set-cookie', cookie);
      return `<title>Desk</title><p>Cookie ${cookie}<p id="stored"></p>
        <label>Note <input id="note"></label><button id="save">Save</button><p id="saved"></p><table>${rows}</table>
        <script>
          stored.textContent = 'Stored ' + (localStorage.mark ??= '${mark}');
          save.onclick = async () => {
            saved.textContent = await (await fetch('/save', { method: 'POST', body: note.value })).text();
          };
        </script>`;
    },
    '/save': (request, _, body) => `Saved ${body} for ${request.headers.cookie}`,
  });
}

/** One client that opens its desk, saves a note and reads it back, until the actions are used up. */
export async function visit(
  { url, origin, number }: { url: string; origin: string; number: number },
  tally: Tally,
): Promise<void> {
  const revision: Revision = number % 2 ? '2026' : '2025';
  const mark = `guest-${number}-mark`;
  const mcp = await connectMcp(url, revision);
  let session: string | undefined;

  async function act(input: Record<string, unknown>, expected: string): Promise<Reply | undefined> {
    if (tally.left === 0) return undefined;
    tally.onAction(--tally.left);
    const start = performance.now();
    const reply = await mcp.browser({ ...input, session }, { timeout: HUNG_MS }).catch((error: Error) => {
      tally.problems.push(`unanswered: ${input.action} of ${mark}: ${error.message}`);
    });
    tally.times.push(performance.now() - start);
    if (!reply) return undefined;
    session = reply.session ?? session;
    const foreign = reply.raw.match(MARK)?.find((seen) => seen !== mark);
    if (foreign) tally.problems.push(`crossed: ${mark} saw ${foreign}`);
    if (reply.ok && reply.raw.includes(expected)) return reply;
    if (!reply.ok) tally.failures[reply.error] = (tally.failures[reply.error] ?? 0) + 1;
    if (reply.error !== 'browser_crashed')
      tally.problems.push(`wrong: ${input.action}: ${reply.raw.slice(0, 300)}`);
    return undefined;
  }

  // A step that fails ends the round; the next round starts from the address, as an agent would.
  for (let round = 0; tally.left > 0; round++) {
    const note = `note ${round} of ${mark}`;
    const saved = `Saved ${note} for mark=${mark}`;
    const desk = await act({ action: 'navigate', url: `${origin}/desk?${mark}` }, `Stored ${mark}`);
    if (!desk) continue;
    if (!(await act({ action: 'fill', ref: refOf(desk, 'Note'), text: note }, note))) continue;
    if (!(await act({ action: 'click', ref: refOf(desk, 'Save') }, 'clicked'))) continue;
    if (!(await act({ action: 'wait_for', text: saved }, 'text_found'))) continue;
    await act({ action: 'snapshot' }, saved);
  }
  await mcp.close();
}
