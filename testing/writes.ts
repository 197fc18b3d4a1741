import { setTimeout as delay } from 'node:timers/promises';
import type { Route } from './site.ts';

/** A route that answers with this status, after `ms`. A body that is no string is sent as JSON. */
export const answers =
  (status: number, body: unknown = '', ms = 0): Route =>
  async (_, response) => {
    await delay(ms);
    const isText = typeof body === 'string';
    response.writeHead(status, { 'content-type': isText ? 'text/html; charset=utf-8' : 'application/json' });
    response.end(isText ? body : JSON.stringify(body));
  };

export const redirects =
  (status: number, location: string): Route =>
  (_, response) =>
    void response.writeHead(status, { location }).end();

/** Gives the routes' answers in turn, and then keeps to the last. */
export function inTurn(...routes: Route[]): Route {
  return (...call) => {
    const route = (routes.length > 1 ? routes.shift() : routes[0]) as Route;
    return typeof route === 'string' ? route : route(...call);
  };
}

/** The script that sends a POST. `body` is an expression. */
export const post = (url: string, body = "''"): string =>
  `fetch('${url}', { method: 'POST', body: ${body} })`;

/** A field "Note", and a button "Save" that runs `script`. */
export const saveButton = (script: string): string =>
  `<input id=note aria-label=Note><button id=save>Save</button><script>save.onclick = async () => { ${script} }</script>`;
