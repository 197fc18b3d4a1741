import { type Group, groups } from '@tabwarden/core/internal';
import { expect, test } from 'vitest';
import { defaultOf, usageOf } from './help.ts';
import { OTHER_VARIABLES, PREFIX } from './names.ts';

const INTRODUCTION = `<!-- Generated from packages/core/src/config. Update it with: npx vitest run reference -u -->

# Settings

\`tabwarden\` and \`tabwarden-mcp\` take each setting from the first of these that has it:

| Source | Example |
|---|---|
| A flag | \`--allow-host docs.example.com --read-only\` |
| The environment: \`TABWARDEN_\` and the flag in capitals | \`TABWARDEN_ALLOW_HOST=docs.example.com TABWARDEN_READ_ONLY=true\` |
| The JSON file of \`--config\`, by key | \`{"allowHosts": ["docs.example.com"], "readOnly": true}\` |

In process, the options are the same keys, and neither \`TABWARDEN_\` settings nor a file are read.

- A bad value or an unknown flag, variable or key stops the start with exit status 2. The message names it and offers the nearest spelling.
- A list (\`...\` below) takes a repeated flag, commas, or a JSON array. Rules are parted by lines, not commas. A stronger source replaces the whole list. Its variable may also be spelt like its key: \`TABWARDEN_ALLOW_HOSTS\`.
- A switch is turned off by \`--no-read-only\` or \`--read-only=false\`. Variables take \`true\`, \`1\`, \`yes\`, \`on\` and their opposites.
- A key that an object in the file has twice is refused, at any depth.
- An empty variable and a \`null\` in the file count as unset. An empty allowlist is refused.
- A relative path in the file starts at the file's folder; elsewhere, at the working folder. \`~\` is the home folder.
- \`profile\`, \`isolated\` and \`storageState\` are one choice, made by the strongest source that sets any of them.
- These contradict each other and stop the start: \`profile\` with \`isolated\` or \`storageState\`; \`readOnly\` with \`allowWrites\`, \`allowEvaluate\` or an \`ask\`; \`allowEvaluate\` with a denied \`evaluate\`; \`executablePath\` with \`browserEndpoint\`; \`reuseContext\` with \`port\`. \`model\` and \`modelUrl\` need each other.`;

const SERVER_NOTE =
  'Only `tabwarden-mcp` has these flags. `tabwarden` accepts them in a shared file or environment and does not use them.';

function code(words: (string | undefined)[]): string {
  return words.flatMap((word) => (word ? [`\`${word}\``] : [])).join(', ');
}

function section({ title, settings, serverOnly }: Group): string {
  const rows = Object.entries(settings).map(([key, setting]) => {
    const cells = [
      code(usageOf(key, setting)) || 'file only',
      code([key, setting.alias, setting.opposite]),
      setting.summary,
      defaultOf(setting) ?? (setting.kind.type === 'boolean' ? 'off' : 'none'),
    ];
    return `| ${cells.join(' | ')} |`;
  });
  const note = serverOnly ? [SERVER_NOTE, ''] : [];
  return [
    `## ${title}`,
    '',
    ...note,
    '| Flag | Key | Meaning | Default |',
    '|---|---|---|---|',
    ...rows,
  ].join('\n');
}

test('docs/settings.md is current', async () => {
  const variables = Object.entries(OTHER_VARIABLES).map(
    ([word, meaning]) => `| \`${PREFIX}${word}\` | ${meaning} |`,
  );
  const others = ['## Other variables', '', '| Variable | Meaning |', '|---|---|', ...variables].join('\n');
  const page = `${[INTRODUCTION, ...groups.map(section), others].join('\n\n')}\n`;
  await expect(page).toMatchFileSnapshot('../../../docs/settings.md');
});
