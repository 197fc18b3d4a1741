import { spawn } from 'node:child_process';
import { once } from 'node:events';
import { fileURLToPath } from 'node:url';
import { EXAMPLE_GOAL, startExampleSite } from '../testing/example-site.ts';

const CLI = fileURLToPath(new URL('../apps/cli/dist/main.js', import.meta.url));

async function browse(args: string[]): Promise<void> {
  // npm runs scripts in the checkout, but paths in flags are relative to where the user stands.
  const child = spawn(process.execPath, [CLI, 'browse', ...args], {
    cwd: process.env.INIT_CWD,
    stdio: 'inherit',
  });
  const [status] = await once(child, 'exit');
  process.exitCode = status ?? 1;
}

const args = process.argv.slice(2);
if (args.some((arg) => !arg.startsWith('-'))) {
  await browse(args);
} else {
  const site = await startExampleSite();
  console.error(`\n$ tabwarden browse ${site.origin} "${EXAMPLE_GOAL}" --allow-host ${site.origin}\n`);
  await browse([site.origin, EXAMPLE_GOAL, '--allow-host', site.origin, ...args]);
  await site.close();
  console.error('\nThat was the site in examples/site. For another: npm start -- <url> "<goal>"');
}
