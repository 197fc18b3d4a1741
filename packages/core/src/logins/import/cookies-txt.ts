import type { ForeignCookie } from './cookie.ts';

/**
 * Domain, subdomains, path, secure, expiry, name and value. The format has tabs between them, which an editor or a
 * chat may have turned into spaces; a line that still has its tabs may have empty fields.
 */
const WITH_TABS =
  /^(\S+) *\t *(TRUE|FALSE) *\t([^\t]*)\t *(TRUE|FALSE) *\t *(-?\d+(?:\.\d+)?)? *\t([^\t]*)(?:\t([^\t]*))?\t*$/i;
const WITH_SPACES =
  /^(\S+)\s+(TRUE|FALSE)\s+(\/\S*)\s+(TRUE|FALSE)\s+(-?\d+(?:\.\d+)?)\s+(\S+)(?:\s+(.*))?$/i;
const HTTP_ONLY = /^#HttpOnly_/i;

/** Reads Netscape's cookies.txt, as curl, wget, yt-dlp and browser extensions write it. Errors quote no line. */
export function parseCookiesTxt(text: string): ForeignCookie[] {
  return text.split(/\r\n?|\n/).flatMap((written, index) => {
    const httpOnly = HTTP_ONLY.test(written.trim());
    const line = written.trim().replace(HTTP_ONLY, '');
    if (line === '' || line.startsWith('#')) return [];
    const fields = WITH_TABS.exec(line) ?? (line.split('\t').length === 7 ? null : WITH_SPACES.exec(line));
    if (!fields) throw new Error(`line ${index + 1} does not have the seven fields of a cookies.txt`);
    const [, domain = '', subdomains = '', path = '', secure = '', expires, name = '', value = ''] = fields;
    return {
      ...{ domain, path: path.trim(), name: name.trim(), value: value.trim(), httpOnly },
      subdomains: subdomains.toUpperCase() === 'TRUE',
      secure: secure.toUpperCase() === 'TRUE',
      expires: Number(expires) || 0,
    };
  });
}
