/** `example.com:8443` has a port, not a scheme. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;

/** A URL as it is opened: one without a scheme gets `https://`. */
export function withScheme(written: string): string {
  return SCHEME.test(written) || /^\/[^/]/.test(written)
    ? written
    : `https://${written.replace(/^\/\//, '')}`;
}
