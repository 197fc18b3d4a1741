import { deepStrictEqual } from 'node:assert';
import type { Gitea, GiteaIssue } from '../e2e/apps/gitea.ts';
import type { Field } from './claim-form.ts';
import { type Cost, costOf } from './cost.ts';
import type { Running } from './works.ts';

const signedIn = new WeakSet<Running>();

/** Signs a tool's browser in, and creates a first issue, which fills its cache with Gitea's scripts. */
export async function signInOnce(running: Running, gitea: Gitea): Promise<void> {
  if (signedIn.has(running)) return;
  const login: Field[] = [
    { role: 'textbox', label: 'Username or Email Address', value: gitea.admin.username },
    { role: 'textbox', label: 'Password', value: gitea.admin.password },
  ];
  await running.driver.submitForm(`${gitea.origin}/user/login`, login, 'Sign In', 'Milestones');
  signedIn.add(running);
  await issueCost(running, gitea);
}

/** Creates an issue through Gitea's form, and checks it in the reply and in Gitea's own data. */
export async function issueCost({ driver, server }: Running, gitea: Gitea): Promise<Cost> {
  // Gitea lists the newest issue first.
  const number = ((await gitea.issues())[0]?.number ?? 0) + 1;
  const issue = { title: `Typo in chapter ${number}`, body: `The heading on page ${number} is misspelt.` };
  const fields: Field[] = [
    { role: 'textbox', label: 'Title', value: issue.title },
    { role: 'textbox', label: 'Leave a comment', value: issue.body },
  ];
  const url = `${gitea.origin}/${gitea.repository}/issues/new`;
  const cost = await costOf(
    server,
    1,
    () => driver.submitForm(url, fields, 'Create Issue', 'Close Issue'),
    () => `#${number}`,
  );
  const { title, body } = await gitea.api<GiteaIssue>(`/repos/${gitea.repository}/issues/${number}`);
  deepStrictEqual({ title, body }, issue);
  return cost;
}
