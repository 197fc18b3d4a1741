export interface Refusal {
  allowed: false;
  code: 'invalid_url' | 'insecure_scheme' | 'host_not_allowed' | 'private_address';
  /** The cause, and the setting that would allow the URL if there is one. */
  reason: string;
  url: string;
}

/** The `url` of an allowed decision is normalised: open that one. */
export type Decision = { allowed: true; code: 'allowed'; reason: string; url: string } | Refusal;

/** A refusal, where it has to be thrown. */
export class RefusalError extends Error {
  readonly code: Refusal['code'];
  readonly url: string;

  constructor({ code, reason, url }: Refusal) {
    super(reason);
    this.name = 'RefusalError';
    this.code = code;
    this.url = url;
  }
}
