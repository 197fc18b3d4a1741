/** Calls to the console's server. */
const KEY = 'tabwarden-token';

export class WrongToken extends Error {}

/** Takes a link's token out of the address bar and the history. It lasts as long as this tab. */
export function adoptToken(): void {
  if (location.hash.startsWith('#token=')) setToken(location.hash);
  if (location.hash || location.search) history.replaceState(null, '', location.pathname);
}

export const hasToken = (): boolean => sessionStorage.getItem(KEY) !== null;

/** Takes a link as well, with whatever was copied along with it. */
export const setToken = (text: string): void =>
  sessionStorage.setItem(KEY, /#token=([\w-]+)/.exec(text)?.[1] ?? text.trim());

export async function call(path: string, init: RequestInit = {}): Promise<Response> {
  const token = sessionStorage.getItem(KEY) ?? '';
  if (!/^[ -~]+$/.test(token)) throw new WrongToken();
  const response = await fetch(`/api/${path}`, { ...init, headers: { authorization: `Bearer ${token}` } });
  if (response.status === 401) throw new WrongToken();
  if (!response.ok) throw new Error((await response.json().catch(() => ({}))).error ?? response.statusText);
  return response;
}

/** Gives what went wrong, if anything did. */
export function post(path: string, body: unknown = {}): Promise<string | undefined> {
  return call(path, { method: 'POST', body: JSON.stringify(body) }).then(
    () => undefined,
    (error: Error) => (error instanceof TypeError ? 'Tabwarden did not answer.' : error.message),
  );
}

/** Reads lines of JSON until the server ends them. */
export async function follow<Line>(
  path: string,
  signal: AbortSignal,
  onLine: (line: Line) => void,
): Promise<void> {
  const reader = (await call(path, { signal })).body?.pipeThrough(new TextDecoderStream()).getReader();
  let rest = '';
  for (let part = await reader?.read(); part?.value; part = await reader?.read()) {
    const lines = (rest + part.value).split('\n');
    rest = lines.pop() ?? '';
    for (const line of lines) onLine(JSON.parse(line));
  }
}
