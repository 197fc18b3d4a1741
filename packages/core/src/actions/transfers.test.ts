import { mkdirSync, mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { basename, dirname, join } from 'node:path';
import { afterAll, expect, it } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const folder = mkdtempSync(join(tmpdir(), 'transfers-'));
const browser = useBrowser({ outputDir: folder, uploadDirs: [folder] });
const { open, call, value } = browser;
afterAll(() => rmSync(folder, { recursive: true }));

function file(name: string) {
  writeFileSync(join(folder, name), name);
  return join(folder, name);
}

it('uploads by an input, a label, a button, a drop zone and a chooser, each to the right place', async () => {
  const page =
    await open(`<input type=file id=a aria-label=Input><label for=b>Label</label><input type=file id=b hidden>
    <button onclick="c.click()">Button</button><input type=file id=c hidden><button onclick="d.click()">Later</button><input type=file id=d hidden multiple>
    <div aria-label=Zone ondragover="return false" ondrop="window.dropped = event.dataTransfer.files[0].name; return false">Drop here</div><button>Dead</button>`);
  await call('click', { ref: page.ref('Later') });
  for (const name of ['Input', 'Label', 'Button', 'Zone']) {
    expect(await call('upload_file', { ref: page.ref(name), paths: [file(name)] })).toMatchObject({
      uploaded: [name],
    });
  }
  expect(await call('upload_file', { paths: [file('stray')] })).toMatchObject({ error: 'no_file_chooser' });
  expect(await call('upload_file', { ref: page.ref('Dead'), paths: [file('stray')] })).toMatchObject({
    error: 'no_file_chooser',
  });
  expect(await call('upload_file', { ref: page.ref('Input'), paths: [file('x'), file('y')] })).toMatchObject({
    error: 'invalid_input',
  });
  expect(await call('click', { ref: page.ref('Later') })).toMatchObject({ file_chooser: true });
  await call('upload_file', { paths: [file('x'), file('y')] });
  expect(
    await value(
      '[a, b, c, d].map((input) => [...input.files].map(({ name }) => name).join("+")).concat(dropped).join()',
    ),
  ).toBe('Input,Label,Button,x+y,Zone');
});

it('downloads attachments, inline files and blobs, and overwrites none', async () => {
  const sending = (headers: object, body: string) => (_, response) =>
    void response.writeHead(200, headers).end(body);
  const page = await open(
    `<a href=/report>Attachment</a> <a href=/notes.txt>Inline</a> <a href=/notes.txt target=_blank>Window</a> <a href=/missing>Missing</a>
    <button onclick="Object.assign(document.createElement('a'), { href: window.URL.createObjectURL(new Blob(['blob'])), download: 'b.txt' }).click()">Blob</button>`,
    {
      '/report': sending({ 'content-disposition': 'attachment; filename=r.csv' }, 'a,b'),
      '/notes.txt': sending({ 'content-type': 'text/plain' }, 'notes'),
    },
  );
  const saved = async (action: string, input: object) => {
    const reply = await call(action, input);
    const [{ path, bytes }] = reply.downloads ?? expect.fail(reply.raw);
    expect([dirname(path), readFileSync(path).length]).toEqual([folder, bytes]);
    return `${basename(path)}:${readFileSync(path)}`;
  };
  expect(await saved('download', { ref: page.ref('Attachment') })).toBe('r.csv:a,b');
  expect(await saved('click', { ref: page.ref('Attachment') })).toBe('r-2.csv:a,b');
  expect(await saved('navigate', { url: `${browser.site.origin}/report` })).toBe('r-3.csv:a,b');
  expect(await saved('download', { ref: page.ref('Inline') })).toBe('notes.txt:notes');
  expect(await saved('download', { ref: page.ref('Window') })).toBe('notes-2.txt:notes');
  expect(await saved('download', { url: `${browser.site.origin}/notes.txt` })).toBe('notes-3.txt:notes');
  expect(await saved('download', { ref: page.ref('Blob') })).toBe('b.txt:blob');
  expect(await call('download', { ref: page.ref('Missing') })).toMatchObject({
    error: 'download_failed',
    message: expect.stringContaining('404'),
  });
  expect(await call('download', { url: 'example.com/file' })).toMatchObject({ error: 'host_not_allowed' });
  expect((await call('snapshot')).url).toBe(page.url);
});

it('pictures a page of 20,000 px in legible parts, and says what each covers', async () => {
  const page = await open(
    '<body style="margin:0;height:20000px"><button style="width:90px;height:30px">Tall</button>',
  );
  const size = ({ images: [{ data }] }) => [16, 20].map((at) => Buffer.from(data, 'base64').readUInt32BE(at));
  const first = await call('screenshot', { full_page: true });
  expect([size(first), first.covers, first.content_trusted]).toEqual([
    [1280, 2000],
    'y 0 to 2000 of 20000 px',
    false,
  ]);
  expect(await call('screenshot', { cursor: first.next_cursor })).toMatchObject({
    covers: 'y 2000 to 4000 of 20000 px',
  });
  expect(size(await call('screenshot', { ref: page.ref('Tall') }))).toEqual([90, 30]);
  expect(size(await call('screenshot'))).toEqual([1280, 720]);
});

it('gives files and folders to pickers, folder inputs and pastes', async () => {
  mkdirSync(join(folder, 'album/inner'), { recursive: true });
  const [one, album] = [file('album/inner/one.png'), join(folder, 'album')];
  const page =
    await open(`<script>got = []; take = async (file) => got.push(file.type + ' ' + await file.text())</script>
    <button onclick="showOpenFilePicker().then(([handle]) => handle.getFile()).then(take)">Open</button>
    <button onclick="showDirectoryPicker().then((top) => top.getDirectoryHandle('inner')).then((inner) => inner.values().next()).then(({ value }) => value.getFile()).then(take)">Folder</button>
    <input type=file webkitdirectory aria-label=Album onchange="take(files[0])"><textarea aria-label=Chat onpaste="take(event.clipboardData.files[0])"></textarea>`);
  for (const [name, path] of Object.entries({ Open: one, Folder: album, Album: album, Chat: one }))
    expect(await call('upload_file', { ref: page.ref(name), paths: [path] }), name).toMatchObject({
      ok: true,
    });
  await expect.poll(() => value('got')).toBe(JSON.stringify(Array(4).fill('image/png album/inner/one.png')));
  expect(await call('upload_file', { ref: page.ref('Open'), paths: [album] })).toMatchObject({
    error: 'invalid_input',
  });
  file('album/inner/.key');
  expect(await call('upload_file', { ref: page.ref('Album'), paths: [album] })).toMatchObject({
    error: 'path_not_allowed',
  });
});

it.each([
  [
    'a save picker',
    `showSaveFilePicker({ suggestedName: 'a.txt' }).then((handle) => handle.createWritable()).then(async (out) => { await out.write('bxtes!'); await out.write({ type: 'write', position: 1, data: 'y' }); await out.truncate(5); await out.close() })`,
  ],
  [
    'a stream to a picker',
    `showSaveFilePicker().then((handle) => handle.createWritable()).then((out) => new Blob(['bytes']).stream().pipeTo(out))`,
  ],
  [
    'a blob in a window',
    `window.open(window.URL.createObjectURL(new Blob(['bytes'], { type: 'text/plain' })))`,
  ],
  ['a page in a window', `window.open('/plain')`],
  [
    'a data address',
    `Object.assign(document.createElement('a'), { href: 'data:,bytes', download: 'a' }).click()`,
  ],
  [
    'a hidden frame',
    `document.body.append(Object.assign(document.createElement('iframe'), { src: '/attached', hidden: true }))`,
  ],
  ['a posted form', 'document.forms[0].submit()'],
])('saves what comes by %s', async (_, script) => {
  const sending = (headers: object) => (_, response) => void response.writeHead(200, headers).end('bytes');
  const page = await open(
    `<form method=post action=/attached></form><button onclick="${script}">Export</button>`,
    {
      '/attached': sending({ 'content-disposition': 'attachment' }),
      '/plain': sending({ 'content-type': 'text/plain' }),
    },
  );
  const reply = await call('download', { ref: page.ref('Export') });
  expect(readFileSync(reply.downloads?.[0].path ?? expect.fail(reply.raw), 'utf8')).toBe('bytes');
});
