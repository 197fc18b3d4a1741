/** Set up before each unit test file: it fails if it starts a browser or a built program. */
import { ChildProcess } from 'node:child_process';
import { afterAll, afterEach } from 'vitest';

const BROWSER_OR_BUILD = /--remote-debugging-|[/\\]dist[/\\]main\.js/;
const ADVICE =
  'A unit test may start no browser and no built program. If this file must, begin it with: // Needs a browser.';

// `spawn`, `execFile` and `fork` all end here, however they were imported.
const children = ChildProcess.prototype as unknown as { spawn(options: { args: string[] }): unknown };
const { spawn } = children;
const refused: string[] = [];
children.spawn = function (options) {
  if (!BROWSER_OR_BUILD.test(options.args.join(' '))) return spawn.call(this, options);
  refused.push(options.args.join(' '));
  throw new Error(ADVICE);
};

/** The engine turns an error into a result, which a test might take for the failure that it expects. */
function check(): void {
  if (refused.splice(0).length > 0) throw new Error(ADVICE);
}
afterEach(check);
afterAll(() => {
  children.spawn = spawn;
  check();
});
