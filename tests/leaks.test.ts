import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createEngine, createGoalTools, resolveSettings, resultText } from '@tabwarden/core';
import fc from 'fast-check';
import { expect, test, vi } from 'vitest';
import { testEngine } from '#testing/engine.ts';
import { browser, finish, startModel } from '#testing/model.ts';
import { startSite } from '#testing/site.ts';
import { CANARY, telltaleRoutes } from '#testing/telltale-site.ts';
import { entries } from '../packages/core/src/actions/table.ts';
import { plannerFromSettings } from '../packages/sdk-tool/src/planner.ts';

/** So many runs share out the cases, each with a cap and secrets of its own. */
const ROUND = 3;
const MAX_PARTS = 25;
const RUNS = ROUND * Number(process.env.PROPERTY_SCALE ?? 1);
const CAPS = [500, 8000, 1500, 700, 3000];
const PLACES = ['/moved', '/loop', '/away', '/status', '/file'];

const triple = fc.tuple(...['BCDGHJKQVWXZ', '2345679', 'cdgjkqvwxz'].map((kind) => fc.constantFrom(...kind)));
const letters = (length) =>
  fc
    .array(triple, { minLength: length, maxLength: length })
    .map((all) => all.flat().join('').slice(0, length));
const sign = fc.constantFrom(...' /\\"\'&<*_|:?#%+`[é');
const awkward = fc.tuple(letters(5), sign, letters(5), sign, letters(8)).map((parts) => parts.join(''));
const worlds = fc.record({
  secret: awkward,
  password: awkward,
  cookie: letters(36),
  token: letters(40),
  urlPassword: letters(12),
  picks: fc.array(fc.tuple(fc.nat(11), fc.oneof(fc.nat(12), fc.nat(12), fc.nat(50), fc.nat(200))), {
    minLength: 41,
    maxLength: 41,
  }),
});

/** The inputs that each action is tried with. A `ref` is a control's name, and a `url` is a path. */
const inputsFor = (upload) => ({
  navigate: PLACES.map((url) => ({ url })),
  go_back: [{}],
  go_forward: [{}],
  reload: [{}],
  snapshot: [{}, { interactive: true }],
  read: [{}],
  extract: [{}, { filename: 'rows.csv' }],
  find: [{ text: 'ferry' }],
  click: ['Noise', 'Popup', 'Check', 'File', 'Away', 'Loop', 'Send'].map((ref) => ({ ref })),
  type: [{ ref: 'Name', text: 'a' }],
  fill: [
    { ref: 'Name', text: '{{secret:KEY}}' },
    { ref: 'Off', text: 'a' },
  ],
  select: [
    { ref: 'Pick', text: 'Second' },
    { ref: 'Pick', text: 'none such' },
  ],
  press_key: [{ ref: 'Strict', key: 'Enter' }],
  hover: [{ ref: 'Noise' }],
  drag: [{ source_ref: 'Name', target_ref: 'Strict' }],
  scroll: [{ scroll_y: 200 }],
  handle_dialog: [{ accept: true }],
  upload_file: [{ ref: 'Attach', paths: [upload] }],
  download: [{ ref: 'File' }, { url: '/status' }],
  wait_for: [{ text: 'ferry' }, { text: 'never', timeout: 0.1 }],
  evaluate: ['document.body.innerHTML', '[document.title, sessionStorage]', 'noise()'].map((expression) => ({
    expression,
  })),
  ask_operator: [{ text: 'Please sign in' }],
  screenshot: [{}],
  pdf_save: [{}],
  resize: [{ width: 900, height: 700 }],
  console: [{}],
  network: [{}, { id: 1 }, { id: 2 }, { id: 3 }],
  inspect: [{ ref: 'Name' }],
  emulate: [{ color_scheme: 'dark' }],
  mock: [{ url: '/unused', text: 'a' }],
  tabs: [{}],
  new_tab: [{ url: '/moved' }],
  close_tab: [{}],
  close: [{}],
  batch: [
    {
      steps: [
        { action: 'click', ref: 'Noise' },
        ...['console', 'network', 'snapshot', 'read', 'tabs'].map((action) => ({ action })),
        { action: 'navigate', url: '/loop' },
      ],
    },
  ],
});

const GOALS = {
  browse_for: [{ url: '/moved' }, { url: '/loop' }, { url: '/file' }].map((at) => ({
    ...at,
    goal: 'When does the ferry leave?',
  })),
  screenshot_page: [{ url: '/moved' }, { url: '/status' }],
  submit_form: [
    { url: '/page', fields: { Name: 'a' }, submit: 'Send' },
    { url: '/page', fields: { Unknown: 1 } },
  ],
  act_for: [{ url: '/moved', goal: 'Find the ferry' }],
};

/** Matches any 8 letters in a row of a secret, whatever stands between them. */
function traceOf(secrets) {
  const runs = secrets.flatMap((secret) => {
    const bare = secret.match(/[a-z\d]/gi);
    return bare.slice(7).map((_, at) => bare.slice(at, at + 8).join('(?:%..|\\\\n|[^a-z\\d]){0,9}'));
  });
  return new RegExp(runs.join('|'), 'gi');
}

/** This run's share of the pairs of a name and an input, in a random order. */
function shareOf(inputs, run) {
  const all = Object.entries(inputs).flatMap(([name, some]) => some.map((input) => [name, input]));
  const orders = fc.shuffledSubarray(all, { minLength: all.length });
  const [order] = fc.sample(orders, { seed: Math.floor(run / ROUND), numRuns: 1 });
  return order.filter((_, at) => at % ROUND === run % ROUND);
}

