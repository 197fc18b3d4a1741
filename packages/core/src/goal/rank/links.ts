import { unescape as unescapeUrl } from 'node:querystring';
import type { Link } from '../../shared/page-content.ts';

/** Following one of these can change something, although it is only a GET. */
const ACTS =
  /(?:^|[/?&=_-])(?:(?:log|sign)[_-]?(?:out|off)|unsubscribe|add[_-]to[_-]cart)(?:$|[/?&=]|\.(?:php|aspx?|jsp|do))|[?&](?:action|do|op|cmd)=(?:delete|remove|edit|cancel)|\/(?:delete|remove|destroy|cancel)\/?(?:$|\?|\d)|[?&]\w*(?:csrf|nonce|sectok|token)\w*=/i;
const ACT_NAMES = /^(?:(?:log|sign) ?(?:out|off)|unsubscribe|abmelden|se déconnecter|ログアウト|退出登录)$/i;
const NOT_TEXT =
  /\.(?:zip|gz|tgz|bz2|xz|7z|exe|msi|dmg|deb|rpm|iso|png|jpe?g|gif|svg|webp|mp[34]|mov|epub|docx?|xlsx?|css|js)$/i;
const INDEX_NAMES =
  /^(?:(?:(?:general|full|complete|alphabetical|keyword|site|website|topic|subject|page|a-z|table of) )*(?:index|contents|site ?map|a-z)(?: on one page| of \w+)?|all (?:pages|topics|articles|products)|sommaire|table des matières|plan du site|inhalt(?:sverzeichnis)?|[ií]ndice|mapa del sitio|目次|索引|目录|サイトマップ|содержание|목차)$/i;
const OVERVIEW_NAMES =
  /^(?:home|up|docs|documentation|reference|manual|guides?|help(?: cent\w+)?|support|faq|about(?: us)?|accueil|startseite|inicio|首页|ホーム)$/i;

export function pageOf(url: string): string {
  return url.split('#')[0] ?? url;
}

export function isSafeToRead({ url, text }: Link): boolean {
  const page = pageOf(url);
  return !ACT_NAMES.test(text) && !ACTS.test(page) && !NOT_TEXT.test(page.split('?')[0] ?? '');
}

/** An `index` lists the whole site; an `overview` leads to its main parts. */
export function hubKind({ text, rel }: Link): 'index' | 'overview' | undefined {
  if (rel === 'index' || rel === 'contents' || INDEX_NAMES.test(text)) return 'index';
  return rel === 'up' || rel === 'home' || OVERVIEW_NAMES.test(text) ? 'overview' : undefined;
}

/** The last two steps of the path, the query and the fragment, as words. */
export function wordsOfUrl(url: string): string {
  const tail = url.split('/').slice(3).slice(-2).join(' ');
  return unescapeUrl(tail).replace(/\.html?\b/, '');
}
