/** `example.com:8443` has a port, not a scheme. */
const SCHEME = /^[a-z][a-z\d+.-]*:(?!\d+(?:[/?#]|$))/i;

/** What people and models put around a URL. No URL starts with any of these, except an IPv6 address with `[`. */
const WRAPPINGS = [
  /^!?\[(?:[^[\]]|\[[^\]]*\])*\]\(\s*(\S+?)(?:\s+["'][^"']*["'])?\s*\)[.,;]?$/,
  /^(?:\\?["“”„«»]){1,3}(.*?)(?:(?:\\?["“”«»]){1,3}[.,;]?)?$/,
  /^['‘’](.*?)(?:['‘’][.,;]?)?$/,
  /^`{1,3}(.*?)(?:`{1,3}[.,;]?)?$/,
  /^<(.+)>[.,;]?$/,
  /^\((.+)\)[.,;]?$/,
  /^\[(?![\da-f:.]*:[\da-f:.]*\])(.+)\][.,;]?$/i,
  /^\*{1,2}([^*].*?)\*{1,2}[.,;]?$/,
];
const MAX_WRAPPINGS = 4;

function unwrapped(written: string): string {
  let text = written.trim();
  for (let depth = 0; depth < MAX_WRAPPINGS; depth++) {
    const inner = WRAPPINGS.map((wrapping) => wrapping.exec(text)?.[1]?.trim()).find(Boolean);
    if (!inner) break;
    text = inner;
  }
  return text;
}

/** A URL as it is opened: without quotes, brackets or Markdown around it, and with `https://` if it has no scheme. */
export function withScheme(written: string): string {
  const url = unwrapped(written);
  return SCHEME.test(url) || /^\/[^/]/.test(url) ? url : `https://${url.replace(/^\/\//, '')}`;
}

/** The schemes that the browser may handle itself. */
export const OWN_SCHEMES: string[] =
  'http https about blob data filesystem chrome chrome-extension chrome-untrusted'.split(' ');
const NEVER_HANDED_ON = ['javascript', 'file', 'chrome-error', 'view-source', 'devtools', 'ws', 'wss'];

/** Whether a browser would hand this address to another program, as it does `mailto:` and `tel:`. */
export function isForProgram(url: string): boolean {
  const scheme = /^([a-z][a-z\d+.-]*):/i.exec(url)?.[1]?.toLowerCase();
  return scheme !== undefined && !OWN_SCHEMES.includes(scheme) && !NEVER_HANDED_ON.includes(scheme);
}
