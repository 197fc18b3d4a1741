/**
 * Every list of words by which a part of a page is labelled, or ranked among others. No word makes input safe: an
 * arrow that is labelled here is pressed only in a list's pager or a calendar's head, while the guard refuses writes.
 */
import { fold } from './fold.ts';

// Which way a control leads

const anyOf = (phrases: string): string => fold(phrases).split(/, ?/).join('|');

const ONWARD =
  anyOf(`next, older, forward, weiter, vor, nächste, nächster, suivant, suivante, siguiente, successivo,
  successiva, avanti, próximo, próxima, seguinte, volgende, nästa, neste, næste, seuraava, następna, następny, další,
  következő, următoarea, sonraki, далее, вперёд, следующая, следующий, наступна, επόμενη, التالي, הבא, अगला, berikutnya,
  selanjutnya, 次へ, 次, 次のページ, 下一页, 下一頁, 下页, 다음`);
const BACK =
  anyOf(`prev, previous, newer, zurück, vorherige, vorheriger, précédent, précédente, anterior, precedente,
  indietro, vorige, föregående, förra, forrige, edellinen, poprzednia, poprzedni, předchozí, előző, anterioara, önceki,
  назад, предыдущая, предыдущий, попередня, προηγούμενη, السابق, הקודם, पिछला, sebelumnya, 前へ, 前, 前のページ, 上一页,
  上一頁, 上页, 이전`);
const UNITS =
  anyOf(`page, results, rows, items, posts, entries, month, year, seite, monat, jahr, mois, página, mes,
  mese, maand, sida, månad, side, måned, sivu, strona, stránka, oldal, sayfa, страница, месяц`);
const MORE =
  anyOf(`more, more results, mehr laden, mehr anzeigen, weitere laden, voir plus, charger plus, afficher plus,
  ver más, cargar más, mostrar más, carica altri, mostra altri, carregar mais, ver mais, meer laden, toon meer, visa fler,
  ladda fler, vis flere, näytä lisää, pokaż więcej, показать ещё, もっと見る, 加载更多, 더 보기`);

const leading = (way: string): string => `(go to |show )?(the )?((${UNITS}) )?(${way})( \\d+)?( (${UNITS}))?`;
const NEXT = new RegExp(
  `^(${leading(ONWARD)}|${MORE}|(load|show|see|view) (\\d+ )?more( (${UNITS}|\\p{L}+s))?)$`,
  'u',
);
const PREVIOUS = new RegExp(`^${leading(BACK)}$`, 'u');

/** The way that a control's name points: 1 onward, -1 back, and 0 if its words are not known. */
export function wayOfWords(name: string): number {
  const words = fold(name.replace(/[^\p{L}\p{M}\p{N}]+/gu, ' '));
  return NEXT.test(words) ? 1 : PREVIOUS.test(words) ? -1 : 0;
}

/** The same for what code calls a control or its icon, such as `pager-next` or `ChevronLeftIcon`. */
export function wayOfCode(names: string): number {
  const words = names.replace(/(?<=[a-z])(?=[A-Z])|[^a-zA-Z]+/g, ' ').toLowerCase();
  const points = (way: string, side: string): boolean =>
    new RegExp(`\\b(${way}|(arrow|chevron|angle|caret|icon|anticon)( double)? ${side})\\b`).test(words);
  return Number(points('next', 'right')) - Number(points('prev|previous', 'left'));
}

/** What an arrow is called that goes further than one step. */
export const LEAPS: RegExp = /double|super|year|first|last|jump|d-arrow/i;
export const ONWARD_GLYPHS: RegExp = /^[›»>→⟩❯▶►▸⇒⇨➔➜➡〉❭⮞˃＞≫]+\uFE0F?$/;
export const BACK_GLYPHS: RegExp = /^[‹«<←⟨❮◀◄◂⇐⇦⬅〈❬⮜˂＜≪]+\uFE0F?$/;

// What is still loading

/** A line of a page that has next to nothing else. */
export const LOADING_PAGE: RegExp = /^(loading|please wait)\b.{0,20}$/im;
export const LOADING_ROW: RegExp = /^loading\b.{0,20}$/i;
export const LOADING_OPTION: RegExp = /^\s*(loading|searching|fetching)\b/i;
/** Selects what stands in for a row that has not come. */
export const SKELETONS = '[aria-busy=true], [class*=skeleton i], [class*=-loading i], [class~=loading]';

