import { setTimeout as delay } from 'node:timers/promises';
import { beforeAll, describe, expect, test } from 'vitest';
import { useGoals } from '#testing/goals.ts';
import type { Route } from '#testing/site.ts';

const goals = useGoals(() => ({ allowWrites: true }));

const CLAIM = `<form role=search action=/search><input name=q aria-label=Search><button>Go</button></form>
<h1>New claim</h1><form method=post action=/save>
  <label>First name * <input name=first required></label> <label>Last name: <input name=last></label>
  <table><tr><td>Amount<td><input name=amount type=number></table>
  <label>Date <input name=date type=date></label> <label>Password <input name=password type=password></label>
  <label>Category <select name=category><option>Travel<option>Meals</select></label>
  <input type=checkbox id=bill name=bill hidden><label for=bill>Billable</label>
  <fieldset><legend>Paid by</legend><label><input type=radio name=by value=card>Card</label><label><input type=radio name=by value=cash>Cash</label></fieldset>
  <fieldset><legend>Notify</legend><label><input type=checkbox name=to value=a checked>Ann</label><label><input type=checkbox name=to value=b>Bob</label></fieldset>
  <button name=do value=draft>Save draft</button> <button name=do value=send>Send</button>
</form>`;

function submit(
  page: string,
  input: Record<string, unknown>,
  save: Route = '<title>Done</title><p>Claim 17 was received.</p>',
) {
  goals.serve({ '/': page, '/save': save });
  return goals.call('submit_form', input);
}

const posts = () => goals.site.requests.filter(({ method }) => method === 'POST').map(({ body }) => body);

test('fills every kind of field by its label, and quotes the outcome', async () => {
  const fields = {
    'first name': 'Zoë',
    'Last name': null,
    Amount: 35,
    Date: '2026-01-15',
    Category: 'Meals',
    Billable: true,
    'Paid by': 'cash',
    Notify: ['Bob'],
  };
  const result = await submit(CLAIM, { fields, submit: 'send' });
  expect(result).toMatchObject({
    ok: true,
    finalUrl: `${goals.site.origin}/save`,
    title: 'Done',
    content_trusted: false,
  });
  expect(result.findings).toContain('Claim 17 was received.');
  expect(posts()).toEqual([
    'first=Zo%C3%AB&last=&amount=35&date=2026-01-15&password=&category=Meals&bill=on&by=cash&to=b&do=send',
  ]);
});

test.each([
  [
    { fields: { 'First name': 'A', Amuont: 1 }, submit: 'Send' },
    'No field is labelled "Amuont". Did you mean Amount?',
  ],
  [{ fields: { 'First name': 'A', 'Paid by': 'Cheque' }, submit: 'Send' }, 'has no option "Cheque"'],
  [{ fields: { 'First name': 'A' } }, 'several buttons'],
  [{ fields: { 'First name': 'A' }, submit: 'Publish' }, 'No button of the form is named "Publish"'],
])('submits nothing and lists the fields for %j', async (input, message) => {
  const result = await submit(CLAIM, input);
  expect(result).toMatchObject({ error: 'invalid_input', message: expect.stringContaining(message) });
  expect(result.fields).toEqual(
    expect.arrayContaining([
      'Category (choice: Travel, Meals)',
      'Paid by (radio: Card, Cash)',
      'Send (submit)',
    ]),
  );
  expect(posts()).toEqual([]);
});

test('a label that two fields have needs its legend', async () => {
  const address = (name: string) =>
    `<fieldset><legend>${name}</legend><label>City <input name=${name}></label></fieldset>`;
  const page = `<form method=post action=/save>${address('Billing')}${address('Shipping')}<button>Send</button></form>`;
  const refused = await submit(page, { fields: { City: 'Oslo' } });
  expect(refused).toMatchObject({
    message: expect.stringContaining('fits 2 fields'),
    fields: expect.arrayContaining(['Shipping City (text)']),
  });
  await submit(page, { fields: '{"Shipping city": "Oslo"}' });
  expect(posts()).toEqual(['Billing=&Shipping=Oslo']);
});

test('a value that a field does not take submits nothing', async () => {
  const result = await submit(CLAIM, { fields: { 'First name': 'A', Category: 'Hotels' }, submit: 'Send' });
  expect(result).toMatchObject({
    error: 'no_such_option',
    message: expect.stringContaining('nothing was submitted'),
  });
  expect(posts()).toEqual([]);
});

test('a form that validation holds back names the field', async () => {
  const result = await submit(CLAIM, { fields: { Amount: 1 }, submit: 'Send' });
  expect(result).toMatchObject({ error: 'form_invalid', invalid: [{ field: 'First name *' }] });
});

test('a form that comes back with a field marked invalid names the field', async () => {
  const marked = `${CLAIM.replace('name=last', 'name=last aria-invalid=true aria-describedby=why')}<p id=why>Too short`;
  expect(await submit(CLAIM, { fields: { 'First name': 'A' }, submit: 'Send' }, marked)).toMatchObject({
    error: 'form_invalid',
    invalid: [{ field: 'Last name:', message: 'Too short' }],
  });
});

