import { expect, test } from 'vitest';
import { type Setting, table } from './table.ts';

function property([key, { kind, summary, default: fallback }]: [string, Setting]): string {
  return `  /** ${summary}. */\n  ${key}${fallback === undefined ? '?' : ''}: ${kind.type ?? 'string'};\n`;
}

function otherSpellings([key, { alias, opposite }]: [string, Setting]): string {
  const same = alias ? `  /** The same as \`${key}\`. */\n  ${alias}?: Given<Settings['${key}']>;\n` : '';
  return same + (opposite ? `  /** The reverse of \`${key}\`. */\n  ${opposite}?: boolean;\n` : '');
}

/**
 * The text of types.ts. Types that were inferred from the table would publish the table and zod's types.
 * They are aliases, because an interface cannot be passed as a `Record<string, unknown>`.
 */
function typesSource(): string {
  const settings = Object.entries<Setting>(table);
  return `// Generated from table.ts. Update it with: npx vitest run reference -u

/** Checked settings with their defaults. Paths are absolute and timeouts are in seconds. */
export type Settings = {
${settings.map(property).join('')}  /** Whether \`allowHosts\` was given. Without it, a caller is bound to the site where it is signed in. */
  hasAllowlist: boolean;
};

type Given<Value> = Value extends string[] ? readonly string[] : Value;

/** Settings as a program gives them; see docs/settings.md. */
export type Options = { [Key in Exclude<keyof Settings, 'hasAllowlist'>]?: Given<Settings[Key]> } & {
${settings.map(otherSpellings).join('')}};
`;
}

test('types.ts is current', async () => {
  await expect(typesSource()).toMatchFileSnapshot('./types.ts');
});