// The states that classes and attributes tell

export const OFF_CLASS: RegExp = /(^|[\s_-])disabled($|\s)/;
export const CURRENT_CLASS: RegExp = /(^|[\s_-])(active|current|selected)($|\s)/;
export const SELECTED_ROW_CLASS: RegExp = /(?:^|\s|--|is-)selected(?:\s|$)/;
export const SELECTED_OPTION_CLASS: RegExp = /(^|[\s-])(selected|checked)($|\s)/;
/** A toggle's class or `data-state`, such as `on`, `is-on` or `toggle--off`. */
export const ON_STATE: RegExp = /(^|\s|--|is-|(switch|toggle)-)(on|toggled|liked|starred)($|\s)/;
export const OFF_STATE: RegExp = /(^|\s|--|is-|(switch|toggle)-)(off|unchecked)($|\s)/;
export const SWITCH_CLASS: RegExp = /(^|\s)(toggle(-btn|-button)?|([\w-]+[-_])?switch)($|\s)/;
/** On a switch, these mean "on" too. */
export const SWITCHED_CLASS: RegExp = /(^|[\s_-])(active|checked|enabled|selected)($|\s)/;
/** A class or a value that tells a state, and so is no name. */
export const STATE_WORD: RegExp =
  /(^|[_-])(on|off|true|false|(in)?active|(un)?checked|selected|current|(dis|en)abled|open|closed|liked|starred|toggled)$/;
export const HIGHLIGHTED = '[class*=highlighted]';
/** A state that ends when the pointer or the focus moves on. */
export const PASSING_STATE: RegExp = /hover|focus|ripple|press|touch|mouse|keyboard|click|hidden-input/i;
/** Selects where a page quotes a text without having taken it. */
export const COMPLAINTS = '[role=alert], [class*=error i], [class*=invalid i], [role=option], [role=listbox]';

// What an element is

/** Content that a person can unfold. */
export const PANEL_CLASS: RegExp =
  /collaps|accordion|tab-?(pane|content|body)|tabbed|panel|expand|spoiler|answer|slide/i;
export const CARD_CLASS: RegExp = /card|item/i;
export const NAMED_ITEM = '[class*=item]';
export const PLACEHOLDERS = '[class*=placeholder i]';
export const HEADER_CLASS: RegExp = /head/i;
/** A class that says how a part of a card looks, and so is no name for its column. */
export const STYLING_CLASS: RegExp =
  /^(text|font|bg|[mp][trblxy]?|[wh]|col|row|flex|grid|d|fw|fs|css|sc|jsx|truncate|block|inline)([-_]|$)|\d/;
/** The cross on a chip. */
export const REMOVES: RegExp = /close|clear|delete|remove|cancel|dismiss|[×✕✖]/i;
/** A box for a code, and one for a single character of it. */
export const CODE_WORDS: RegExp = /digit|char|otp|code|\bpin|token|verif/i;
export const DIGIT_WORDS: RegExp = /digit|character|otp|one-time/i;
export const ICON_FONT: RegExp = /icon|awesome|symbol|glyph|dings/i;
/** It captures the icon's name, unless that is one of `ICON_STYLE`. */
export const ICON_CLASS: RegExp =
  /(?:^|[-_])(?:fa|bi|mdi|icon|ico|glyphicon|octicon|codicon|lucide|ti|ri|pi|feather|tc-image)[-_]+([\w-]+)$|^([\w-]+?)[-_]icon$/i;
export const ICON_STYLE: RegExp =
  /^(solid|regular|light|brands|fw|lg|sm|xs|\dx|spin|only|button|btn|svg|left|right|wrapper)$/;
/** Where a page or its library keeps a tooltip's text, and what selects a tooltip that is an element. */
export const TOOLTIP_ATTRIBUTES: string[] = `title data-tooltip-content data-tooltip data-original-title
  data-bs-original-title data-bs-title data-tippy-content data-tip mattooltip uib-tooltip`.split(/\s+/);
export const TOOLTIPS = '[role=tooltip], [class*=tooltip i]';
/** Where markup says what a control does. */
export const ACTION_ATTRIBUTES: string[] = ['data-action', 'data-command', 'data-cmd'];
/** What is raised after a number only to spell it, as in 1st or 2e. */
export const ORDINAL_ENDING: RegExp = /^(st|nd|rd|th|er|re|ère|e|è?me|o|a|º|ª)$/;
/** A description of a picture that says less than its title would. */
export const GENERIC_ALT: RegExp = /^(marker|pin|icon|image|picture|photo)?$/i;