test("an error page is a failure with the page's words, and without the password", async () => {
  const refuse: Route = (_, response, body) => {
    response.statusCode = 422;
    return `<p>Too weak: ${new URLSearchParams(body).get('password')}</p>`;
  };
  const result = await submit(
    CLAIM,
    { fields: { 'First name': 'A', Password: 'hunter2hunter2' }, submit: 'Send' },
    refuse,
  );
  expect(result).toMatchObject({
    ok: false,
    http_status: 422,
    findings: expect.stringContaining('Too weak'),
  });
  expect(JSON.stringify(result)).not.toContain('hunter2');
});

test('a scripted form with a confirmation gives only what is new', async () => {
  const page = `<p>Tell us what you think.</p><textarea placeholder=Comment id=words></textarea>
    <button onclick="confirm('Sure?') && fetch('/save', { method: 'POST', body: words.value }).then(() => this.after(out.textContent = 'Sent, thank you.'))">Post</button><p id=out></p>`;
  const result = await submit(page, { fields: { Comment: 'Fine' } });
  expect(result).toMatchObject({ ok: true, changed: true, dialogs: [{ type: 'confirm', accepted: true }] });
  expect(result.findings).toContain('Sent, thank you.');
  expect(result.findings).not.toContain('Tell us');
  expect(posts()).toEqual(['Fine']);
});

test('finds a form in a frame, and submits one without a button by Enter', async () => {
  const page =
    '<iframe srcdoc="<form method=post action=/save><input name=code aria-label=Code></form>"></iframe>';
  expect((await submit(page, { fields: { Code: 'A1' } })).findings).toContain('Claim 17');
  expect(posts()).toEqual(['code=A1']);
});

const scripted = (
  script: string,
) => `<form id=form><input id=words aria-label=Comment><button>Post</button></form><script>
  const post = (path, body = JSON.stringify({ comment: words.value })) => fetch(path, { method: 'POST', body });
  form.onsubmit = async (event) => { event.preventDefault(); form.after('Thank you'); ${script} }</script>`;
const comment = { fields: { Comment: 'Très "bien"' } };
const refuse: Route = (_, response) => void response.writeHead(503).end();

describe.concurrent('a form that is slow to leave', () => {
  const poll = `<script>setInterval(() => post('/poll', 'ping'), 100)</script>`;
  beforeAll(() =>
    goals.serve({
      '/slow-token': scripted(`await post('/token', ''); await fetch('/slow'); post('/token?save')`),
      '/token': '',
      '/slow': () => delay(3500, ''),
      '/late': scripted(`setTimeout(() => post('/refuse'), 1000)`),
      '/refuse': refuse,
      '/never': scripted(`navigator.sendBeacon('/poll', 'clicked'); fetch('/poll?seen')`) + poll,
      '/poll': '',
    }),
  );

  test('waits for a write that follows a slow token, whatever the page says', async () => {
    expect(await goals.call('submit_form', { ...comment, url: '/slow-token' })).toMatchObject({ ok: true });
    const sent = goals.site.requests.filter(({ url }) => url.startsWith('/token'));
    expect(sent.map(({ method, body }) => [method, body])).toEqual([
      ['POST', ''],
      ['POST', '{"comment":"Très \\"bien\\""}'],
    ]);
  });

  test('a late write that is refused is a failure', async () => {
    const result = await goals.call('submit_form', { ...comment, url: '/late' });
    expect(result).toMatchObject({
      error: 'write_failed',
      http_status: 503,
      failed_requests: [{ status: 503 }],
    });
    expect(result.findings).toContain('Thank you');
  });

  test('one that is never sent is a failure, although the page polls and counts the click', async () => {
    const result = await goals.call('submit_form', { ...comment, url: '/never' });
    expect(result).toMatchObject({ ok: false, error: 'value_rejected' });
  });
});

test.each([
  ['a refused count of the click', `post('https://tracker.invalid', 'clicked'); post('/save')`],
  ['a read that failed', `await fetch('/gone'); post('/save')`],
  ['a search', `fetch('/save?q=' + encodeURIComponent(words.value))`],
])('a form that was accepted is ok with %s', async (_, script) => {
  expect(await submit(scripted(script), comment)).toMatchObject({ ok: true });
});

test('a form that was accepted beside a write to its site that was not says both', async () => {
  expect(await submit(scripted(`post('/count', 'clicked'); post('/save')`), comment)).toMatchObject({
    error: 'write_failed',
    message: expect.stringMatching(/count was answered 404.*save was accepted/),
  });
});

test('a form that opens a tab is judged by that tab', async () => {
  const page =
    '<form method=post action=/save target=_blank><input name=c aria-label=Comment><button>Post</button></form>';
  expect((await submit(page, comment)).findings).toContain('Claim 17');
  const refused = await submit(
    page,
    comment,
    (_, response) => void response.writeHead(422, { 'content-type': 'text/html' }).end('No'),
  );
  expect(refused).toMatchObject({ ok: false, http_status: 422 });
});
