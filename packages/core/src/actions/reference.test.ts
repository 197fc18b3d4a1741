import { readFile } from 'node:fs/promises';
import { expect, test } from 'vitest';
import { LIMITS } from './fields.ts';
import { entries } from './table.ts';
import { signatureOf } from './tool.ts';

const PAGE = new URL('../../../../docs/actions.md', import.meta.url);
const GENERATED = /(?<=<!-- Generated.*-->\n)[\s\S]*(?=<!-- End of the generated part -->)/;

test('the tables of docs/actions.md are current', async () => {
  const rows = Object.entries(entries).map(([name, { input, summary, returns, writes }]) => {
    const does = writes ? `${summary}. Not offered under \`--read-only\`` : summary;
    return `| \`${name}\` | ${signatureOf(input)} | ${does} | ${returns} |`;
  });
  const tables = `| Action | Input (\`?\` optional) | Does | Result |
|---|---|---|---|
${rows.join('\n')}

| Input | Limit |
|---|---|
| \`text\`, \`expression\` | ${LIMITS.text} characters |
| \`url\` | ${LIMITS.url} characters |
| \`steps\` | ${LIMITS.steps} |
| \`paths\` | ${LIMITS.files} files |
| \`time\`, \`timeout\` | ${LIMITS.seconds} s. A \`timeout\` of 500 or more is read as milliseconds |
| \`width\`, \`height\` | ${LIMITS.viewport.least} to ${LIMITS.viewport.most} px |
`;
  const page = await readFile(PAGE, 'utf8');
  expect(page).toMatch(GENERATED);
  await expect(page.replace(GENERATED, () => tables)).toMatchFileSnapshot(PAGE.pathname);
});
