import { unescape as unescapeUrl } from 'node:querystring';
import { type Link, ROUTE } from '../../shared/page-content.ts';
import type { Passage } from './sentences.ts';

type Target = Omit<Link, 'block'>;

const anyOf = (words: string): string => `(?:${words.trim().split(/\s+/).join('|').replaceAll('~', '\\s?')})`;

/** Following one of these can change something, although it is only a GET. */
const ACTS =
  /(?:^|[/?&=_-])(?:(?:log|sign)[_-]?(?:out|off)|unsubscribe|add[_-]?to[_-]?(?:cart|basket|wishlist)|abmelden|deconnexion|cerrar[_-]sesion)(?:$|[/?&=]|\.(?:php|aspx?|jsp|do|html?))|[?&](?:action|do|op|cmd)=(?:delete|remove|edit|cancel)|\/(?:delete|remove|destroy|cancel)\/?(?:$|\?|\d)|[?&]\w*(?:csrf|nonce|sectok|token)\w*=/i;
const ACT_NAMES = new RegExp(
  `^\\W*${anyOf(`(?:log|sign)~(?:out|off) unsubscribe abmelden ausloggen se~déconnecter déconnexion cerrar~sesión sair
  esci uitloggen afmelden wyloguj(?:~się)? выйти выход ログアウト 退出(?:登录)? 登出 로그아웃`)}\\W*$`,
  'i',
);
const VERB =
  anyOf(`accept ack acknowledge activate add approve buy cancel clear confirm deactivate decline del delete
  destroy disable dismiss downvote duplicate empty enable erase flush follow hide kill like mark mute purge reboot reject
  remove resend reset restart restore revert revoke rm rsvp shutdown subscribe toggle trash upvote wipe
  un(?:archive|block|follow|like|lock|pin|publish|star|watch)`);
/** These name a page as often as an act, so they count only beside a record's number or in a query. */
const MAYBE_VERB =
  anyOf(`apply archive ban block checkout claim close enrol+ flag join lock order pay pin publish run
  send set star stop submit switch update vote watch`);
const SCRIPT = '\\.(?:php|aspx?|jsp|do|cgi)';
const VERB_IN_URL = new RegExp(
  [
    `/${VERB}(?:[_-]\\w+)*(?:/?$|/\\d|/?\\?|${SCRIPT})`,
    `/${MAYBE_VERB}(?:/\\d+$|/?\\?|${SCRIPT})|/\\d+/${MAYBE_VERB}/?$`,
    `[?&=](?:${VERB}|${MAYBE_VERB})(?![a-z])`,
  ].join('|'),
  'i',
);
const COMMAND_PARAMETER = /[?&](?:action|act|do|op|cmd|command|task|key|sig|signature|sesskey)=/i;
/** An address with a query or a number is about one record, so a verb beside it is no article's title. */
const OF_A_RECORD = /\?|\/\d+(?:\/|$)/;
const CAMEL_CASE_VERB = new RegExp(`/${VERB}[A-Z]`);
/** A short order, as on a button. */
const COMMAND = new RegExp(
  `^\\W*${anyOf(`${VERB} löschen entfernen stornieren bestätigen supprimer annuler confirmer ajouter eliminar borrar
  cancelar confirmar añadir excluir remover elimina annulla verwijderen удалить отменить`)}(?:\\s\\S+){0,3}$|(?:löschen|entfernen|stornieren|bestätigen|verwijderen|削除|删除|取消)$`,
  'i',
);
const STATIC_FILE = /^[^?]*\.(?:html?|md|txt|xml|pdf)$/i;
const NOT_TEXT =
  /\.(?:zip|gz|tgz|bz2|xz|7z|exe|msi|dmg|deb|rpm|iso|png|jpe?g|gif|svg|webp|ico|mp[34]|webm|mov|epub|docx?|xlsx?|pptx?|od[tsp]|ics|css|js)$/i;
const INDEX_NAMES = new RegExp(
  `^${anyOf(`(?:(?:general|full|complete|alphabetical|keyword|site|website|topic|subject|page|a-z|table~of)~)*(?:index|contents|site~map|a-z)(?:~on~one~page|~of~\\w+)?
  all~(?:pages|topics|articles|products) sommaire table~des~matières plan~du~site inhalt(?:sverzeichnis|sübersicht)?
  stichwortverzeichnis seitenübersicht [ií]ndice(?:~\\S+)? mapa~(?:del~sitio|do~site|web) mappa~del~sito sommario sumário
  inhoud(?:sopgave)? spis~treści 目次 索引 目录 网站地图 サイトマップ содержание оглавление карта~сайта 목차`)}$`,
  'i',
);
const OVERVIEW_NAMES = new RegExp(
  `^${anyOf(`home up docs documentation reference manual guides? help(?:~cent\\w+)? support faqs? about(?:~us)?
  frequently~asked~questions accueil aide startseite hilfe häufige~fragen inicio ayuda preguntas~frecuentes ajuda aiuto
  首页 ホーム`)}$`,
  'i',
);

/** Without its fragment, unless a script takes that for the page's address. */
export function pageOf(url: string): string {
  const hash = url.indexOf('#');
  return hash < 0 || ROUTE.test(url) ? url : url.slice(0, hash);
}

function holdsOrder({ url, text }: Target): boolean {
  const path = pathOf(url);
  // A manual has a page for the command DELETE.
  if (STATIC_FILE.test(path) && !OF_A_RECORD.test(path)) return false;
  return VERB_IN_URL.test(path) || CAMEL_CASE_VERB.test(path) || COMMAND.test(text);
}

const pathOf = (url: string): string => pageOf(url).replace(/^\w+:\/\/[^/]*/, '');

export function isSafeToRead(link: Target): boolean {
  const path = pathOf(link.url);
  if (link.acts || ACT_NAMES.test(link.text) || ACTS.test(pageOf(link.url))) return false;
  return !NOT_TEXT.test(path.split('?')[0] ?? '') && !(OF_A_RECORD.test(path) && holdsOrder(link));
}

/** Stricter than `isSafeToRead`: for fetching ahead, and for a link that no word of the goal leads to. */
export function mayOpenBlindly(link: Target): boolean {
  const unendorsed = /\bnofollow\b/i.test(link.rel ?? '');
  return isSafeToRead(link) && !unendorsed && !COMMAND_PARAMETER.test(link.url) && !holdsOrder(link);
}

/** An `index` lists the whole site; an `overview` leads to its main parts. */
export function hubKind({ text, rel }: Target): 'index' | 'overview' | undefined {
  if (rel === 'index' || rel === 'contents' || INDEX_NAMES.test(text)) return 'index';
  return rel === 'up' || rel === 'home' || OVERVIEW_NAMES.test(text) ? 'overview' : undefined;
}

/** Whether the passage stands under a heading that links to another page, which then says more. */
export function isTeaser({ content: { url, blocks, links }, block }: Passage): boolean {
  const heading = blocks.findIndex(({ kind, label }) => kind === 'heading' && label === blocks[block]?.label);
  const { text = '', linked = 0 } = blocks[heading] ?? {};
  return (
    linked > 0.8 * text.length &&
    links.some((link) => link.block === heading && pageOf(link.url) !== pageOf(url))
  );
}

/** The last two steps of the path, the query and the fragment, as words. */
export function wordsOfUrl(url: string): string {
  const tail = url.replace(/\/$/, '').split('/').slice(3).slice(-2).join(' ');
  return unescapeUrl(tail).replace(/\.html?\b/, '');
}
