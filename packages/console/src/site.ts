/// <reference path="./page.d.ts" />
import { createServer, type Server } from 'node:http';
import { getRequestListener } from '@hono/node-server';
import { Hono } from 'hono';
import page from '../page/main.tsx?page';
import { bearer, sameSite, strictHeaders } from './gate.ts';

const HTML = `<!doctype html>
<html lang="en">
<meta charset="utf-8">
<meta name="viewport" content="width=device-width, initial-scale=1">
<title>Tabwarden</title>
<link rel="icon" href="/icon.svg">
<link rel="stylesheet" href="/console.css">
<script type="module" src="/console.js"></script>
<noscript>The console needs JavaScript.</noscript>
</html>`;

const ICON = `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 32 32">
<path fill="#1f6f5c" d="M16 2 4 6v9c0 7 5 12 12 15 7-3 12-8 12-15V6z"/>
<path fill="none" stroke="#fff" stroke-width="3" stroke-linecap="round" stroke-linejoin="round" d="m10.5 16 4 4 7-8"/>
</svg>`;

/** The page holds no data, so only the routes under /api need the token. */
export function createSite(api: Hono, token: string): Server {
  const app = new Hono()
    .use(strictHeaders, sameSite)
    .use('/api/*', bearer(token))
    .route('/api', api)
    .get('/', (context) => context.html(HTML))
    .get('/console.js', (context) =>
      context.body(page.script, 200, { 'content-type': 'text/javascript; charset=utf-8' }),
    )
    .get('/console.css', (context) =>
      context.body(page.style, 200, { 'content-type': 'text/css; charset=utf-8' }),
    )
    // A link may be pasted with the rest of its line.
    .get('/:rest{\\s.*}', (context) => context.redirect('/'))
    .get('/icon.svg', (context) => context.body(ICON, 200, { 'content-type': 'image/svg+xml' }));
  // The process may be another program's, whose Request and Response must stay as they are.
  return createServer(getRequestListener(app.fetch, { overrideGlobalObjects: false }));
}
