/** From a place in a script or a style sheet as it was served, to the place in its source. */
import type { TraceMap } from '@jridgewell/trace-mapping';
import { LRUCache } from 'lru-cache';
import type { NetworkSession } from './workers.ts';

/** Lines and columns count from 1. */
export interface Place {
  url: string;
  line: number;
  column: number;
  /** The map says that it is not the application's own code. */
  ignored?: boolean;
}

/** A script or a style sheet. One that stands in a page starts at a line and column of that, from 0. */
export interface Generated {
  url: string;
  sourceMapURL?: string | undefined;
  startLine: number;
  startColumn: number;
}

interface Script extends Generated {
  endLine: number;
  /** It named itself, as evaluated code does. Hot reloading gives other code the same name. */
  hasSourceURL?: boolean;
}

export const MAX_MAP_BYTES = 20_000_000;

function inlineText(dataUrl: string): string {
  const comma = dataUrl.indexOf(',');
  const data = dataUrl.slice(comma + 1);
  return dataUrl.slice(0, comma).endsWith(';base64')
    ? Buffer.from(data, 'base64').toString()
    : decodeURIComponent(data);
}

/** The debugger lists the running scripts as it is switched on. Left on, it would slow the page down. */
async function scriptsAt(cdp: NetworkSession, urls: string[]): Promise<Script[]> {
  const scripts: Script[] = [];
  const note = (script: Script): void => void (urls.includes(script.url) && scripts.push(script));
  cdp.on('Debugger.scriptParsed', note);
  await Promise.allSettled([cdp.send('Debugger.enable'), cdp.send('Debugger.disable')]);
  cdp.off('Debugger.scriptParsed', note);
  return scripts;
}

/** The maps of one tab's present page. */
export class SourceMaps {
  private readonly maps = new LRUCache<string, { map: Promise<TraceMap | undefined> }>({ max: 10 });
  private readonly scripts = new LRUCache<string, Script[]>({ max: 50 });

  /** `fetch` gives nothing for a map that may not or cannot be had. */
  constructor(private readonly fetch: (url: string) => Promise<string | undefined>) {}

  forget(): void {
    this.maps.clear();
    this.scripts.clear();
  }

  /** A place that no map covers stays as it is. */
  async inScripts(cdp: NetworkSession, places: Place[]): Promise<Place[]> {
    const unknown = [...new Set(places.map(({ url }) => url))].filter((url) => !this.scripts.has(url));
    const found = unknown.length > 0 ? await scriptsAt(cdp, unknown) : [];
    const at = (url: string): Script[] => this.scripts.get(url) ?? found.filter((one) => one.url === url);
    for (const url of unknown)
      if (!at(url).some(({ hasSourceURL }) => hasSourceURL)) this.scripts.set(url, at(url));
    return Promise.all(
      places.map(async (place) => {
        const holds = ({ startLine, endLine }: Script): boolean =>
          startLine < place.line && place.line <= endLine + 1;
        const script = at(place.url).findLast(holds);
        return (script && (await this.originOf(place, script))) ?? place;
      }),
    );
  }

  async originOf(place: Place, generated: Generated): Promise<Place | undefined> {
    const map = await this.mapOf(generated);
    if (!map) return undefined;
    const { isIgnored, originalPositionFor } = await import('@jridgewell/trace-mapping');
    const line = place.line - generated.startLine;
    const column = place.column - 1 - (line === 1 ? generated.startColumn : 0);
    try {
      const found = originalPositionFor(map, { line, column });
      if (found.source === null) return undefined;
      const ignored = isIgnored(map, found.source);
      return { url: found.source, line: found.line, column: found.column + 1, ignored };
    } catch {
      return undefined;
    }
  }

  private async mapOf({ url, sourceMapURL }: Generated): Promise<TraceMap | undefined> {
    if (!sourceMapURL || sourceMapURL.length > MAX_MAP_BYTES) return undefined;
    const isInline = sourceMapURL.startsWith('data:');
    const load = async (): Promise<TraceMap | undefined> => {
      const address = isInline ? url : new URL(sourceMapURL, url).href;
      const text = isInline ? inlineText(sourceMapURL) : await this.fetch(address);
      if (!text) return undefined;
      const { FlattenMap } = await import('@jridgewell/trace-mapping');
      // A map may start with a line that keeps it from being run as a script.
      return new FlattenMap(text.replace(/^\)\]\}.*/, ''), address);
    };
    const key = `${url} ${sourceMapURL}`;
    const entry = this.maps.get(key) ?? { map: load().catch(() => undefined) };
    this.maps.set(key, entry);
    return entry.map;
  }
}
