export { type Invocation, parseCommandLine } from './command-line.ts';
export type { CommandSyntax } from './flags.ts';
