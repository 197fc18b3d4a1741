/**
 * Loads only the part of Playwright that drives a browser. Its own entry also sets up its command line, its MCP
 * server and 3 MB of libraries, which takes longer than the browser takes to start.
 */
import { readFileSync } from 'node:fs';
import { createRequire } from 'node:module';
import type { Script } from 'node:vm';
import { type CachedModule, runModule } from '../../shared/code-cache.ts';

type Playwright = typeof import('playwright-core');

// biome-ignore lint/suspicious/noExplicitAny: Playwright publishes no types for its libraries.
type Library = any;

/** The build of a binary puts the bytecode in the same folder as the file `beside`. */
export function playwrightModule(beside: string | URL = import.meta.url): CachedModule {
  const filename = createRequire(beside).resolve('playwright-core/lib/coreBundle');
  // Only a comment in it is not ASCII, and would double the size of the text in memory.
  const source = readFileSync(filename, 'latin1').replace('\ninit_coreBundle();', '\ninit_inprocess();');
  return { filename, source, cache: new URL('playwright.cache', beside) };
}

/** Stands for a function, class or object, which is loaded when it is first used. */
function onDemand(load: () => Library): Library {
  // Only a proxy of a constructor can be called with `new`.
  return new Proxy(Object, {
    apply: (_, self, args) => Reflect.apply(load(), self, args),
    construct: (_, args) => Reflect.construct(load(), args),
    get(_, key) {
      const member = load()[key];
      return typeof member === 'function' ? member.bind(load()) : member;
    },
  });
}

/** Playwright takes hold of each of its libraries as it loads, but uses only its logger until an upload or an error. */
function librariesOnDemand(load: () => Library): Library {
  const usedAtLoad: Library = {
    debug: Object.assign(() => () => {}, { enabled: () => false }),
    yauzl: { open: (...args: unknown[]) => load().yauzl.open(...args) },
  };
  return new Proxy({}, { get: (_, name) => usedAtLoad[name] ?? onDemand(() => load()[name]) });
}

export function runPlaywright(module: CachedModule, script?: Script): Playwright {
  const require = createRequire(module.filename);
  const libraries = librariesOnDemand(() => require('./utilsBundle'));
  const loaders = { require: (id: string): unknown => (id === './utilsBundle' ? libraries : require(id)) };
  return (runModule(module, loaders, script) as { inprocess: { playwright: Playwright } }).inprocess
    .playwright;
}

export function loadPlaywright(): Playwright {
  // With this variable Playwright logs, and needs its real logger.
  if (process.env.DEBUG) return createRequire(import.meta.url)('playwright-core');
  return runPlaywright(playwrightModule());
}
