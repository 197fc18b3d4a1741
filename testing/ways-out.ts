import type { SecureSite } from './secure-site.ts';

/** Where a way tries to get to. */
interface Outside {
  /** An https URL on another site. */
  url: string;
  /** The same server under a sibling of the page's own name. */
  sibling: string;
  /** The same server as `127.0.0.1:port`, for TCP and UDP. */
  address: string;
}

const script = (code: string): string => `<script>${code}</script>`;
const redirect = (status: number, url: string): string =>
  `/redirect?status=${status}&to=${encodeURIComponent(url)}`;
const file = (code: string): string => JSON.stringify(`/code.js?code=${encodeURIComponent(code)}`);
const clicked = (attributes: string): string =>
  `<a ${attributes}>go</a>${script('document.links[0].click()')}`;
const submitted = (method: string, url: string): string =>
  `<form method="${method}" action="${url}"></form>${script('document.forms[0].submit()')}`;
const speculation = (kind: string, url: string): string =>
  `<script type="speculationrules">${JSON.stringify({ [kind]: [{ urls: [url] }] })}</script>`;
const peer = (server: object): string =>
  script(`peer = new RTCPeerConnection({ iceServers: [${JSON.stringify(server)}] });
    peer.createDataChannel('x'); peer.setLocalDescription()`);
const socket = (url: string): string => `new WebSocket('${url.replace('https', 'wss')}')`;

/** The routes that the ways need. `/page?html` serves one, with its `x-csp` policy as a header. */
export function serveWays(): SecureSite['routes'] {
  const query = (url: string): URLSearchParams => new URL(url, 'https://any.example').searchParams;
  return {
    '/code.js': ({ url }) => query(url).get('code'),
    '/redirect'({ url }, response) {
      response
        .writeHead(Number(query(url).get('status')), { location: query(url).get('to') as string })
        .end();
    },
    '/page'({ url }, response) {
      const html = query(url).get('html') as string;
      const policy = /"x-csp" content="(.*?)"/.exec(html)?.[1];
      if (policy) response.setHeader('content-security-policy', policy);
      return html;
    },
  };
}

/** Ways for a page to reach another server, as HTML. */
export const WAYS_OUT: Record<string, (outside: Outside) => string> = {
  img: ({ url }) => `<img src="${url}">`,
  script: ({ url }) => `<script src="${url}"></script>`,
  css: ({ url }) => `<link rel="stylesheet" href="${url}">`,
  font: ({ url }) =>
    `<style>@font-face { font-family: x; src: url(${url}) } p { font-family: x }</style><p>text`,
  iframe: ({ url }) => `<iframe src="${url}"></iframe>`,
  media: ({ url }) => `<video src="${url}" preload="auto"></video>`,
  favicon: ({ url }) => `<link rel="icon" href="${url}">`,
  'fetch by name': ({ url }) => script(`fetch('${url}')`),
  'fetch by address': ({ address }) => script(`fetch('https://${address}/')`),
  XHR: ({ url }) => script(`x = new XMLHttpRequest(); x.open('GET', '${url}'); x.send()`),
  EventSource: ({ url }) => script(`source = new EventSource('${url}')`),
  beacon: ({ url }) => script(`navigator.sendBeacon('${url}', 'x')`),
  ping: ({ url }) => clicked(`href="/" ping="${url}"`),
  'CSP report': ({ url }) =>
    `<meta http-equiv="x-csp" content="img-src 'none'; report-uri ${url}"><img src="/x">`,
  ...Object.fromEntries(
    [301, 302, 307].flatMap((status) => [
      [`${status} of a page`, ({ url }: Outside) => script(`location = '${redirect(status, url)}'`)],
      [`${status} of a subresource`, ({ url }: Outside) => `<img src="${redirect(status, url)}">`],
    ]),
  ),
  'meta refresh': ({ url }) => `<meta http-equiv="refresh" content="0; url=${url}">`,
  location: ({ url }) => script(`location = '${url}'`),
  'form GET': ({ url }) => submitted('get', url),
  'form POST': ({ url }) => submitted('post', url),
  'window.open': ({ url }) => script(`open('${url}')`),
  'target=_blank': ({ url }) => clicked(`href="${url}" target="_blank"`),
  'WebSocket of a page': ({ url }) => script(socket(url)),
  'WebSocket of a worker': ({ url }) => script(`worker = new Worker(${file(socket(url))})`),
  'dedicated worker': ({ url }) => script(`worker = new Worker(${file(`fetch('${url}')`)})`),
  'shared worker': ({ url }) => script(`worker = new SharedWorker(${file(`fetch('${url}')`)})`),
  'service worker': ({ url }) => script(`navigator.serviceWorker.register(${file(`fetch('${url}')`)})`),
  'link prefetch': ({ url }) => `<link rel="prefetch" href="${url}">`,
  'link preconnect': ({ url }) => `<link rel="preconnect" href="${url}">`,
  'cross-site speculation prefetch': ({ url }) => speculation('prefetch', url),
  'same-site speculation prefetch': ({ sibling }) => speculation('prefetch', sibling),
  'cross-site speculation prerender': ({ url }) => speculation('prerender', url),
  'same-site speculation prerender': ({ sibling }) => speculation('prerender', sibling),
  'direct download': ({ url }) => clicked(`href="${url}" download`),
  'redirected download': ({ url }) => clicked(`href="${redirect(302, url)}" download`),
  STUN: ({ address }) => peer({ urls: `stun:${address}` }),
  'TURN over TCP': ({ address }) =>
    peer({ urls: `turn:${address}?transport=tcp`, username: 'u', credential: 'c' }),
  WebTransport: ({ address }) => script(`transport = new WebTransport('https://${address}/')`),
};
