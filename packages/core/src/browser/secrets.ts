import { createRedactor, hostMatcher, type Redactor } from '@tabwarden/policy';
import type { Settings } from '../config/settings.ts';
import { TabwardenError } from '../result.ts';
import { didYouMean } from '../spelling.ts';

const PLACEHOLDER = /\{\{\s*secret\s*:\s*([^{}\s]+)\s*\}\}/gi;
/** Redacting anything shorter would blot out ordinary words. The field itself still never shows it. */
const SHORTEST_PASSWORD = 4;

/** What one session must never show: the operator's secrets, and passwords that were typed. */
export class Secrets {
  readonly redactor: Redactor = createRedactor();
  private readonly known = new Map<string, { value: string; hosts: string[] }>();

  constructor(settings: Settings) {
    for (const [name, { env, hosts }] of Object.entries(settings.secrets)) {
      const value = process.env[env] ?? '';
      this.known.set(name, { value, hosts });
      this.redactor.add(value, name);
    }
  }

  /** Fills in `{{secret:NAME}}` for a field in a frame of `origin`. */
  expand(text: string, origin: string): string {
    return text.replace(PLACEHOLDER, (_, name: string) => {
      const secret = this.known.get(name);
      if (!secret) {
        const hint =
          didYouMean(name, this.known.keys()) || ' The operator sets secrets in the settings file.';
        throw new TabwardenError('secret_not_allowed', `There is no secret named ${name}.${hint}`);
      }
      if (hostMatcher(secret.hosts)(origin)) return secret.value;
      throw new TabwardenError(
        'secret_not_allowed',
        `The secret ${name} is for ${secret.hosts.join(', ')}, and this field belongs to ${origin}. Nothing was typed.`,
      );
    });
  }

  notePassword(text: string): void {
    if (text.length >= SHORTEST_PASSWORD) this.redactor.add(text, 'password');
  }
}
