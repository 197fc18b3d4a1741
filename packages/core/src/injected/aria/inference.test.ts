import { describe, expect, it } from 'vitest';
import { linesOf, useBrowser } from '#testing/browser.ts';

const { open, call, value } = useBrowser();
const controls = async (html: string) =>
  linesOf(await open(html))
    .flatMap((line) => line.split(' | '))
    .filter((line) => line.startsWith('[e]'))
    .map((line) => line.slice(4).replace(/ \(inferred\)$/, ''));
const ICON = '<svg class="h-4 w-4" width=12 height=12></svg>';

describe('a field with no label of its own', () => {
  it('has the words that a person takes for one', async () => {
    const names = await controls(`
      <label>Nachricht</label><div><button>B</button></div>
      <div><div style="position:absolute">Hier tippen</div><div><div><div contenteditable style="height:40px"></div></div></div></div>
      <p>Farbe<br><input type=radio> Rot <input type=radio> Blau</p>
      <p>Ja <input type=radio> Nein <input type=radio></p>
      <div style="display:flex"><div><div>夜間モード</div><div>A description that goes on for longer than a label would.</div></div><label><input type=checkbox></label></div>
      <div><div>Stadt</div><div style="font-size:small">Wo Sie wohnen</div><input></div>
      <table><tr><th>Postort<td><input></table>`);
    expect(names).toEqual([
      ...['button: B', 'textbox: Nachricht', 'radio: Rot', 'radio: Blau', 'radio: Ja', 'radio: Nein'],
      ...['checkbox: 夜間モード', 'textbox: Stadt', 'textbox: Postort'],
    ]);
  });

  it("has its column's header", async () => {
    const row = (name: string) =>
      `<tr><td>${name}<td><select><option>1<option>2</select><td><input type=checkbox><td>x`;
    const names = await controls(
      `<table><tr><th>Name<th>Rolle<th>Aktiv<th>Notiz${row('Ann')}${row('Bob')}</table>`,
    );
    expect(names.map((name) => name.split(/ [=(]/)[0]).join()).toBe(
      'combobox: Rolle,checkbox: Aktiv,combobox: Rolle,checkbox: Aktiv',
    );
    expect(await call('select', { target: 'Rolle', within: 'Bob', text: '2' })).toMatchObject({ ok: true });
    expect(await value('[...document.querySelectorAll("select")].map((one) => one.value)')).toBe('["1","2"]');
  });

  it('has the label of the field that it replaces, and is not named after its value', async () => {
    const html = `<label for=own>Obst</label><select id=own hidden></select>
      <span><span role=combobox tabindex=0 aria-labelledby=face><span id=face>Birne</span></span></span>`;
    expect(await controls(html)).toEqual(['combobox: Obst = "Birne"']);
  });
});

it('tells buttons with one class apart', async () => {
  const bar = (...all: string[]) =>
    `<div>${all.map((more) => `<button ${more}>${ICON}</button>`).join('')}</div>`;
  const names = await controls(
    bar(
      'class=act data-action="click->post#like"',
      'class=act onclick="share(7)"',
      'class=act data-tip=Melden',
    ) +
      bar('class="post-action-btn up"', 'class="post-action-btn down"').replaceAll(ICON, '<i></i>') +
      bar('class=act data-kind=edit', 'class=act data-kind=copy') +
      bar('class=act', 'class=act').replaceAll(ICON, '<svg width=9 height=9></svg>') +
      `<button><svg data-testid=DeleteIcon width=9 height=9></svg></button>
      <button data-action=like>${ICON} 12</button><button title=Entfernen onclick="this.remove()">×</button>`,
  );
  expect(names.map((name) => name.replace('button: ', ''))).toEqual([
    ...['like', 'share', 'Melden', 'up', 'down', 'edit', 'copy', 'act 1', 'act 2', 'icon:Delete'],
    ...['12 (like)', '× (tooltip "Entfernen")'],
  ]);
  expect(await call('click', { target: 'Entfernen' })).toMatchObject({ ok: true, changed: true });
});

it('shows the state of a toggle that states none, also while its knob still slides', async () => {
  const flip = 'onclick="this.classList.toggle(\'x\')"';
  const page =
    await open(`<style>.t, .p { position:relative; display:inline-block; width:40px; height:20px; background:gray }
    .t i, .p::after { content:""; position:absolute; left:2px; top:2px; width:16px; height:16px; border-radius:50%; background:white; transition:5s }
    .t.x i { left:22px } .p.x::after { transform:translateX(20px) }</style>
    <p>Ton <span class=t ${flip}><i></i></span><p>Licht <button class="p x" ${flip}></button>
    <p>Funk <span class="toggle active" style="padding:9px" onclick=1></span><p><button class="like is-on">Mag ich</button>`);
  expect(linesOf(page).filter((line) => line.startsWith('[e]'))).toEqual([
    '[e] clickable: Ton (inferred, off)',
    '[e] button: Licht (inferred, on)',
    '[e] clickable: Funk (inferred, on)',
    '[e] button: Mag ich (on)',
  ]);
  expect((await call('click', { target: 'Ton' })).content).toContain('Ton (inferred, on)');
  expect((await call('click', { target: 'Licht' })).content).toContain('Licht (inferred, off)');
});

it('reads and sets a switch that has its role and state from ElementInternals', async () => {
  const page = await open(`<label for=s>Night mode</label><x-switch id=s tabindex=0></x-switch><script>
    customElements.define('x-switch', class extends HTMLElement {
      static formAssociated = true;
      #internals = Object.assign(this.attachInternals(), { role: 'switch', ariaChecked: 'true' });
      connectedCallback() {
        this.attachShadow({ mode: 'closed' }).innerHTML = '<style>:host { padding: 9px }</style>';
        this.onclick = () => (this.#internals.ariaChecked = this.#internals.ariaChecked === 'false');
      }
    })</script>`);
  expect(linesOf(page)).toEqual(['[e] switch: Night mode (checked)']);
  const reply = await call('fill', { target: 'Night mode', text: 'false' });
  expect(reply).toMatchObject({ ok: true, changed: true });
  expect(linesOf(await call('snapshot'))).toEqual(['[e] switch: Night mode']);
});

it('marks the styles that change a meaning, in every way to read', async () => {
  const texts = {
    '10<sup>3</sup>': '10^3',
    '$4<sup class=cents>99</sup>': '$4^99',
    '101<sub>2</sub>': '101_2',
    '2<span style="vertical-align:super">n<span>+</span>1</span>': '2^(n+1)',
    '€7<span style="position:relative;top:-.4em;font-size:60%">50</span>': '€7^50',
    'log<sub>2</sub>8': 'log_(2)8',
    'CO<sub>2</sub> on the 1<sup>st</sup>, Acme<sup>®</sup>': 'CO2 on the 1st, Acme®',
    '<del><span>$</span>49</del> $39': '~~$49~~ $39',
    '<span style="text-decoration:line-through">Buy milk</span>': '~~Buy milk~~',
    '<math><mfrac><mn>1</mn><msup><mi>x</mi><mn>2</mn></msup></mfrac></math>': '1/(x^2)',
  };
  const rows = Object.keys(texts).map((html) => `<tr><td>${html}<td><button>Take</button>`);
  const page = await open(`<table><tr><th>Text<th>Do${rows.join('')}</table>
    <button>Pay <s>$5</s> $4<sup>99</sup></button><p><s><a href=/old>Old offer</a></s>`);
  for (const { content } of [page, await call('read'), await call('extract')])
    for (const text of Object.values(texts)) expect(content).toContain(text);
  expect(page.content).toContain('button: Pay ~~$5~~ $4^99');
  expect(linesOf(page).join('\n')).toContain('[Old offer](e) (struck out)');
  for (const within of ['10^3', 'Buy milk', '~~Buy milk~~'])
    expect(await call('click', { target: 'Take', within })).toMatchObject({ ok: true });
  expect(await call('click', { target: 'Take', within: '103' })).toMatchObject({ error: 'no_such_target' });
});
