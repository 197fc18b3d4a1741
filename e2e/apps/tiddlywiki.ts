import { join } from 'node:path';
import { installFromNpm, run } from '../../testing/install.ts';
import { type App, fetchJson, freshPlace, serve } from './app.ts';

interface Tiddler {
  title: string;
  text: string;
  /** Separated by spaces; a tag that holds a space is written `[[like this]]`. */
  tags?: string;
}

interface TiddlyWiki extends App {
  /** The notes that the server holds, drafts included. The page saves about a second after an edit. */
  tiddlers(): Promise<Tiddler[]>;
}

/** An empty TiddlyWiki that anyone may edit. */
export async function startTiddlyWiki(): Promise<TiddlyWiki> {
  const script = join(await installFromNpm('tiddlywiki', '5.4.1'), 'tiddlywiki.js');
  const place = await freshPlace('tiddlywiki');
  await run(process.execPath, [script, place.folder, '--init', 'server']);
  const listen = ['--listen', 'host=127.0.0.1', `port=${place.port}`];
  const app = await serve(place, process.execPath, [script, place.folder, ...listen]);
  // The listing leaves out `text` unless it is told to leave out something else.
  return { ...app, tiddlers: () => fetchJson(`${app.origin}/recipes/default/tiddlers.json?exclude=bag`) };
}
