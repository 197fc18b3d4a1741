/** A flag that is not a setting. Without a placeholder it is a switch. */
export interface Flag {
  summary: string;
  placeholder?: string;
  /** It may be given several times. Its values are in `lists`. */
  repeats?: boolean;
  /** A switch that also takes `--no-`, or `=false`, and then has the value `false` as text. */
  negatable?: boolean;
}

export interface Command {
  summary: string;
  /** One that ends in `?` may be left out. A last one that ends in `...` takes the remaining words, joined by spaces. */
  positionals: string[];
  /** One of its flags, whose value may also stand before the positionals. */
  leadingFlag?: string;
  flags?: Record<string, Flag>;
  /** Its section in help. Such a command checks its own positionals, and lists its flags only in its own help. */
  group?: string;
}

/** What a binary adds to the settings on its command line. */
export interface Program<Name extends string = string> {
  name: string;
  version: string;
  summary: string;
  /** It takes the server's flags too. */
  server?: boolean;
  flags?: Record<string, Flag>;
  commands?: Record<Name, Command>;
}

export const COMMON_FLAGS: Record<string, Flag> = {
  config: { placeholder: 'file', summary: 'A JSON file of settings' },
  help: { summary: 'Show this help' },
  version: { summary: 'Show the version' },
};
