import { existsSync, mkdtempSync, readFileSync, realpathSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { afterAll, beforeAll, expect, it } from 'vitest';
import { type Mcp, refOf, startMcp } from '#testing/mcp.ts';
import { type Site, startSite } from '#testing/site.ts';

const folder = realpathSync(mkdtempSync(join(tmpdir(), 'examples-')));
let site: Site;
let mcp: Mcp;

beforeAll(async () => {
  site = await startSite({
    '/expense': `<title>Expenses</title><form method=post action=/filed><label>Date <input type=date name=date></label>
      <label>Category <select name=category><option>Meals<option>Travel</select></label>
      <label>Amount <input name=amount></label><button>Submit</button></form>`,
    '/filed': (_, __, body) => `<h1>Claim filed</h1><p>${body}`,
    '/search': '<form action=/results><input type=search name=q placeholder="Search..."></form>',
    '/results':
      '<p id=p>Loading...</p><script>setTimeout(() => p.textContent = "Results: revenue rose", 1800)</script>',
    '/list':
      '<p>Draft <button onclick="confirm(`Delete?`) && this.parentNode.remove()">Delete</button></p><p>Kept',
    '/upload': '<input type=file aria-label="Choose File" multiple>',
    '/broken': '<script>fetch("/api/data").then(() => null.map())</script><img src=/logo.png>',
    '/api/data': (_, response) => void response.writeHead(500).end(),
    '/playground': `<title>Playground</title><body style="height:3000px"><button ondblclick="this.textContent='Twice'">Once</button>
      <button onmouseenter="tip.hidden=false">Help</button><p id=tip hidden>A tip</p><input aria-label=Note value=old>
      <div draggable=true>Card</div><div aria-label=Bin ondragover="return false" ondrop="this.append(' full')">Bin</div>
      <div aria-label=Log style="height:50px;overflow:auto"><p style="height:900px">Lines</div><table><tr><td>1<tr><td>2</table>`,
  });
  mcp = await startMcp(['--allow-host', site.origin, '--output-dir', folder]);
});
afterAll(async () => {
  await Promise.all([mcp.close(), site.close()]);
  rmSync(folder, { recursive: true });
});

async function browser(action: string, input: object = {}) {
  const reply = await mcp.browser({ action, ...input });
  expect(reply.ok, reply.raw).toBe(true);
  return reply;
}

async function visit(path: string) {
  await browser('navigate', { url: site.origin + path });
  const page = await browser('snapshot');
  expect(page.content_trusted).toBe(false);
  return (name: string) => refOf(page, name);
}

it('fills in a form, and sees the outcome without another snapshot', async () => {
  const ref = await visit('/expense');
  expect(await browser('fill', { ref: ref('Date'), text: '2026-01-15' })).toMatchObject({
    filled: ref('Date'),
    text: '2026-01-15',
  });
  expect(await browser('select', { ref: ref('Category'), text: 'Travel' })).toMatchObject({
    selected: 'Travel',
    ref: ref('Category'),
  });
  await browser('fill', { ref: ref('Amount'), text: '356.00' });
  expect((await browser('snapshot')).content).toContain('Amount = "356.00"');
  const sent = await browser('click', { ref: ref('Submit') });
  expect(sent.clicked).toBe(ref('Submit'));
  expect(sent.content).toContain('# Claim filed\ndate=2026-01-15&category=Travel&amount=356.00');
});

it('searches, waits and reads the results', async () => {
  const ref = (await visit('/search'))('Search...');
  expect(await browser('type', { ref, text: 'quarterly revenue', submit: true })).toMatchObject({
    typed: 'quarterly revenue',
    ref,
  });
  expect(await browser('wait_for', { text: 'Results' })).toMatchObject({ text_found: 'Results' });
  expect(await browser('wait_for', { text_gone: 'Loading...' })).toMatchObject({ text_gone: 'Loading...' });
  expect(await browser('wait_for', { time: 0.1 })).toMatchObject({ waited_seconds: 0.1 });
  expect((await browser('snapshot')).content).toContain('revenue rose');
});

it('answers a confirmation dialog', async () => {
  const ref = (await visit('/list'))('Delete');
  await browser('handle_dialog', { accept: false });
  await browser('click', { ref });
  expect((await browser('handle_dialog', { accept: true })).recent_dialogs).toEqual([
    { type: 'confirm', message: 'Delete?' },
  ]);
  await browser('click', { ref });
  expect((await browser('snapshot')).content).not.toContain('Draft');
});

it('uploads in one step and in two', async () => {
  const paths = ['report.pdf', 'image.png'].map((name) => join(folder, name));
  for (const path of paths) writeFileSync(path, 'data');
  const ref = (await visit('/upload'))('Choose File');
  await browser('upload_file', { ref, paths: [paths[0]] });
  expect((await browser('snapshot')).content).toContain('= "report.pdf"');
  await browser('click', { ref });
  expect((await browser('upload_file', { paths })).content).toContain('= "report.pdf, image.png"');
});

it('debugs a failing page', async () => {
  await browser('new_tab');
  await visit('/broken');
  expect(await browser('console')).toMatchObject({
    messages: [{ type: 'error', text: expect.stringMatching(/^Uncaught.* TypeError/) }],
    total: 1,
  });
  const { requests, total } = await browser('network');
  expect(requests.toSorted((a, b) => a.status - b.status)).toMatchObject([
    { method: 'GET', url: `${site.origin}/broken`, status: 200, resource_type: 'document' },
    { method: 'GET', url: `${site.origin}/logo.png`, status: 404, resource_type: 'image' },
    { method: 'GET', url: `${site.origin}/api/data`, status: 500, resource_type: 'fetch' },
  ]);
  expect(total).toBe(3);
});

it('points, presses, scrolls and evaluates', async () => {
  const ref = await visit('/playground');
  expect((await browser('click', { ref: ref('Once'), double_click: true })).content).toContain('Twice');
  expect(await browser('hover', { ref: ref('Help') })).toMatchObject({
    hovered: ref('Help'),
    content: expect.stringContaining('A tip'),
  });
  expect((await browser('type', { ref: ref('Note'), text: 'new', clear: true })).content).toContain(
    '= "new"',
  );
  expect(await browser('press_key', { key: 'Control+a' })).toMatchObject({ pressed: 'Control+a' });
  expect((await browser('press_key', { key: 'Backspace' })).content).toMatch(/textbox: Note\n/);
  const dragged = await browser('drag', { source_ref: ref('Card'), target_ref: ref('Bin') });
  expect(dragged).toMatchObject({
    dragged: ref('Card'),
    to: ref('Bin'),
    content: expect.stringContaining('full'),
  });
  expect(await browser('scroll', { ref: ref('Log'), scroll_y: 200 })).toMatchObject({
    scrolled: { x: 0, y: 200 },
    ref: ref('Log'),
  });
  expect((await browser('scroll', { scroll_y: 500 })).scrolled.y).toBe(500);
  expect((await browser('scroll', { scroll_y: -300 })).scrolled.y).toBe(-300);
  expect((await browser('evaluate', { expression: 'document.title' })).result).toBe('Playground');
  expect((await browser('evaluate', { expression: "document.querySelectorAll('tr').length" })).result).toBe(
    '2',
  );
});

it('resizes, and saves pictures and PDFs', async () => {
  expect((await browser('resize', { width: 1920, height: 1080 })).viewport).toEqual({
    width: 1920,
    height: 1080,
  });
  const picture = await browser('screenshot', { filename: 'output.png' });
  expect(picture.path).toBe(join(folder, 'output.png'));
  expect(readFileSync(picture.path, 'base64')).toBe(picture.images[0].data);
  expect(existsSync((await browser('screenshot')).path)).toBe(true);
  for (const input of [{}, { filename: 'page-copy.pdf' }]) {
    expect(readFileSync((await browser('pdf_save', input)).path, 'latin1')).toMatch(/^%PDF/);
  }
});

it('closes, starts again, and moves between pages and tabs', async () => {
  expect((await browser('close')).message).toBe('Browser closed');
  await visit('/expense');
  await visit('/playground');
  expect(await browser('go_back')).toMatchObject({ title: 'Expenses', url: `${site.origin}/expense` });
  expect(await browser('go_forward')).toMatchObject({ title: 'Playground' });
  expect(await browser('new_tab')).toMatchObject({ tab_id: 'tab_2', title: '', url: 'about:blank' });
  expect(await browser('new_tab', { url: `${site.origin}/expense` })).toMatchObject({
    tab_id: 'tab_3',
    title: 'Expenses',
  });
  expect((await browser('tabs')).tabs).toMatchObject([
    { id: 'tab_1', title: 'Playground', active: false },
    { id: 'tab_2' },
    { id: 'tab_3', active: true },
  ]);
  expect(await browser('tabs', { tab_id: 'tab_1' })).toMatchObject({
    active_tab: 'tab_1',
    title: 'Playground',
  });
  expect(await browser('close_tab', { tab_id: 'tab_2' })).toMatchObject({ active_tab: 'tab_1' });
  expect(await mcp.browser({ action: 'tabs', tab_id: 'tab_2' })).toMatchObject({
    error: 'unknown_tab',
    isError: true,
  });
});
