import { readFileSync, writeFileSync } from 'node:fs';
import { join } from 'node:path';
import { afterAll, expect, test } from 'vitest';
import { startRows } from '#testing/rows.ts';
import { useShell } from '#testing/shell.ts';
import { startSite } from '#testing/site.ts';

const shell = useShell();
const at = (name) => join(shell.folder, name);
const saved = [];
let onSave = (_) => {};
const site = await startSite({
  '/': '<form method=post action=/save><input aria-label=Date name=from><input aria-label=Date name=to><button>Save</button></form>',
  '/save': (_, __, body) => {
    saved.push(new URLSearchParams(body).get('to'));
    onSave(saved.at(-1));
    return '<h1>Saved</h1><button>Print</button>';
  },
});
afterAll(site.close);

test('from a recording to every row, through Ctrl+C and a kill', async () => {
  writeFileSync(at('settings.json'), JSON.stringify({ allowHosts: [site.origin] }));
  writeFileSync(at('rows.csv'), '\uFEFFUntil;Note\r\n01.05.;\r\n02.05.;\r\n03.05.;\r\n04.05.;\r\n');
  await shell.run('navigate', site.origin, '--config', 'settings.json', '--record', 'flow.json');
  expect((await shell.json('fill', 'e2', '01.05.')).recording).toEqual([expect.stringContaining('nth 2')]);
  await shell.run('click', 'e3');
  await shell.run('close');

  const rows = ['flow.json', '--each', 'rows.csv', '--report', 'report.csv'];
  expect((await shell.run('parameterize', ...rows)).stdout).toContain('text "01.05." is now "{{var:Until}}"');

  let run = startRows(shell.folder);
  onSave = (date) => date < '04' && process.kill(run.pid, date === '02.05.' ? 'SIGINT' : 'SIGKILL');
  expect(await run.ended).toEqual({
    status: 1,
    output: expect.stringContaining('2 done (1 before this run), 2 not begun.'),
  });
  run = startRows(shell.folder);
  expect((await run.ended).status).toBeNull();
  run = startRows(shell.folder);
  expect(await run.ended).toEqual({ status: 1, output: expect.stringContaining('1 unknown (row 3)') });
  expect(saved).toEqual(['01.05.', '02.05.', '03.05.', '04.05.']);

  writeFileSync(at('report.csv'), readFileSync(at('report.csv'), 'utf8').replace('unknown', 'done'));
  expect(await shell.run('run', ...rows)).toMatchObject({ status: 0 });
  expect(saved).toHaveLength(4);
});
