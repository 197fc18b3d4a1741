export { type Invocation, parseCommandLine } from './command-line.ts';
export type { CommandSyntax, Guide } from './flags.ts';