// Dates

/** What the parts of a date field are called. The first that fits counts. */
export const UNIT_WORDS: ['period' | 'year' | 'month' | 'day' | 'hour' | 'minute' | 'second', RegExp][] = [
  ['period', /meridiem|period|am.?pm/i],
  ['year', /year|^y+$/i],
  ['month', /month/i],
  ['day', /\bday|^dd$/i],
  ['hour', /hour/i],
  ['minute', /minute/i],
  ['second', /second/i],
];
/** A hint such as "DD.MM.YYYY", "TT.MM.JJJJ" or "JJ/MM/AAAA". */
export const DATE_FORMAT: RegExp = /^([dmyjta])\1+([-./ ])([dmyjta])\3+\2([dmyjta])\4+$/i;
export const EMPTY_SEGMENT: RegExp = /empty/i;
/** The languages in which a calendar's caption is read when the page does not state its own. */
export const LANGUAGES: string[] =
  'en de fr es it pt nl sv da nb fi pl cs sk hu ro tr ru uk bg el he ar hi id vi ja zh ko'.split(' ');

// What stands around an article

/** A class or id of what `browse_for` ranks below the main text. */
export const MARGIN_NAMES: RegExp =
  /(^|[\s_-])(nav|navbar|menu|sidebar|footer|breadcrumbs?|cookies?|consent|ads?)($|[\s_-])/i;
/** These three match from the start of a word in a class or id. */
export const ASIDE_NAMES: RegExp =
  /\b(side ?bar|footer|masthead|nav(bar|igation)?\b|breadcrumb|related|recommend|newsletter|subscri|promo|share\b|sharing|social|advert|cookie)/;
export const COMMENT_NAMES: RegExp = /\b([ck]omm?ent(?!ary)|disqus|replies)/;
export const CAPTION_NAMES: RegExp = /\b(caption|credit|copyright|byline|gallery|sign ?up)/;
export const COMMENTS_HEADING: RegExp = /^[\W\d]*([ck]omm?ent(s|aires|are|arios|ários|i)|replies)[\W\d]*$/i;

// What a request's headers and fields are called

export const PASSWORD_NAMES: RegExp = /passw|passphrase|(^|[\W_])pwd?($|[\W_])/i;
export const CREDENTIAL_NAMES: RegExp =
  /secret|token|key($|[\W_])|auth(?!or(?!i[sz]ation))|[cx]srf|session|jwt|credential|signature/i;

// What a goal looks for

/** Patterns with spaces between them. In one, `~` stands for a space that may be missing. */
const anyPattern = (words: string): string =>
  `(?:${words.trim().split(/\s+/).join('|').replaceAll('~', '\\s?')})`;

export const INDEX_NAMES: RegExp = new RegExp(
  `^${anyPattern(`(?:(?:general|full|complete|alphabetical|keyword|site|website|topic|subject|page|a-z|table~of)~)*(?:index|contents|site~map|a-z)(?:~on~one~page|~of~\\w+)?
  all~(?:pages|topics|articles|products) sommaire table~des~matières plan~du~site inhalt(?:sverzeichnis|sübersicht)?
  stichwortverzeichnis seitenübersicht [ií]ndice(?:~\\S+)? mapa~(?:del~sitio|do~site|web) mappa~del~sito sommario sumário
  inhoud(?:sopgave)? spis~treści 目次 索引 目录 网站地图 サイトマップ содержание оглавление карта~сайта 목차`)}$`,
  'i',
);
export const LOGIN_PATH: RegExp = /\b(log-?[io]n|sign[_-]?in|sso|oauth2?|authorize|auth)\b/i;
export const REVEALS_MORE: RegExp =
  /^(?:(?:show|load|read|view|see) (?:\d+ )?(?:more|all|full)\b.{0,20}|more|mehr (?:laden|anzeigen)|(?:voir|afficher) plus|(?:ver|cargar) más|もっと見る|加载更多|查看更多)$/i;
export const QUERY_NAMES: RegExp = /^(q|s|query|search\w*|keywords?|terms?|wd)$/i;
