import { readdirSync, readFileSync } from 'node:fs';
import { type Site, startSite } from './site.ts';

const FOLDER = new URL('../examples/site/', import.meta.url);

/** The answer stands one link away from the home page. */
export const EXAMPLE_GOAL = 'How much does it cost to take a bicycle on the ferry?';

/** Serves examples/site on loopback. */
export function startExampleSite(): Promise<Site> {
  const pages = readdirSync(FOLDER).map((name) => [
    name === 'index.html' ? '/' : `/${name}`,
    readFileSync(new URL(name, FOLDER), 'utf8'),
  ]);
  return startSite(Object.fromEntries(pages));
}
