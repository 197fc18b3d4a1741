import { mkdtempSync, readFileSync, rmSync, writeFileSync } from 'node:fs';
import { tmpdir } from 'node:os';
import { join } from 'node:path';
import { expect, onTestFinished, test } from 'vitest';
import { parameterize } from './parameterize.ts';

const fill = (target, text) => ({ action: 'fill', target, text });
const click = (target, within) => ({ action: 'click', target, ...(within && { within }) });
const navigate = (path) => ({ action: 'navigate', url: `https://shop.example${path}` });

async function from(csv, ...steps) {
  const folder = mkdtempSync(join(tmpdir(), 'tabwarden-example-'));
  onTestFinished(() => rmSync(folder, { recursive: true }));
  const [flow, rows] = [join(folder, 'flow.json'), join(folder, 'rows.csv')];
  writeFileSync(flow, JSON.stringify({ version: 1, steps }));
  writeFileSync(rows, csv);
  const { notes, report, backup } = await parameterize(flow, rows, {});
  expect(JSON.parse(readFileSync(backup, 'utf8')).steps).toEqual(steps);
  return { ...JSON.parse(readFileSync(flow, 'utf8')), notes, report: readFileSync(report, 'utf8') };
}

test('cells become variables, the sign-in becomes the setup, and the example counts as done', async () => {
  const signIn = [
    navigate('/'),
    fill('User', 'clerk'),
    fill('Password', '{{secret:PASSWORD}}'),
    click('Log in'),
  ];
  const flow = await from(
    'First name;Last;Id;Photo;Paid;Spare\nAnn;Lee;A 7;ann.png;TRUE;x\nBo;Ek;B 2;bo.png;FALSE;y\n',
    ...signIn,
    click('Edit', 'Customer A 7'),
    fill('Name', 'Ann Lee'),
    fill('Greeting', 'Dear Ann'),
    fill('Paid?', 'true'),
    { action: 'upload_file', paths: ['/photos/ann.png'] },
    navigate('/Annex/Lee?q=A+7&Lee=1'),
    { action: 'wait_for', text: 'Saved Ann.' },
  );
  expect(flow.setup).toEqual(signIn);
  expect(flow.steps).toEqual([
    click('Edit', 'Customer {{var:Id}}'),
    fill('Name', '{{var:First name}} {{var:Last}}'),
    fill('Greeting', 'Dear Ann'),
    fill('Paid?', '{{var:Paid}}'),
    { action: 'upload_file', paths: ['/photos/{{var:Photo}}'] },
    navigate('/Annex/{{var:Last}}?q={{var:Id}}&Lee=1'),
    { action: 'wait_for', text: 'Saved {{var:First name}}.' },
  ]);
  expect(flow.notes).toEqual([
    expect.stringContaining('"Dear {{var:First name}}"'),
    expect.stringContaining('Spare'),
  ]);
  expect(flow.report).toMatch(/^First name.*\nAnn,Lee,A 7,ann.png,TRUE,x,done,.*\n$/);
});

test('a value that two columns have is settled by labels, or else left', async () => {
  const flow = await from(
    'floor,count,billing,shipping\n1,1,Oslo,Oslo\n2,5,Rome,Bern\n',
    navigate('/'),
    ...[fill('Floor:', '1'), fill('Pieces', '1'), fill('From', 'Oslo'), fill('To', 'Oslo')],
  );
  expect(flow.setup).toBeUndefined();
  expect(flow.steps.slice(1).map(({ text }) => text)).toEqual([
    '{{var:floor}}',
    '{{var:count}}',
    'Oslo',
    'Oslo',
  ]);
  expect(flow.notes[0]).toContain('{{var:billing}} or {{var:shipping}}');
});

test("a row's password is told from the sign-in's", async () => {
  const flow = await from(
    'user,password\nann,one\nbo,two\n',
    ...[navigate('/'), fill('Password', '{{var:password}}'), click('Log in'), navigate('/add')],
    ...[fill('Login', 'ann'), fill('Password', '{{var:password_2}}')],
  );
  expect(flow.steps).toEqual([
    navigate('/add'),
    fill('Login', '{{var:user}}'),
    fill('Password', '{{var:password}}'),
  ]);
  expect(flow.notes).toEqual([
    expect.stringContaining('wait_for'),
    'The run needs --var "password=<value>".',
  ]);
});
