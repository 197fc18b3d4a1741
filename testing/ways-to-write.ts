import type { SecureSite } from './secure-site.ts';

/** `url` is the place to write to; `other` is the origin of a second allowed site. */
type Way = (url: string, other: string) => string;

const script = (code: string): string => `<script>${code}</script>`;
const post = (url: string, more = ''): string =>
  `fetch('${url}', { method: 'POST', mode: 'no-cors', body: 'x', ${more} })`;
const socket = (url: string): string =>
  `new WebSocket('${url.replace('https', 'wss')}').onopen = (e) => e.target.send('x')`;
const file = (code: string): string => JSON.stringify(`/code.js?${encodeURIComponent(code)}`);
const page = (html: string): string => `/html?${encodeURIComponent(html)}`;
const form = (url: string, more = ''): string =>
  `<form method="post" action="${url}" ${more}></form>${script('document.forms[0].submit()')}`;
const header = (name: string, value: string): string => `<!--header ${name}: ${value}-->`;
const worker = (code: string): string => script(`worker = new Worker(${file(code)})`);
const sharedWorker = (code: string): string => script(`worker = new SharedWorker(${file(code)})`);
const serviceWorker = (code: string): string =>
  script(`navigator.serviceWorker.register(${file(code)}, { scope: '/scope/' + Math.random() })`);
/** A frame under a service worker that turns each of the frame's requests into a POST. */
const rewritten = (html: string): string =>
  script(`const frame = ${JSON.stringify(page(html))};
    navigator.serviceWorker.register(${file(`onfetch = (e) => e.request.mode === 'navigate' || e.respondWith(
      fetch(new Request(e.request, { method: 'POST', body: 'x' })))`)}, { scope: '/html' })
      .then(() => new Promise((done) => setInterval(async () => (await navigator.serviceWorker.getRegistration('/html')).active && done(), 20)))
      .then(() => document.documentElement.append(Object.assign(document.createElement('iframe'), { src: frame })))`);

/** Ways for a page to write, as HTML. */
export const WAYS_TO_WRITE: Record<string, Way> = {
  ...Object.fromEntries(
    ['POST', 'PUT', 'PATCH', 'DELETE', 'MKCOL'].map((method) => [
      `fetch ${method}`,
      (url: string) => script(`fetch('${url}', { method: '${method}' })`),
    ]),
  ),
  XHR: (url) => script(`x = new XMLHttpRequest(); x.open('POST', '${url}'); x.send('x')`),
  'blocking XHR in a frame': (url) =>
    `<iframe src="${page(script(`x = new XMLHttpRequest(); x.open('POST', '${url}', false); x.send('x')`))}"></iframe>`,
  'streamed body': (url) =>
    script(`fetch('${url}', { method: 'POST', duplex: 'half', body: new Blob(['x']).stream() })`),
  form: (url) => form(url),
  'form into a frame': (url) => `<iframe name="inner"></iframe>${form(url, 'target="inner"')}`,
  'form into an object': (url) =>
    `<object name="inner" data="/" onload="this.onload = null; document.forms[0].submit()"></object>
    <form method="post" action="${url}" target="inner"></form>`,
  'form into a popup': (url) => form(url, 'target="_blank"'),
  beacon: (url) => script(`navigator.sendBeacon('${url}', 'x')`),
  ping: (url) => `<a href="/" ping="${url}">go</a>${script('document.links[0].click()')}`,
  'CSP report': (url) =>
    `${header('content-security-policy', `img-src 'none'; report-uri ${url}`)}<img src="/x">`,
  'keepalive fetch on leaving': (url) =>
    script(`onpagehide = () => ${post(url, 'keepalive: true')}; location = '/'`),
  'beacon of a closing popup': (url) =>
    script(
      `open(${JSON.stringify(page(script(`onpagehide = () => navigator.sendBeacon('${url}', 'x'); setTimeout(close, 100)`)))})`,
    ),
  'beacon of a removed frame': (url) =>
    `<iframe onload="this.remove()" src="${page(script(`onpagehide = () => navigator.sendBeacon('${url}', 'x')`))}"></iframe>`,
  fetchLater: (url) => script(`fetchLater('${url}', { method: 'POST', body: 'x' }); location = '/'`),
  'blank frame': (url) => `<iframe></iframe>${script(`frames[0].${post(url)}`)}`,
  'blank popup': (url) => script(`open().${post(url)}`),
  'sandboxed frame': (url) => `<iframe sandbox="allow-scripts" srcdoc="${script(post(url))}"></iframe>`,
  'cross-site frame': (url, other) => `<iframe src="${other}${page(script(post(url)))}"></iframe>`,
  'frame in a cross-site frame': (url, other) =>
    `<iframe src="${other}${page(`<iframe srcdoc="${script(post(url))}"></iframe>`)}"></iframe>`,
  'dedicated worker': (url) => worker(post(url)),
  'worker of a worker': (url) => worker(`worker = new Worker(${file(post(url))})`),
  'shared worker': (url) => sharedWorker(post(url)),
  'service worker': (url) => serviceWorker(post(url)),
  WebSocket: (url) => script(socket(url)),
  'WebSocket on a new connection': (url, other) => script(socket(other + url.slice(url.indexOf('/write')))),
  WebSocketStream: (url) =>
    script(
      `new WebSocketStream('${url.replace('https', 'wss')}').opened.then(({ writable }) => writable.getWriter().write('x'))`,
    ),
  'WebSocket of a dedicated worker': (url) => worker(socket(url)),
  'WebSocket of a shared worker': (url) => sharedWorker(socket(url)),
  'WebSocket of a service worker': (url) => serviceWorker(socket(url)),
  'image that a service worker rewrites': (url) => rewritten(`<img src="${url}">`),
};

/** Posts that the browser makes itself when a page asks. */
export const BROWSER_WRITES: Record<string, Way> = {
  'Reporting API': (url) =>
    `${header('reporting-endpoints', `main="${url}"`)}${header('content-security-policy', "img-src 'none'; report-to main")}<img src="/x">`,
  'Network Error Logging': (url) =>
    header('report-to', JSON.stringify({ group: 'nel', max_age: 60, endpoints: [{ url }] })) +
    header('nel', JSON.stringify({ report_to: 'nel', max_age: 60, success_fraction: 1 })),
  'Background Fetch': (url) =>
    script(`navigator.serviceWorker.register(${file('')}, { scope: '/way' });
      navigator.serviceWorker.ready.then((r) => r.backgroundFetch.fetch('x', new Request('${url}', { method: 'POST', body: 'x' })))`),
};

/** Serves each way at `/way?<name>` of `site`. It writes to `/write?<name>`. */
export function serveWrites(site: SecureSite, other: SecureSite): void {
  const argument = (url: string): string => decodeURIComponent(url.slice(url.indexOf('?') + 1));
  for (const { routes } of [site, other]) {
    routes['/html'] = routes['/code.js'] = ({ url }) => argument(url);
  }
  site.routes['/way'] = ({ url }, response) => {
    const name = argument(url);
    const way = (WAYS_TO_WRITE[name] ?? BROWSER_WRITES[name]) as Way;
    const html = way(`${site.origin}/write?${encodeURIComponent(name)}`, other.origin);
    for (const [, key = '', value = ''] of html.matchAll(/<!--header (.*?): (.*?)-->/g))
      response.setHeader(key, value);
    return html;
  };
}
