import { afterAll, expect, test } from 'vitest';
import { refOf } from '#testing/mcp.ts';
import { browser, finish, startModel } from '#testing/model.ts';
import { forMembers, useSignedInGoals } from '#testing/signed-in-goals.ts';

const model = await startModel();
afterAll(() => model.close());
const goals = useSignedInGoals((origin) => ({
  ...{ model: 'scripted', modelUrl: model.url, allowWrites: true },
  follow: [`${origin}/help/*`],
}));

const SHIP = '/orders/12/ship';
const PAGES = {
  '/': forMembers(`<h1>Welcome, Ann</h1><a href=${SHIP}>Plain</a> <a href=${SHIP} target=_blank>Window</a>
    <a href=${SHIP} onclick="fetch(href); return false">Fetched</a>
    <button onclick="history.pushState(0, '', '${SHIP}'); fetch('/api/ship')">Routed</button>
    <button onclick="fetch('/api/ship?' + localStorage.token)">Button</button>
    <form action=${SHIP}><input aria-label=Search name=q></form> <a href=/private>Private</a>
    <form method=post action=${SHIP}><button>Send</button></form>`),
  [SHIP]: '<p>The order page.</p><a href=/help/hours>Hours</a>',
  '/help/hours': forMembers('<p>We open at nine.</p>'),
  '/private': forMembers('<p>For members.</p>'),
  '/enter': '<form><input name=user><input type=password></form>',
};
type Move = Parameters<typeof model.play>[number];
const click = (name: string) => (content: string) => browser('click', { ref: refOf({ content }, name) });
const going = (action: string) => () => browser(action, { url: goals.site.origin + SHIP });

function run(tool: string, ...moves: Move[]) {
  goals.serve(PAGES);
  model.play(...moves);
  return goals.call(tool, { goal: 'When do you open?' });
}

test.each<[string, Move]>([
  ['navigate', going('navigate')],
  ['new_tab', going('new_tab')],
  ['a batch', () => browser('batch', { steps: [{ action: 'navigate', url: goals.site.origin + SHIP }] })],
  ['a link', click('Plain')],
  ['a link to a window', click('Window')],
  ['a link that a script fetches', click('Fetched')],
  ["a script's route", click('Routed')],
  ['a search', (content) => browser('type', { ref: refOf({ content }, 'Search'), text: 'x', submit: true })],
])("a model's step by %s arrives signed out", async (_, move) => {
  const result = await run('browse_for', move, finish('found', 'The order page.'));
  expect(result).toMatchObject({
    status: 'found',
    steps: [expect.not.objectContaining({ error: expect.anything() })],
  });
  expect(goals.signedIn()).toEqual(['/']);
});

test('it is signed in again on a named link, and on going back to the start', async () => {
  const back = browser('go_back');
  const result = await run(
    'browse_for',
    click('Plain'),
    click('Hours'),
    back,
    back,
    finish('found', 'We open at nine.'),
  );
  expect(result).toMatchObject({ status: 'found', finalUrl: `${goals.site.origin}/` });
  expect(goals.signedIn()).toEqual(['/', '/help/hours']);
});

test('what it could not reach is named, with the setting', async () => {
  const result = await run(
    'browse_for',
    click('Private'),
    browser('go_back'),
    click('Button'),
    finish('not_found'),
  );
  expect(result.note).toContain('--follow');
  expect(result.skipped).toEqual([
    { url: `${goals.site.origin}/private`, error: 'not_followed' },
    { url: `${goals.site.origin}/api/ship?[redacted:token]`, error: 'not_followed' },
  ]);
  expect(goals.signedIn()).toEqual(['/']);
});

test('a write is refused as a write', async () => {
  const result = await run('browse_for', click('Send'), finish('not_found'));
  expect(result.steps).toMatchObject([{ error: 'read_only' }]);
  expect(goals.visited()).toEqual(['/']);
});

test('act_for stays signed in', async () => {
  const result = await run('act_for', click('Private'), finish('found', 'For members.'));
  expect(result).toMatchObject({ status: 'found' });
});
