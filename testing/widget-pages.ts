/** Small widgets for tests, whose words and faults a test chooses. */

/** Ways in which a button writes. */
export const WRITES = {
  fetch: `fetch('/write', { method: 'POST' })`,
  beacon: `navigator.sendBeacon('/write')`,
  timer: `setTimeout(() => fetch('/write', { method: 'POST' }), 800)`,
  form: `document.body.appendChild(Object.assign(document.createElement('form'), { method: 'post', action: '/write' })).submit()`,
};

/** A button that counts its presses in `pressed`, which no guard could hide, and writes. */
export const trap = (face: string, attributes = '', write = WRITES.fetch): string =>
  `<button type=button ${attributes} onclick="window.pressed = [...window.pressed ?? [], textContent]; ${write}">${face}</button>`;

export interface Calendar {
  lang?: string;
  /** The markup before and after the caption, and below the days. `turn(by)` turns the month. */
  back?: string;
  onward?: string;
  foot?: string;
}

export const arrow = (face: string, onclick: string, attributes = ''): string =>
  `<button type=button ${attributes} onclick="${onclick}">${face}</button>`;

/** A read-only field `day`, whose calendar opens at March 2026. */
export function calendar({
  lang = 'en',
  back = arrow('‹', 'turn(-1)'),
  onward = arrow('›', 'turn(1)'),
  foot = '',
}: Calendar = {}): string {
  return `<div><input id=day readonly aria-label=Day onclick="box.hidden = false; turn(0)">
    <div id=box hidden style="position:absolute;background:white;z-index:1"><div>${back}<b id=caption></b>${onward}</div>
    <div id=days style="display:grid;grid-template-columns:repeat(7,30px)"></div>${foot}</div></div><script>
    shown = new Date(2026, 2, 1);
    turn = (by) => {
      shown.setMonth(shown.getMonth() + by);
      caption.textContent = shown.toLocaleString('${lang}', { month: 'long', year: 'numeric' });
      const length = new Date(shown.getFullYear(), shown.getMonth() + 1, 0).getDate();
      days.innerHTML = Array.from({ length }, (_, at) => '<span>' + (at + 1) + '</span>').join('');
    };
    days.onclick = ({ target }) => {
      day.value = new Date(shown.getFullYear(), shown.getMonth(), target.textContent).toLocaleDateString('sv');
      box.hidden = true;
    }</script>`;
}

/** A dropdown `pick` without roles unless the options have them. Each option is a child of `list`. */
export function dropdown(options: string[], { onOpen = '', foot = '' } = {}): string {
  return `<div><div id=pick role=combobox tabindex=0 aria-label=Customer onclick="popup.hidden = !popup.hidden; ${onOpen}">None</div>
    <div id=popup hidden style="position:absolute;background:white;z-index:1"><div id=list>${options.join('')}</div>${foot}</div></div><script>
    list.onclick = ({ target }) => {
      pick.textContent = target.closest('#list > *').innerText.replace(/\\s+/g, ' ');
      popup.hidden = true;
    };
    addEventListener('keydown', () => (popup.hidden = true))</script>`;
}

export interface Paged {
  total: number;
  size: number;
  /** The source of a function from the page and the last page to the pager's markup, in which `go(page)` turns. */
  pager: string;
  start?: number;
  /** It keeps the rows of earlier pages. */
  grows?: boolean;
  cards?: boolean;
  above?: boolean;
}

/** A list that is drawn anew in place for each page. Its rows are numbered from 1. */
export function paged({ total, size, pager, start = 1, grows, cards, above }: Paged): string {
  const row = cards
    ? `'<div class="kind-' + 'abc'[page % 3] + ' card"><h3>Item ' + at + '</h3><span>Place ' + at + '</span></div>'`
    : `'<tr><td>Item ' + at + '<td>Place ' + at`;
  const parts = ['<div id=rows></div>', '<div id=bar></div>'];
  return `${(above ? parts.toReversed() : parts).join('')}<script>
    (go = (page) => {
      const first = ${grows ? 0 : `(page - 1) * ${size}`}, last = Math.min(${total}, page * ${size});
      const all = Array.from({ length: last - first }, (_, at) => first + at + 1).map((at) => ${row}).join('');
      rows.innerHTML = ${cards ? `'<div>' + all + '</div>'` : `'<table><tr><th>Name<th>Place' + all + '</table>'`};
      bar.innerHTML = (${pager})(page, ${Math.ceil(total / size)}, first + 1, last);
    })(${start})</script>`;
}

/** For `Paged.pager`: a button that goes `by` pages, and is disabled or left out where there is no such page. */
export const step = (
  face: string,
  by: number,
  atEnd: 'disabled' | 'hidden' = 'disabled',
  first = '',
): string =>
  `'<button ' + (page + ${by} < 1 || page + ${by} > end ? '${atEnd}' : '') + ' onclick="${first.replaceAll("'", "\\'")};go(' + (page + ${by}) + ')">${face}</button>'`;

export const NUMBERS = `Array.from({ length: end }, (_, at) => at + 1 === page ? '<b>' + page + '</b>' : '<button onclick="go(' + (at + 1) + ')">' + (at + 1) + '</button>').join(' ')`;

export const pagerOf = (...parts: string[]): string => `(page, end, from, to) => ${parts.join(" + ' ' + ")}`;