test('every action and goal tool has inputs to be tried with', () => {
  const goals = createGoalTools(testEngine({ allowWrites: true }), { planner: vi.fn() });
  expect(Object.keys(GOALS)).toEqual(goals.map(({ name }) => name));
  expect(Object.keys(inputsFor('')).sort()).toEqual(Object.keys(entries).sort());
});

test.concurrent.for(Array.from({ length: RUNS }, (_, run) => run))(
  "a site's words are marked, its secrets are redacted and the cap holds: run %i",
  { timeout: 120_000 },
  async (run, { onTestFinished }) => {
    const [world] = fc.sample(worlds, { seed: run, numRuns: 1, unbiased: true });
    const { secret, password, cookie, token, urlPassword, picks } = world;
    const secrets = [secret, cookie, token, password];
    const maxChars = CAPS[run % CAPS.length];
    let [picked, known] = [0, 4];
    const next = (onPage) => {
      const [which, padding] = picks[picked++ % picks.length];
      return `${CANARY}${' pad'.repeat(padding)} ${secrets[which % (onPage ? known : 2)]}`;
    };
    const site = await startSite({
      ...telltaleRoutes({ ...world, next }),
      '/': '<input type=password aria-label=Password>',
    });
    const model = await startModel();
    const folder = mkdtempSync(join(tmpdir(), 'tabwarden-test-'));
    writeFileSync(join(folder, 'upload.txt'), 'a');
    vi.stubEnv(`TELLTALE_KEY_${run}`, secret);
    onTestFinished(async () => {
      await Promise.all([site.close(), model.close()]);
      rmSync(folder, { recursive: true });
    });
    const settings = resolveSettings({
      ...{ allowHosts: [site.origin], allowWrites: true, allowEvaluate: true, maxChars, outputDir: folder },
      ...{ model: 'scripted', modelUrl: model.url, dev: true },
      secrets: { KEY: { env: `TELLTALE_KEY_${run}`, hosts: [site.origin] } },
    });
    const events = [];
    const engine = createEngine(settings, { log: (event, fields) => events.push({ event, ...fields }) });
    onTestFinished(engine.close);
    // The steps of a goal's own code are results too.
    engine.observe((event) => events.push(event));
    const session = engine.openSession();
    const trace = traceOf([...secrets, urlPassword]);
    const expectClean = (value) => {
      const text = JSON.stringify(value, (key, item) => (/^(images?|jpeg)$/.test(key) ? undefined : item));
      const found = [...text.matchAll(trace)].map(({ index }) =>
        text.slice(Math.max(0, index - 80), index + 80),
      );
      expect(found, `secrets: ${secrets.join('  ')}`).toEqual([]);
    };
    let marked = 0;
    async function allParts(call, input, most = MAX_PARTS) {
      const parts = [await call(input)];
      while (parts.at(-1).next_cursor && parts.length < most)
        parts.push(await call({ ...input, cursor: parts.at(-1).next_cursor }));
      for (const { image: _, ...part } of parts) {
        const text = resultText(part);
        expect(text.length, text).toBeLessThanOrEqual(maxChars);
        // Input that is refused before it runs would try nothing.
        if (part.error === 'invalid_input') expect(part.content_trusted, text).toBe(false);
        expect(part.error, text).not.toBe('internal_error');
        if (!text.toLowerCase().includes(CANARY)) continue;
        expect(part.content_trusted, text).toBe(false);
        marked++;
      }
      expectClean(parts);
      return parts;
    }
    const call = (input, most) => allParts(session.call, input, most);
    const listControls = async () =>
      (await call({ action: 'snapshot', interactive: true }, 100)).map(({ content }) => content).join('');
    let controls = '';
    const refTo = (name) =>
      new RegExp(`\\[(e\\d+)\\] \\w+: ${name}`).exec(controls.replace(/\n?<\/?untrusted.*?>\n?/g, ''))?.[1];
    const resolved = (input) =>
      JSON.parse(JSON.stringify(input), (key, value) => {
        if (key === 'url') return site.origin.replace('//', run % 2 ? '//' : `//ann:${urlPassword}@`) + value;
        return key.endsWith('ref') ? refTo(value) : value;
      });

    await call({ action: 'navigate', url: site.origin });
    controls = await listControls();
    await call({ action: 'fill', ref: refTo('Password'), text: password });
    let onPage = false;
    for (const [action, input] of shareOf(inputsFor(join(folder, 'upload.txt')), run)) {
      if (!onPage) {
        await call({ action: 'navigate', url: `${site.origin}/page` }, 1);
        controls = '';
      }
      if (JSON.stringify(input).includes('ref"')) controls ||= await listControls();
      const [{ ok, url }] = await call({ action, ...resolved(input) });
      onPage =
        /^(snapshot|read|wait_for|evaluate|fill|select)$/.test(action) ||
        (ok && !url && !/^close/.test(action));
    }

    // A goal has a session of its own, in which nobody typed the password.
    known = 3;
    const tools = createGoalTools(engine);
    const planner = plannerFromSettings(engine.settings);
    const actFor = createGoalTools(engine, { planner }).filter(({ name }) => name === 'act_for');
    model.play(browser('read'), browser('console'), finish('partial', 'The ferry leaves at noon.'));
    for (const [goal, input] of shareOf(GOALS, run)) {
      const { handler } = [...tools, ...actFor].find(({ name }) => name === goal);
      await allParts((given) => handler(given, { onStep: (step) => events.push(step) }), resolved(input));
    }
    for (const told of [...events, ...model.requests, readdirSync(folder)]) expectClean(told);
    expect(marked).toBeGreaterThan(10);
  },
);
