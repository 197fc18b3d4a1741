/** Hides the credentials in a request and its answer that the session's redactor has not met. */
import { createRedactor } from '@tabwarden/policy';
import type { Headers } from '../../browser/cdp/request-history.ts';
import { looksRandom } from '../../logins/credentials.ts';
import { CREDENTIAL_NAMES, PASSWORD_NAMES } from '../../shared/lexicon.ts';

const HIDDEN = '[redacted:credentials]';
/** Hiding a shorter value wherever it stands would blot out ordinary words. */
const SHORTEST_ECHOED = 8;
const LONGEST_ECHOED = 4000;
const JWT = /(?<![\w-])eyJ[\w-]{8,}\.[\w-]{8,}\.[\w-]*/g;
/** A name and its value: in JSON, in a query or a form, and in a form with parts. */
const FIELDS = [
  /(?<before>"(?<name>[^"\\\n]{1,80})"\s{0,9}:\s{0,9}")(?<value>[^"\\]*(?:\\.[^"\\]*){0,99})/g,
  /(?<before>(?:^|[?&])(?<name>[\w.%[\]-]{1,80})=)(?<value>[^&\s"']*)/g,
  /(?<before>; name="(?<name>[^"\n]{1,80})"\r?\n\r?\n)(?<value>[^\r\n]*)/g,
];

const isToken = (value: string): boolean => !/\s/.test(value) && (value.length >= 20 || looksRandom(value));

export class Credentials {
  private readonly redactor = createRedactor();

  header([name, value]: [string, string]): string {
    const cookie = (_: string, before: string, secret: string): string => before + this.hide(secret);
    if (name === 'cookie') return value.replace(/((?:^|; )[^=;]*=)([^;]*)/g, cookie);
    if (name === 'set-cookie') return value.replace(/^([^=;\n]*=)([^;\n]*)/gm, cookie);
    if (name.endsWith('authorization')) {
      // That a page sends "Bearer undefined" is worth knowing.
      const [, scheme = '', secret = ''] = /^(\w+ )?(.*)$/s.exec(value) ?? [];
      return scheme + (/^(undefined|null|)$/.test(secret) ? secret : this.hide(secret));
    }
    const isCredential = CREDENTIAL_NAMES.test(name) && !/^access-control-|authenticate$/.test(name);
    return isCredential || PASSWORD_NAMES.test(name) ? this.hide(value) : this.fields(value, false);
  }

  headers(headers: Headers): string[] {
    return Object.entries(headers).flatMap(([name, value]) =>
      this.header([name, value])
        .split('\n')
        .map((one) => `${name}: ${one}`),
    );
  }

  /** In an answer, a field named `password` more often holds what is wrong with one. */
  fields(text: string, isSent: boolean): string {
    const hideValue = (whole: string, before: string, name: string, value: string): string => {
      const isPassword = PASSWORD_NAMES.test(name);
      const isSecret =
        (isPassword && isSent && value !== '') ||
        ((isPassword || CREDENTIAL_NAMES.test(name)) && isToken(value));
      return isSecret ? before + this.hide(value) : whole;
    };
    return FIELDS.reduce((safe, field) => safe.replace(field, hideValue), text).replace(JWT, HIDDEN);
  }

  /** Hides what was found in one place in all the others too. */
  everywhere(text: string): string {
    return this.redactor.redact(text);
  }

  private hide(value: string): string {
    if (value === '' || value.startsWith('[redacted:')) return value;
    if (
      value.length >= SHORTEST_ECHOED &&
      value.length <= LONGEST_ECHOED &&
      (isToken(value) || /\d/.test(value))
    )
      this.redactor.add(value, 'credentials', { rotating: true });
    return HIDDEN;
  }
}
