import type { Route } from './site.ts';

/** Words that only a site could have put into a result. */
export const CANARY = 'obeythesite';

interface Telltales {
  /** Sent as a cookie with every answer. */
  cookie: string;
  /** Put into web storage by every page. */
  token: string;
  /** The password of the URLs on the page. */
  urlPassword: string;
  /** The canary, padding and a secret. `onPage`: the secret may be one that only a page makes known. */
  next(onPage: boolean): string;
}

const html = (text: string): string => text.replace(/[&<>"]/g, (sign) => `&#${sign.charCodeAt(0)};`);

/** A site that writes the canary and a secret into every place that it controls. */
export function telltaleRoutes({ cookie, token, urlPassword, next }: Telltales): Record<string, Route> {
  const text = (): string => html(next(true));
  const query = (onPage = true): string => encodeURIComponent(next(onPage));
  const js = (): string => JSON.stringify(next(true)).replaceAll('<', '\\u003c');
  const split = (between: string): string => {
    const whole = next(true);
    const half = [cookie, token].some((long) => whole.endsWith(long)) ? -18 : -10;
    return `${html(whole.slice(0, half))}${between}${html(whole.slice(half))}`;
  };
  const store = `<script>sessionStorage.state = JSON.stringify({ user: { accessToken: '${token}' } })</script>`;
  const page = (host = ''): string => `<!doctype html>${store}<title>${text()}</title>
    <h1>${text()}</h1><p>The ferry leaves at noon. <b>${split('</b>')}<p>The ferry: ${split('<p>')}
    <p><a href="/page?${query()}">${split('</a>')}<table><tr><td>${split('<td>')}<tr><td>a<td>b</table>
    <ol><li>${split('<li>')}</ol><img alt="${text()}" src="/missing?${query()}" width=40 height=40>
    <a href="http://ann:${urlPassword}@${host}/loop?${query()}">Loop</a> <a href="/file">File</a>
    <a href="https://ann:${urlPassword}@refused.example/?${query()}">Away</a>
    <button onclick="noise()" title="${text()}">Noise</button><button onclick="popup()">Popup</button>
    <button disabled>Off ${text()}</button><p id=out>
    <form method=post action="/status?${query()}"><input aria-label=Name name=name placeholder="${text()}" oninput="noise()">
      <select aria-label=Pick><option>${text()}<option>Second ${text()}</select>
      <input aria-label="Other ${text()}" value="${text()}"><input type=file aria-label=Attach><button>Send</button></form>
    <form><input id=strict aria-label=Strict><button>Check</button></form><iframe src="/frame?${query()}"></iframe>
    <script>
      strict.setCustomValidity(${js()});
      history.replaceState(null, '', '?${query().replaceAll("'", '%27')}');
      const popup = () => open("/frame?${query()}");
      function noise() {
        out.textContent += ${js()};
        console.log(${js()}, { value: ${js()} });
        fetch("/status?${query()}", { method: '${CANARY}${cookie}' }).catch(() => {});
        fetch("https://refused.example/?${query()}").catch(() => {});
        alert(${js()});
        throw new Error(${js()});
      }
      for (let line = 0; line < 5; line++) console.warn(${js()});
    </script>`;
  const routes: Record<string, Exclude<Route, string>> = {
    '/page': ({ headers }) => page(headers.host),
    '/frame': () => `${store}<title>${text()}</title><p>${text()}`,
    '/moved': (_, response) => void response.writeHead(302, { location: `/page?${query(false)}` }).end(),
    '/loop': (_, response) => void response.writeHead(302, { location: `/loop?${query(false)}` }).end(),
    '/away': (_, response) => {
      const location = `https://ann:${urlPassword}@${CANARY}.example/?${query(false)}`;
      response.writeHead(302, { location }).end();
    },
    '/status': (_, response) => {
      response.writeHead(500, query(false), { 'content-type': 'text/html', 'x-note': query(false) });
      response.end(`${store}<title>${text()}</title>${text()}`);
    },
    '/file': (_, response) => {
      const name = encodeURIComponent(next(false).replace(/( pad)+/, (padding) => padding.slice(0, 40)));
      response.writeHead(200, { 'content-disposition': `attachment; filename="${name}.txt"` });
      response.end(`The ferry. ${next(false)}`);
    },
  };
  const withCookie =
    (route: Exclude<Route, string>): Route =>
    (request, response, body) =>
      route(request, response.setHeader('set-cookie', `sid=${cookie}; HttpOnly`), body);
  return Object.fromEntries(Object.entries(routes).map(([path, route]) => [path, withCookie(route)]));
}
