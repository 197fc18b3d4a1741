import { homedir } from 'node:os';
import { resolve } from 'node:path';
import { hostMatcher } from '@tabwarden/policy';
import { isObject } from '../shared/objects.ts';
import { didYouMean } from '../shared/spelling.ts';

/** A kind of value that a setting holds. */
export interface Kind<T> {
  /** What stands for the value in help. A switch has none. */
  placeholder?: string;
  /** Its flag may be repeated. */
  list?: true;
  /**
   * Takes the value as JSON or as the text of a flag; relative paths start at `folder`.
   * What it throws continues a sentence that begins with the setting's name.
   */
  parse(value: unknown, folder: string): T;
}

export interface Secret {
  /** The environment variable that holds the value. */
  env: string;
  hosts: string[];
}

function mustBe(expected: string, value: unknown): Error {
  return new Error(`must be ${expected}, not ${JSON.stringify(value)?.slice(0, 80)}.`);
}

export const toggle: Kind<boolean> = {
  parse(value) {
    const word = String(value).trim();
    if (/^(true|1|yes|on)$/i.test(word)) return true;
    if (/^(false|0|no|off)$/i.test(word)) return false;
    throw mustBe('true or false', value);
  },
};

function toNumber(value: unknown): number {
  if (typeof value === 'number') return value;
  return typeof value === 'string' && /^\s*\d+(\.\d+)?\s*$/.test(value) ? Number(value) : Number.NaN;
}

export function count(least: number, most: number): Kind<number> {
  return {
    placeholder: 'number',
    parse(value) {
      const number = toNumber(value);
      if (Number.isInteger(number) && number >= least && number <= most) return number;
      throw mustBe(`a whole number from ${least} to ${most}`, value);
    },
  };
}

export function seconds(most: number): Kind<number> {
  return {
    placeholder: 'seconds',
    parse(value) {
      const number = toNumber(value);
      if (number > 0 && number <= most) return number;
      throw mustBe(`a number of seconds above 0 and at most ${most}`, value);
    },
  };
}

export function text(placeholder: string): Kind<string> {
  return {
    placeholder,
    parse(value) {
      if (typeof value !== 'string' || value.trim() === '') throw mustBe(`a ${placeholder}`, value);
      return value.trim();
    },
  };
}

export function matching(placeholder: string, pattern: RegExp, expected: string): Kind<string> {
  return {
    placeholder,
    parse(value, folder) {
      const word = text(placeholder).parse(value, folder);
      if (!pattern.test(word)) throw mustBe(expected, value);
      return word;
    },
  };
}

export function oneOf(placeholder: string, known: readonly string[]): Kind<string> {
  return {
    placeholder,
    parse(value, folder) {
      const word = text(placeholder).parse(value, folder);
      if (known.includes(word)) return word;
      const help = didYouMean(word, known) || ` Choose from ${known.join(', ')}.`;
      throw new Error(`names an unknown ${placeholder}, "${word}".${help}`);
    },
  };
}

export const host: Kind<string> = {
  placeholder: 'host',
  parse(value, folder) {
    const pattern = text('host').parse(value, folder);
    try {
      hostMatcher([pattern]);
    } catch (error) {
      throw new Error(`is wrong. ${(error as Error).message}`);
    }
    return pattern;
  },
};

export function url(...schemes: string[]): Kind<string> {
  return {
    placeholder: 'url',
    parse(value) {
      const address = typeof value === 'string' ? value.trim() : '';
      if (schemes.includes(URL.parse(address)?.protocol.slice(0, -1) ?? '')) return address;
      // The value is left out of the message because it may hold a password.
      throw new Error(`must be a URL that starts with ${schemes.map((name) => `${name}://`).join(' or ')}.`);
    },
  };
}

export function path(placeholder: string): Kind<string> {
  return {
    placeholder,
    parse(value, folder) {
      // An MCP client starts the server without a shell, so nothing else expands the tilde.
      const expanded = text(placeholder)
        .parse(value, folder)
        .replace(/^~(?=$|[/\\])/, homedir);
      return resolve(folder, expanded);
    },
  };
}

/** A bare name stays as it is; anything that looks like a path becomes absolute. */
export function nameOrPath(placeholder: string): Kind<string> {
  return {
    placeholder,
    parse(value, folder) {
      const name = text(placeholder).parse(value, folder);
      return /^[.~]|[/\\]/.test(name) ? path(placeholder).parse(name, folder) : name;
    },
  };
}

/** An array of items, or one string of them with commas between. */
export function list(item: Kind<string>, { mayBeEmpty = true } = {}): Kind<string[]> {
  return {
    placeholder: item.placeholder,
    list: true,
    parse(value, folder) {
      const items = typeof value === 'string' ? value.split(',').filter((part) => part.trim()) : value;
      if (!Array.isArray(items)) throw mustBe('a list', value);
      if (items.length === 0 && !mayBeEmpty) throw new Error(`is empty. Name a ${item.placeholder}.`);
      return [...new Set(items.map((entry) => item.parse(entry, folder)))];
    },
  };
}

export function secrets(): Kind<Record<string, Secret>> {
  const shape = '{"env": "VARIABLE", "hosts": ["example.com"]}';
  const hosts = list(host, { mayBeEmpty: false });

  // No message quotes `env`: people put the password itself there by mistake.
  function parseSecret(name: string, secret: unknown, folder: string): Secret {
    if (!/^[\w.-]+$/.test(name)) throw new Error(`has "${name}", but a name is letters, digits, _, . and -.`);
    if (!isObject(secret)) throw new Error(`needs ${shape} for ${name}; the value goes in that variable.`);
    const stray = Object.keys(secret).find((key) => key !== 'env' && key !== 'hosts');
    if (stray !== undefined) {
      const help = didYouMean(stray, ['env', 'hosts']) || ` Write ${shape}.`;
      throw new Error(`has an unknown key "${stray}" in ${name}.${help}`);
    }
    const env = typeof secret.env === 'string' ? secret.env.trim() : '';
    if (!/^[a-z_]\w*$/i.test(env)) {
      throw new Error(`needs "env" in ${name} to be the name of an environment variable.`);
    }
    try {
      return { env, hosts: hosts.parse(secret.hosts ?? [], folder) };
    } catch (error) {
      throw new Error(`has ${name}, whose "hosts" ${(error as Error).message}`);
    }
  }

  return {
    parse(value, folder) {
      if (!isObject(value)) throw new Error(`must be an object such as {"NAME": ${shape}}.`);
      return Object.fromEntries(
        Object.entries(value).map(([name, secret]) => [name, parseSecret(name, secret, folder)]),
      );
    },
  };
}
