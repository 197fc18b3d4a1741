import { readFile } from 'node:fs/promises';
import { expect, onTestFailed, onTestFinished, test } from 'vitest';
import type { App } from './apps/app.ts';
import { startDokuWiki } from './apps/dokuwiki.ts';
import { startGitea } from './apps/gitea.ts';
import { startNodeRed } from './apps/node-red.ts';
import { startTiddlyWiki } from './apps/tiddlywiki.ts';
import { replay } from './replay.ts';
import { Visitor } from './visitor.ts';

const SECRET = '{{secret:PASSWORD}}';

async function visit(app: App, password?: string) {
  onTestFinished(() => app.stop());
  const visitor = await Visitor.arrive(app.origin, password, { settings: { record: './flow.json' } });
  onTestFailed(() => console.log(visitor.transcript));
  onTestFinished(async ({ task }) => {
    console.log(`${task.name}: ${visitor.calls} calls, ${visitor.tokens} tokens`);
    await visitor.leave();
    if (password) expect(visitor.transcript).not.toContain(password);
  });
  await visitor.do('navigate', { url: app.origin });
  return visitor;
}

test('Gitea', async () => {
  const gitea = await startGitea();
  const user = await visit(gitea, gitea.admin.password);
  await user.click('Sign In');
  await user.submit(
    { 'Username or Email Address': gitea.admin.username, Password: SECRET },
    'button: Sign In',
  );

  await user.do('navigate', { url: `${gitea.origin}/${gitea.repository}/issues/new` });
  await user.do('select', { ref: user.ref('combobox: Labels'), text: gitea.label });
  await user.do('upload_file', {
    ref: user.ref(/button: Drop files/),
    paths: [await user.file('notes.txt', 'Agenda')],
  });
  await user.submit({ Title: 'Typo', 'Leave a comment': 'See the notes.' }, 'Create Issue');
  await user.click('button: Edit');
  await user.submit({ 'textbox: title': 'Typo in chapter 2' }, 'button: Save');
  expect(await gitea.issues()).toMatchObject([
    {
      title: 'Typo in chapter 2',
      body: 'See the notes.',
      labels: [{ name: gitea.label }],
      assets: [{ name: 'notes.txt' }],
    },
  ]);
  const { downloads } = await user.do('download', { ref: user.ref('notes.txt') });
  expect(await readFile(downloads[0].path, 'utf8')).toBe('Agenda');

  await user.restart();
  const { content } = await user.do('navigate', { url: `${gitea.origin}/-/admin/users` });
  const [head = [], ...rows] = content
    .split('\n')
    .filter((line) => /Restricted|@/.test(line))
    .map((line) => line.split(' | '));
  const restricted = rows.filter((cells) => cells[head.indexOf('Restricted')] === 'icon:check');
  expect(restricted.map((cells) => cells[1])).toEqual([expect.stringContaining(gitea.restrictedUser)]);

  await replay(
    user,
    gitea,
    startGitea,
    { title: 'Typo in chapter 2', body: 'See the notes.' },
    async (fresh, { title, body }) => {
      const issue = { title, body, labels: [{ name: fresh.label }], assets: [{ name: 'notes.txt' }] };
      expect(await fresh.issues()).toMatchObject([issue]);
    },
  );
});

test('DokuWiki', async () => {
  const wiki = await startDokuWiki();
  const user = await visit(wiki, wiki.user.password);
  await user.click('Log In');
  await user.submit({ Username: wiki.user.username, Password: SECRET }, 'button: Log In');
  await user.click('Media Manager');
  await user.do('click', { target: 'Upload', role: 'link' });
  await user.do('upload_file', {
    ref: user.ref(/Select files/),
    paths: [await user.file('plan.pdf', '%PDF plan')],
  });
  await user.click('button: Upload');
  expect(await wiki.media()).toEqual({ 'plan.pdf': Buffer.from('%PDF plan') });

  await user.click('plan.pdf');
  const { downloads } = await user.do('download', { ref: user.ref('plan.pdf') });
  expect(await readFile(downloads[0].path, 'utf8')).toBe('%PDF plan');
  await user.do('batch', {
    steps: [{ action: 'handle_dialog' }, { action: 'click', ref: user.ref('button: Delete') }],
  });
  expect(await wiki.media()).toEqual({});

  const upload = { file: 'plan.pdf' };
  await replay(user, wiki, startDokuWiki, upload, async (fresh, { file }, results) => {
    const [{ path }] = results.flatMap((result) => result.downloads ?? []);
    expect([path.endsWith(file), await readFile(path, 'utf8'), await fresh.media()]).toEqual([
      true,
      '%PDF plan',
      {},
    ]);
  });
});

test('TiddlyWiki', async () => {
  const wiki = await startTiddlyWiki();
  const user = await visit(wiki);
  await user.click('new tiddler');
  await user.do('batch', {
    steps: [
      { action: 'fill', ref: user.ref(/textbox: .* = "New Tiddler"/), text: 'Groceries' },
      { action: 'fill', ref: user.ref('Type the text for this tiddler'), text: 'Rice\nTea' },
      { action: 'type', ref: user.ref('tag name'), text: 'errands', submit: true },
      { action: 'click', ref: user.ref('Confirm changes to this tiddler') },
    ],
  });
  await expect
    .poll(wiki.tiddlers, { timeout: 10_000 })
    .toMatchObject([{ title: 'Groceries', text: 'Rice\nTea', tags: 'errands' }]);

  await replay(
    user,
    wiki,
    startTiddlyWiki,
    { title: 'Groceries', tags: 'errands' },
    async (fresh, values) => {
      expect(await fresh.tiddlers()).toMatchObject([values]);
    },
  );
});

test('Node-RED', async () => {
  const red = await startNodeRed();
  const user = await visit(red);
  if (!user.transcript.includes('draggable: inject')) await user.do('wait_for', { text: 'inject' });
  const canvas = user.ref(/graphic:/);
  await user.do('drag', { source_ref: user.ref('draggable: inject'), target_ref: canvas, x: 150, y: 100 });
  const output = user.ref(/\S*port-output/);
  await user.do('drag', { source_ref: user.ref('draggable: function'), target_ref: canvas, x: 400, y: 100 });
  const wired = await user.do('drag', { source_ref: output, target_ref: user.ref(/\S*port-input/) });
  expect(wired.content).toMatch(/^\+ .*flow-link/m);

  const code = 'if (msg.payload) {\n    msg.topic = "seen";\n}\nreturn msg;';
  const tray = await user.do('click', { ref: user.ref('draggable: function 1'), double_click: true });
  if (!tray.content.includes('code editor')) await user.do('wait_for', { text: 'code editor' });
  await user.submit({ 'code editor': code }, 'button: Done');
  expect((await user.click('Deploy')).content).toContain('Successfully deployed');
  const [, inject, fn] = await red.flows();
  expect([inject, fn]).toMatchObject([
    { type: 'inject', wires: [[fn?.id]] },
    { type: 'function', func: code },
  ]);

  await replay(user, red, startNodeRed, { topic: 'seen' }, async (fresh, { topic }) => {
    const [, first, second] = await fresh.flows();
    expect([first, second]).toMatchObject([{ wires: [[second?.id]] }, { func: code.replace('seen', topic) }]);
  });
});
