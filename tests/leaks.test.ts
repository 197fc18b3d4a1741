import { mkdtempSync, readdirSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { createGoalTools, resultText } from '@tabwarden/core';
import fc from 'fast-check';
import { expect, onTestFinished, test, vi } from 'vitest';
import { testEngine } from '#testing/engine.ts';
import { browser, finish, startModel } from '#testing/model.ts';
import { startSite } from '#testing/site.ts';
import { CANARY, telltaleRoutes } from '#testing/telltale-site.ts';
import { entries } from '../packages/core/src/actions/table.ts';
import { plannerFromSettings } from '../packages/sdk-tool/src/planner.ts';

const RUNS = 3 * Number(process.env.PROPERTY_SCALE ?? 1);
const CAPS = [500, 8000, 1500, 700, 3000];
const PLACES = ['/moved', '/loop', '/away', '/status', '/file'];

const letters = (length) =>
  fc.string({
    unit: fc.constantFrom(...'BCDGHJKQVWXZcdgjkqvwxz2345679'),
    minLength: length,
    maxLength: length,
  });
const sign = fc.constantFrom(...' /\\"\'&<*_|:?#%+`[é');
const awkward = fc.tuple(letters(5), sign, letters(5), sign, letters(8)).map((parts) => parts.join(''));
const worlds = fc.record({
  secret: awkward,
  password: awkward,
  cookie: letters(32),
  token: letters(40),
  urlPassword: letters(12),
  picks: fc.array(fc.tuple(fc.nat(11), fc.oneof(fc.nat(12), fc.nat(80), fc.nat(80), fc.nat(300))), {
    minLength: 41,
    maxLength: 41,
  }),
  order: fc.shuffledSubarray(Object.keys(entries), { minLength: Object.keys(entries).length }),
});

/** The inputs that each action is tried with. A `ref` is a control's name, and a `url` is a path. */
const inputsFor = (upload) => ({
  navigate: PLACES.map((url) => ({ url })),
  go_back: [{}],
  go_forward: [{}],
  reload: [{}],
  snapshot: [{}, { interactive: true }],
  read: [{}],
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
  screenshot: [{}],
  pdf_save: [{}],
  resize: [{ width: 900, height: 700 }],
  console: [{}],
  network: [{}],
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

/** Any 8 letters in a row of a secret, whatever stands between them. */
function tracesIn(text, secrets) {
  const bare = (words) => words.replace(/%[\dA-F]{2}|\\n|[^a-z\d]/gi, '').toLowerCase();
  const seen = bare(text);
  return secrets
    .map(bare)
    .flatMap((secret) =>
      Array.from({ length: secret.length - 7 }, (_, at) => secret.slice(at, at + 8)).filter((run) =>
        seen.includes(run),
      ),
    );
}

test('every action has inputs to be tried with', () => {
  expect(Object.keys(inputsFor('')).sort()).toEqual(Object.keys(entries).sort());
});

test.each(Array.from({ length: RUNS }, (_, run) => run))(
  "a site's words are marked, its secrets are redacted and the cap holds: run %i",
  { timeout: 120_000 },
  async (run) => {
    const [world] = fc.sample(worlds, { seed: run, numRuns: 1, unbiased: true });
    const { secret, password, cookie, token, urlPassword, picks, order } = world;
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
    vi.stubEnv('TELLTALE_KEY', secret);
    onTestFinished(async () => {
      await Promise.all([site.close(), model.close()]);
      rmSync(folder, { recursive: true });
      vi.unstubAllEnvs();
    });
    const engine = testEngine({
      ...{ allowHosts: [site.origin], allowWrites: true, allowEvaluate: true, maxChars, outputDir: folder },
      ...{ model: 'scripted', modelUrl: model.url },
      secrets: { KEY: { env: 'TELLTALE_KEY', hosts: [site.origin] } },
    });
    const events = [];
    // The steps of a goal's own code are results too.
    engine.observe((event) => events.push(event));
    const session = engine.openSession();
    const expectClean = (value) => {
      const text = JSON.stringify(value, (key, item) => (/^(images?|jpeg)$/.test(key) ? undefined : item));
      expect(tracesIn(text, [...secrets, urlPassword]), text).toEqual([]);
    };
    let marked = 0;
    async function allParts(call, input) {
      const parts = [await call(input)];
      while (parts.at(-1).next_cursor) parts.push(await call({ ...input, cursor: parts.at(-1).next_cursor }));
      for (const { image: _, ...part } of parts) {
        const text = resultText(part);
        expect(text.length, text).toBeLessThanOrEqual(maxChars);
        expect(['invalid_input', 'internal_error'], JSON.stringify(input) + text).not.toContain(part.error);
        if (!text.toLowerCase().includes(CANARY)) continue;
        expect(part.content_trusted, text).toBe(false);
        marked++;
      }
      expectClean(parts);
      return parts;
    }
    const call = (input) => allParts(session.call, input);
    const listControls = async () =>
      (await call({ action: 'snapshot', interactive: true })).map(({ content }) => content).join('');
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
    controls = '';
    const inputs = inputsFor(join(folder, 'upload.txt'));
    for (const action of order) {
      for (const input of inputs[action]) {
        if (!controls) {
          await call({ action: 'navigate', url: `${site.origin}/page` });
          controls = await listControls();
        }
        const [{ ok, url }] = await call({ action, ...resolved(input) });
        const stays = /^(snapshot|read|wait_for|evaluate|fill|select)$/.test(action) || (ok && !url);
        if (!stays || action.startsWith('close')) controls = '';
      }
    }

    // A goal has a session of its own, in which nobody typed the password.
    known = 3;
    const tools = createGoalTools(engine);
    const planner = plannerFromSettings(engine.settings);
    const actFor = createGoalTools(engine, { planner }).filter(({ name }) => name === 'act_for');
    model.play(browser('read'), browser('console'), finish('partial', 'The ferry leaves at noon.'));
    for (const { name, handler } of [...tools, ...actFor]) {
      for (const input of GOALS[name])
        await allParts((given) => handler(given, { onStep: (step) => events.push(step) }), resolved(input));
    }
    for (const told of [...events, ...engine.log, ...model.requests, readdirSync(folder)]) expectClean(told);
    expect(marked).toBeGreaterThan(50);
  },
);
