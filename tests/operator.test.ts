/** Rules, approval and the audit log, through the built binaries and a real MCP client. */
import { execFile } from 'node:child_process';
import { appendFileSync, mkdtempSync, rmSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createBrowserTools } from '@tabwarden/sdk-tool';
import { afterAll, beforeAll, beforeEach, describe, expect, onTestFinished, test, vi } from 'vitest';
import { auditLines } from '#testing/audit.ts';
import {
  connectMcp,
  type HttpMcp,
  type Mcp,
  type OnElicit,
  refOf,
  SERVER,
  startHttpMcp,
  startMcp,
} from '#testing/mcp.ts';
import { descendantsOf } from '#testing/processes.ts';
import { startShop } from '#testing/shop.ts';
import { ROOT } from '#testing/workspace.ts';
import { isGone } from '../packages/core/src/system/processes.ts';

const SOON = { timeout: 15_000, interval: 20 };
const CLI = join(ROOT, 'apps/cli/dist/main.js');
const FIXTURE = join(ROOT, 'packages/core/src/session/audit-version-1.fixture.jsonl');
const folder = mkdtempSync(join(tmpdir(), 'tabwarden-operator-'));
vi.stubEnv('XDG_DATA_HOME', folder);
const shop = await startShop();
const flags = ['--allow-host', shop.origin, ...shop.rules.flatMap((rule) => ['--rule', rule])];
const form = { url: shop.origin, fields: { Amount: '12' }, submit: 'Pay' };

beforeEach(() => {
  shop.requests.length = 0;
});
afterAll(async () => {
  await shop.close();
  rmSync(folder, { recursive: true });
});

function run(args: string[], env = {}, binary = CLI): Promise<{ status: unknown; out: string }> {
  return new Promise((resolve) =>
    execFile(
      process.execPath,
      [binary, ...args],
      { env: { ...process.env, ...env } },
      (error, stdout, stderr) => resolve({ status: error?.code ?? 0, out: stdout + stderr }),
    ),
  );
}

/** Opens the shop and clicks. The result has the handle, if the client needs one. */
async function click(mcp: Mcp, name: string) {
  const page = await mcp.browser({ action: 'navigate', url: shop.origin });
  return mcp.browser({ action: 'click', ref: refOf(page, name), session: page.session });
}

describe('elicitation', () => {
  let http: HttpMcp;
  beforeAll(async () => {
    http = await startHttpMcp([...flags, '--allow-writes']);
  });
  afterAll(() => http.close());

  test.each([
    ['stdio', '2025'],
    ['stdio', '2026'],
    ['HTTP', '2025'],
    ['HTTP', '2026'],
  ] as const)('decides over %s, for a client of %s', async (transport, revision) => {
    const questions: { message: string; answer(result: ReturnType<OnElicit>): void }[] = [];
    const onElicit: OnElicit = ({ message }) => new Promise((answer) => questions.push({ message, answer }));
    async function answer(result: ReturnType<OnElicit>) {
      await expect.poll(() => questions.length, SOON).toBe(1);
      expect(questions[0].message).toMatch(
        /POST ".*\/pay"\nOn the page "Harbour Supplies"\n.*"amount": "?\d/s,
      );
      questions.pop().answer(result);
    }
    const mcp = await (transport === 'stdio'
      ? startMcp([...flags, '--allow-writes'], { revision, onElicit })
      : connectMcp(http.url, revision, undefined, onElicit));
    onTestFinished(mcp.close);

    for (const [result, error] of [
      [{ action: 'decline' }, 'approval_denied'],
      [{ action: 'accept', content: { approve: false } }, 'approval_denied'],
      [{ action: 'accept', content: { approve: true } }, undefined],
    ] as const) {
      const { approval, session, ...held } = await click(mcp, 'Tip');
      expect([held.error, shop.writes()]).toEqual(['approval_pending', []]);
      const waited = mcp.browser({ action: 'wait_for', approval, session });
      await answer(result);
      expect((await waited).error).toBe(error);
    }
    const goal = mcp.call('submit_form', form);
    await answer({ action: 'accept', content: { approve: true } });
    expect(await goal).toMatchObject({ ok: true, content: expect.stringContaining('Thank you') });
    expect(shop.writes()).toEqual(['/pay {"amount":5}', '/pay amount=12&order=1042']);
  });

  test('a client without it is told that there is nobody to ask, and is not offered ask_operator', async () => {
    const mcp = await connectMcp(http.url, '2025');
    onTestFinished(mcp.close);
    expect(await click(mcp, 'Pay')).toMatchObject({
      error: 'rule_denied',
      message: expect.stringContaining('nobody to ask'),
    });
    expect(JSON.stringify(await mcp.client.listTools())).not.toContain('ask_operator');
  });
});

