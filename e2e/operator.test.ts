import { randomUUID } from 'node:crypto';
import { readFileSync } from 'node:fs';
import { join } from 'node:path';
import { expect, onTestFailed, onTestFinished, test } from 'vitest';
import { auditLines } from '../testing/audit.ts';
import { operatorBrowser } from '../testing/console.ts';
import { run } from '../testing/install.ts';
import { startGitea } from './apps/gitea.ts';
import { enrolSecondFactor } from './apps/second-factor.ts';
import { Visitor } from './visitor.ts';

test('Gitea under rules, with an operator at the console', async () => {
  const gitea = await startGitea();
  onTestFinished(() => gitea.stop());
  const erin = { username: 'erin', password: randomUUID() };
  await gitea.api('/admin/users', { ...erin, email: 'erin@example.com', must_change_password: false });
  await gitea.api('/admin/users/erin/repos', { name: 'notes', private: true });
  await gitea.api('/repos/erin/notes/issues', { title: 'Typo' });
  const phone = await enrolSecondFactor(gitea.origin, erin);

  const issue = `${gitea.origin}/erin/notes/issues/1`;
  const agent = await Visitor.arrive(gitea.origin, erin.password, {
    settings: {
      rules: [
        `deny write ${gitea.origin}/*/delete`,
        `allow POST ${gitea.origin}/user/*`,
        `allow POST ${gitea.origin}/-/fetch-redirect`,
        `allow POST ${issue}/title`,
        `ask POST ${issue}/comments`,
      ],
      writes: 'deny',
      auditLog: './audit.jsonl',
      consolePort: 0,
    },
  });
  onTestFinished(() => agent.leave());
  onTestFailed(() => console.log(agent.transcript));
  const log = join(agent.folder, 'audit.jsonl');
  const cli = async (...args: string[]) =>
    (await run(process.execPath, ['apps/cli/dist/main.js', ...args])).stdout;
  const browser = await operatorBrowser();
  onTestFinished(() => browser.close());
  const operator = await browser.newPage();
  const { consoles } = JSON.parse(await cli('consoles', '--json'));
  await operator.goto(consoles.find(({ pid }) => pid === agent.pid).link);
  const press = (name: string) =>
    operator.getByRole('button', { name, exact: true, disabled: false }).first().click();
  const tryClick = (name: string | RegExp) => agent.attempt('click', { ref: agent.ref(name) });

  await agent.do('navigate', { url: `${gitea.origin}/user/login` });
  await agent.submit(
    { 'Username or Email Address': 'erin', Password: '{{secret:PASSWORD}}' },
    'button: Sign In',
  );
  await agent.click('textbox: Passcode');
  const help = await agent.attempt('ask_operator', { text: 'Please enter the passcode from your phone.' });
  await press('Take over');
  await operator.getByRole('application').focus();
  const code = phone();
  await operator.keyboard.type(code);
  await operator.keyboard.press('Enter');
  await operator.getByRole('heading', { name: /Dashboard/ }).waitFor();
  await press('Hand back');
  expect((await agent.do('wait_for', { approval: help.approval })).title).toContain('erin - Dashboard');

  await agent.do('navigate', { url: issue });
  await agent.click('button: Edit');
  await agent.do('fill', { ref: agent.ref(/textbox.*= "Typo"/), text: 'Typo in chapter 2' });
  await agent.click('button: Save');

  await agent.do('fill', { ref: agent.ref('textbox: Leave a comment'), text: 'Mended in print.' });
  const comment = await tryClick('button: Comment');
  await operator.getByRole('cell', { name: 'Mended in print.' }).first().waitFor();
  expect(await gitea.api('/repos/erin/notes/issues/1/comments')).toEqual([]);
  await press('Approve');
  await agent.do('wait_for', { approval: comment.approval });

  await agent.do('navigate', { url: issue });
  const closing = await tryClick('button: Close Issue');
  await operator.getByRole('cell', { name: 'close', exact: true }).waitFor();
  await press('Refuse');
  expect((await agent.attempt('wait_for', { approval: closing.approval })).error).toBe('approval_denied');

  await agent.do('navigate', { url: issue });
  await agent.click('button: Delete');
  expect((await tryClick('button: Yes')).error).toBe('rule_denied');

  expect(await gitea.api('/repos/erin/notes/issues/1')).toMatchObject({
    title: 'Typo in chapter 2',
    state: 'open',
  });
  expect(await gitea.api('/repos/erin/notes/issues/1/comments')).toMatchObject([
    { body: 'Mended in print.', user: { login: 'erin' } },
  ]);
  expect(
    auditLines(log, 'request').filter(({ write, url }) => write && !url.endsWith('/fetch-redirect')),
  ).toMatchObject([
    { url: `${gitea.origin}/user/login`, decision: 'allow' },
    { url: `${gitea.origin}/user/two_factor`, decision: 'allow', call: null },
    { url: `${issue}/title`, decision: 'allow', target: { name: 'Save' } },
    { id: comment.approval, decision: 'ask', target: { name: 'Comment' } },
    { id: closing.approval, decision: 'ask', target: { name: 'Close Issue' } },
    { url: `${issue}/delete`, decision: 'deny' },
  ]);
  expect(auditLines(log, 'approval').map(({ decision }) => decision)).toEqual([
    'approved',
    'approved',
    'refused',
  ]);
  for (const secret of [code, erin.password])
    expect(agent.transcript + readFileSync(log, 'utf8')).not.toContain(secret);
  console.log(await cli('audit', log, '--writes'));
});
