import { cp, mkdtemp, rm, symlink } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { run } from '#testing/install.ts';
import { PACKAGES, ROOT, readManifest } from '#testing/workspace.ts';

it('the changesets give every package the same release version', { tags: ['git'] }, async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'tabwarden-release-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const folders = PACKAGES.map(({ folder }) => relative(ROOT, folder));
  const manifests = ['.', ...folders].map((folder) => join(folder, 'package.json'));
  for (const path of ['.changeset', 'pnpm-workspace.yaml', ...manifests]) {
    await cp(join(ROOT, path), join(cwd, path), { recursive: true });
  }
  await symlink(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  // The changelog looks up the commit of each changeset.
  await run('git', ['init'], { cwd });
  await run(process.execPath, ['node_modules/@changesets/cli/bin.js', 'version'], { cwd });

  const versions = new Set(folders.map((folder) => readManifest(join(cwd, folder)).version));
  expect([...versions]).toEqual([expect.not.stringMatching(/^0\.0\./)]);
});