test('in process, onApproval decides, and one that throws sends nothing', async () => {
  const onApproval = vi.fn().mockRejectedValueOnce(new Error('down')).mockResolvedValueOnce(true);
  const { tools, close } = createBrowserTools({
    allowHosts: [shop.origin],
    allowWrites: true,
    writes: 'ask',
    onApproval,
  });
  onTestFinished(close);
  const { handler } = tools.find(({ name }) => name === 'submit_form');
  expect([(await handler(form)).error, shop.writes()]).toEqual(['approval_denied', []]);
  expect([(await handler(form)).ok, shop.writes()]).toEqual([true, ['/pay amount=12&order=1042']]);
  expect(onApproval.mock.calls[1][0]).toMatchObject({ method: 'POST', fields: { amount: '12' } });
});

test('two servers share a log, their consoles are found, and a kill releases nothing', async () => {
  const log = join(folder, 'logs/audit.jsonl');
  const args = [...flags, '--audit-log', log, '--console-port', '0'];
  const servers = await Promise.all([
    startMcp(args),
    startMcp(args, { env: { TABWARDEN_OPERATOR_TOKEN: 'chosen-token' } }),
  ]);
  onTestFinished(async () => void (await Promise.all(servers.map((server) => server.close()))));
  const [random, chosen] = servers.map((server) => server.log.find(({ event }) => event === 'console').url);
  const { out } = await run(['consoles']);
  const token = out.split(`${random}#token=`)[1].split(' ')[0];
  expect(out).toContain(`${chosen}  (process ${servers[1].pid}`);
  expect(out).not.toContain('chosen-token');
  expect(JSON.stringify(servers[0].log)).not.toContain(token);

  shop.routes['/many'] =
    `<script>for (let n = 0; n < 40; n++) fetch('/order?' + 'x'.repeat(1900), { method: 'POST' })</script>`;
  await Promise.all(
    servers.map((server) => server.browser({ action: 'navigate', url: `${shop.origin}/many` })),
  );
  await expect.poll(() => shop.writes().length, SOON).toBe(80);
  const held = await Promise.all(servers.map((server) => click(server, 'Pay')));
  for (const [at, [url, bearer]] of [
    [random, token],
    [chosen, 'chosen-token'],
  ].entries()) {
    const listed = await fetch(`${url}api/approvals`, { headers: { authorization: `Bearer ${bearer}` } });
    expect(await listed.json()).toMatchObject([{ id: held[at].approval }]);
  }

  const pids = servers.flatMap(({ pid }) =>
    descendantsOf(pid)
      .filter(({ parent }) => parent === pid)
      .map((child) => child.pid),
  );
  for (const { pid } of servers) process.kill(pid, 'SIGKILL');
  await expect.poll(() => pids.every(isGone), SOON).toBe(true);
  expect(shop.writes()).toHaveLength(80);
  const requests = auditLines(log, 'request');
  expect([requests.length, new Set(requests.map(({ session }) => session)).size]).toEqual([82, 2]);
  expect((await run(['consoles'])).out).toContain('No console is running');
  appendFileSync(log, '{"version":1,"ti');
  expect((await run(['audit', log, '--writes'])).out).toMatch(
    /click button "Pay".*\n.*\/pay → held, not sent\n.*\n.*with amount, order\nLines that could not/,
  );
});

