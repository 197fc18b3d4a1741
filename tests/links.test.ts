import { existsSync, readFileSync } from 'node:fs';
import { dirname, join, relative } from 'node:path';
import { expect, it } from 'vitest';
import { PAGES, ROOT } from '#testing/workspace.ts';

const proseOf = (page: string) => readFileSync(page, 'utf8').replace(/^ *```.*?^ *```/gms, '');

/** The anchors that GitHub gives the headings of a page. */
function anchorsOf(page: string): string[] {
  const headings = proseOf(page).match(/(?<=^#+ ).+/gm) ?? [];
  return headings.map((heading) =>
    heading
      .toLowerCase()
      .replace(/[^\w -]/g, '')
      .replaceAll(' ', '-'),
  );
}

function leadsSomewhere(page: string, link: string): boolean {
  const [path, anchor] = link.split('#');
  const target = path ? join(dirname(page), path) : page;
  return existsSync(target) && (!anchor || anchorsOf(target).includes(anchor));
}

it('each link in the docs leads to a file of the repository, and to a heading in it', () => {
  const links = PAGES.flatMap((page) =>
    (
      proseOf(page)
        .replace(/`.*?`/g, '')
        .match(/(?<=\]\(|src=")(?!https?:)[^)"]+/g) ?? []
    ).map((link) => ({ page, link })),
  );
  expect(links.length).toBeGreaterThan(100);
  const broken = links.filter(({ page, link }) => !leadsSomewhere(page, link));
  expect(broken.map(({ page, link }) => `${relative(ROOT, page)}: ${link}`)).toEqual([]);
});
