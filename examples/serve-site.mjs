// Serves the made-up site of the tutorial on this machine only: node examples/serve-site.mjs [port]
import { readdirSync, readFileSync } from 'node:fs';
import { createServer } from 'node:http';
import { text } from 'node:stream/consumers';

const folder = new URL('site/', import.meta.url);
const pages = new Map(readdirSync(folder).map((name) => [`/${name}`, readFileSync(new URL(name, folder))]));
pages.set('/', pages.get('/index.html'));

// The bookings are kept in memory, so a restart resets them.
let bookings = [
  { number: 101, name: 'Bo Berg', sailing: '07:15' },
  { number: 102, name: 'Cy Diaz', sailing: '12:30' },
];
let nextNumber = 103;

async function answer(request, response) {
  const [path] = request.url.split('?');
  const route = `${request.method} ${path}`;
  const json = (value) => response.setHeader('content-type', 'application/json').end(JSON.stringify(value));

  if (route === 'GET /bookings') return json(bookings);
  if (route === 'POST /bookings') {
    const form = new URLSearchParams(await text(request));
    bookings.push({ number: nextNumber++, name: form.get('name'), sailing: form.get('sailing') });
    return json(bookings.at(-1));
  }
  if (route.startsWith('DELETE /bookings/')) {
    bookings = bookings.filter(({ number }) => path !== `/bookings/${number}`);
    return json(bookings);
  }
  // The hotel stands for somebody else's site. Its name also means this machine, so no network is needed.
  if (route === 'GET /hotel')
    return response.writeHead(302, { location: `http://hotel.localhost:${server.address().port}/` }).end();
  if (!pages.has(path)) return response.writeHead(404).end('Not found');
  return response.setHeader('content-type', 'text/html; charset=utf-8').end(pages.get(path));
}

const server = createServer((request, response) => answer(request, response).catch(() => response.destroy()));
server.on('error', ({ message }) => {
  console.error(`The site did not start: ${message}`);
  process.exitCode = 1;
});
server.listen(Number(process.argv[2] ?? 8940), '127.0.0.1', () =>
  console.log(`The ferry's site is at http://127.0.0.1:${server.address().port}`),
);
