import { cp, mkdtemp, readFile, rm, symlink, writeFile } from 'node:fs/promises';
import { tmpdir } from 'node:os';
import { join, relative } from 'node:path';
import { expect, it, onTestFinished } from 'vitest';
import { run } from '#testing/install.ts';
import { PACKAGES, ROOT, readManifest } from '#testing/workspace.ts';

it('a changeset for one package gives them all the same new version', { tags: ['git'] }, async () => {
  const cwd = await mkdtemp(join(tmpdir(), 'tabwarden-release-'));
  onTestFinished(() => rm(cwd, { recursive: true }));
  const folders = PACKAGES.map(({ folder }) => relative(ROOT, folder));
  const manifests = ['.', ...folders].map((folder) => join(folder, 'package.json'));
  for (const path of ['.changeset', 'pnpm-workspace.yaml', ...manifests]) {
    await cp(join(ROOT, path), join(cwd, path), { recursive: true });
  }
  await symlink(join(ROOT, 'node_modules'), join(cwd, 'node_modules'), 'junction');
  await writeFile(join(cwd, '.changeset/test.md'), '---\n"@tabwarden/policy": major\n---\n');
  await run('git', ['init'], { cwd });
  await run(process.execPath, ['node_modules/@changesets/cli/bin.js', 'version'], { cwd });

  const versions = new Set(folders.map((folder) => readManifest(join(cwd, folder)).version));
  expect([...versions]).toEqual([`${Number.parseInt(readManifest(ROOT).version, 10) + 1}.0.0`]);
});

it('the changelog starts with the version that every package has', async () => {
  const latest = /^## (.*)/m.exec(await readFile(join(ROOT, 'CHANGELOG.md'), 'utf8'))?.[1];
  expect(new Set([readManifest(ROOT), ...PACKAGES].map(({ version }) => version))).toEqual(new Set([latest]));
});
