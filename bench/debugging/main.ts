/** The calls and tokens that it takes to explain each bug of a Vite and React application, once its page is open. */
import { parseArgs } from 'node:util';
import { BUGS, type Bug, explains } from '../../e2e/apps/shop-bugs.ts';
import { startShop } from '../../e2e/apps/vite.ts';
import { loopbackChromium } from '../chromium.ts';
import { connect } from '../connection.ts';
import { tokensOf } from '../cost.ts';
import { devtoolsMcp } from '../drivers/devtools-mcp.ts';
import type { Tool } from '../drivers/driver.ts';
import { playwrightMcp } from '../drivers/playwright-mcp.ts';
import { tabwarden } from '../drivers/tabwarden.ts';
import { chosen } from '../flags.ts';
import { table } from '../publish.ts';
import { WAYS } from './ways.ts';

interface Explanation {
  calls: number;
  tokens: number;
  notes: string[];
}

const { values: flags } = parseArgs({
  options: { only: { type: 'string' }, rows: { type: 'string' }, replies: { type: 'boolean' } },
});
const tools = chosen('--only', flags.only, [tabwarden, playwrightMcp, devtoolsMcp], ({ id }) => id);
const bugs = chosen('--rows', flags.rows, Object.keys(BUGS) as Bug[], (id) => id);
const [chromium, shop] = await Promise.all([loopbackChromium(), startShop()]);

/** Each bug gets a server of its own, so that no earlier one's messages count. */
async function explain(tool: Tool, bug: Bug): Promise<Explanation> {
  const ways = WAYS[tool.id as keyof typeof WAYS];
  const launch = await tool.prepare(chromium);
  const server = await connect({ ...launch, args: [...launch.args, ...ways.flags] });
  try {
    const driver = tool.drive(server);
    let page = await driver.open(shop.origin);
    for (let tries = 0; tries < 20 && !page.includes('Show details'); tries++) page = await driver.snapshot();
    const [way, sent, replies] = [ways[bug](page), [] as string[], [] as string[]];
    for (
      let step = way.next('');
      !step.done && !explains(bug, replies.join('\n'));
      step = way.next(replies.at(-1) ?? '')
    ) {
      const [name, input] = step.value;
      sent.push(name + JSON.stringify(input));
      replies.push(await server.call(name, input, true));
      if (flags.replies) console.error(`> ${sent.at(-1)}\n${replies.at(-1)}\n`);
    }
    const said = replies.join('\n');
    const { line = '' } = BUGS[bug] as { line?: string };
    const notes = [
      !explains(bug, said) && 'not explained',
      sent.some((call) => call.includes('evaluate')) && 'script',
      !said.includes(line) && 'wrong line',
    ].filter((note) => note !== false);
    return { calls: replies.length, tokens: tokensOf(`${sent.join('\n')}\n${said}`), notes };
  } finally {
    await server.close();
  }
}

const cell = ({ calls, tokens, notes }: Explanation): string =>
  `${calls} / ${tokens.toLocaleString('en-US')}${notes.length > 0 ? ` (${notes.join(', ')})` : ''}`;

try {
  const columns: Explanation[][] = [];
  for (const tool of tools) {
    const column: Explanation[] = [];
    for (const bug of bugs) column.push(await explain(tool, bug));
    const sum = (key: 'calls' | 'tokens'): number => column.reduce((all, one) => all + one[key], 0);
    columns.push([...column, { calls: sum('calls'), tokens: sum('tokens'), notes: [] }]);
  }
  const titles = [...bugs.map((bug) => BUGS[bug].title), 'All'];
  const head = [
    'Calls / tokens',
    ...tools.map(({ id, name, version }) => (id === 'tabwarden' ? name : `${name} ${version}`)),
  ];
  console.log(
    table(
      head,
      titles.map((title, row) => [title, ...columns.map((column) => cell(column[row] as Explanation))]),
    ),
  );
  if (columns.flat().some(({ notes }) => notes.includes('not explained'))) process.exitCode = 1;
} finally {
  await shop.stop();
}