test('tabwarden audit reads a log of version 1', async () => {
  const [all, writes] = await Promise.all([run(['audit', FIXTURE]), run(['audit', '--writes', FIXTURE])]);
  expect(all.out).toMatchInlineSnapshot(`
    "2026-03-02 09:14:01  4be1c0-s1  navigate at https://shop.example/ → ok
    2026-03-02 09:14:03  4be1c0-s1  fill textbox "Note" at https://shop.example/ → ok
    2026-03-02 09:14:03  4be1c0-s1  click button "Save" at https://shop.example/ → ok
                                      POST https://shop.example/order → allowed, answered 200
                                        with note
    2026-03-02 09:14:05  4be1c0-s1  POST https://shop.example/order → denied (rule_denied)
                                      sent by click button "Delete\\n\\u001b[2Kall"
                                      with delete, a b
    2026-03-02 09:14:05  4be1c0-s1  https://ads.example/ → denied (host_not_allowed)
    2026-03-02 09:14:08  4be1c0-s1  click button "Pay" at https://shop.example/ → approved by console, answered 302
                                      POST https://shop.example/pay → approved by console, answered 302
                                        with amount, order
    2026-03-02 09:14:25  4be1c0-s1  the agent asked for help: "Please confirm with your bank." → done
    2026-03-02 09:14:31  4be1c0-s1  the operator took over
    2026-03-02 09:14:52  4be1c0-s1  the operator handed back
    "
  `);
  expect(writes.out).toMatchInlineSnapshot(`
    "2026-03-02 09:14:03  4be1c0-s1  click button "Save" at https://shop.example/ → ok
                                      POST https://shop.example/order → allowed, answered 200
                                        with note
    2026-03-02 09:14:05  4be1c0-s1  POST https://shop.example/order → denied (rule_denied)
                                      sent by click button "Delete\\n\\u001b[2Kall"
                                      with delete, a b
    2026-03-02 09:14:08  4be1c0-s1  click button "Pay" at https://shop.example/ → approved by console, answered 302
                                      POST https://shop.example/pay → approved by console, answered 302
                                        with amount, order
    "
  `);
  const later = join(folder, 'later.jsonl');
  appendFileSync(later, '{"version":2}\n');
  expect(await run(['audit', later])).toEqual({ status: 1, out: expect.stringContaining('later Tabwarden') });
});

test('tabwarden audit tells what was changed, and what the server answered', async () => {
  const { out } = await run(['audit', FIXTURE.replace('version-1', 'with-values'), '--writes']);
  expect(out).toMatchInlineSnapshot(`
    "2026-03-02 09:09:41  3a0840-s4  click button "Sichern" at https://admin.example/admin/auth/user/1/change/ → form_invalid
                                      POST https://admin.example/admin/auth/user/1/change/ → allowed, answered 200
                                        on the page "boss | Benutzer ändern | Django-Systemverwaltung"
                                        changed "E-Mail-Adresse:" from "a@b.de" to "nope"
    2026-03-02 09:09:42  3a0840-s4  click button "Sichern" at https://admin.example/admin/auth/user/1/change/ → ok
                                      POST https://admin.example/admin/auth/user/1/change/ → allowed, answered 302 to /admin/auth/user/
                                        on the page "Fehler: boss | Benutzer ändern | Django-Systemverwaltung"
                                        changed "Vorname:" to "Ann"
                                        changed "E-Mail-Adresse:" from "nope" to "ann@example.com"
    "
  `);
});

test('tabwarden check names the rule that decides', async () => {
  const order = `${shop.origin}/order`;
  expect(
    await Promise.all([
      run(['check', 'POST', `${shop.origin}/pay?a=1,2`, ...flags]),
      run(['check', order, '--method', 'put', '--body', '{"delete":1}', ...flags]),
      run(['check', 'POST', order, '--writes', 'deny', ...flags]),
      run(['check', order, '--writes', 'deny', ...flags]),
    ]),
  ).toEqual([
    { status: 0, out: expect.stringMatching(/^Held for approval: .*Rule 1 \(ask POST/s) },
    { status: 1, out: expect.stringMatching(/Rule 2 \(deny write .*rule_denied/) },
    { status: 1, out: expect.stringContaining('--writes deny decides') },
    { status: 0, out: expect.stringMatching(/^Allowed/) },
  ]);
});

test.each([
  [
    ['--rule', 'allow * https://a.example/1,2', '--rule', 'deny PSOT https://a.example/'],
    {},
    /Rule 2, .*Did you mean POST\?/,
  ],
  [['--read-only', ...flags], {}, /Rule 1 of --rule says ask, which contradicts --read-only/],
  [['--audit-log', folder], {}, /--audit-log .* cannot be written/],
  [
    ['--console-port', '0'],
    { TABWARDEN_TOKEN: 'same', TABWARDEN_OPERATOR_TOKEN: 'same' },
    /the same as TABWARDEN_TOKEN/,
  ],
])('a bad setting stops the start (%#)', async (args, env, message) => {
  expect(await run(['--isolated', ...args], env, SERVER)).toEqual({
    status: 2,
    out: expect.stringMatching(message),
  });
});

test('a log with a mocked write says that it was not sent', async () => {
  const { out } = await run([
    'audit',
    join(ROOT, 'packages/core/src/session/audit-with-mocks.fixture.jsonl'),
  ]);
  expect(out).toContain('POST http://localhost:5173/api/save → allowed, mocked and not sent, answered 201');
});
