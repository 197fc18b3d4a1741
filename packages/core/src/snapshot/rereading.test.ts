/** An action's report comes from reading again only what has changed. It must be what a whole reading gives. */
import fc from 'fast-check';
import { expect, test } from 'vitest';
import { useBrowser } from '#testing/browser.ts';

const browser = useBrowser();
const SCALE = Number(process.env.PROPERTY_SCALE ?? 1);
const SEED = Number(process.env.PROPERTY_SEED ?? 20_262);

/** Each lets one element's state or place show or hide another. */
const RULES = [
  '.off { display: none }',
  '.on + .next, .on ~ p { display: none }',
  '.on .inner { visibility: hidden }',
  '.box:has(.on) .inner, body:has(.off) h2 { display: none }',
  'input:checked ~ .panel { display: none }',
  'form:invalid .inner { display: none }',
  'input:placeholder-shown + .next { opacity: 0 }',
  'li:nth-child(2n) b, tr:last-child a { display: none }',
  '.box > :not(:first-child) .inner { font-size: 0 }',
  '.box:empty::before, p:empty::after { content: "nothing here" }',
  '.box:not(:hover) .inner { visibility: hidden }',
  '.next:is(:where(.box):hover ~ *) { visibility: hidden }',
  '.box:focus-within + * .inner, input:focus + .next { visibility: hidden }',
  '.box { & > .on { & + * { display: none } } }',
  '.inner { display: var(--shown, block) } .on { --shown: none }',
  '.on { color: white } .off { background: black }',
  '.box { display: flex; flex-direction: column } .on { order: -1 }',
  'x-card::part(body) { display: var(--shown, block) } x-card.on::part(body) { display: none }',
  'x-card:state(busy) + *, x-late:not(:defined), :target { display: none }',
  '@container (width < 300px) { .inner { display: none } } .box { container-type: inline-size }',
  '.on, [aria-expanded=true] { cursor: pointer; font-weight: bold }',
];

/** `#` stands for the block's number. */
const BLOCKS = [
  '<h2>Section #</h2><p>Words # with <a href="/#">a link #</a> and <b>more</b>.</p><p class=next>Then #</p>',
  '<div class=box><button>Open #</button><p class=inner>Inside #</p></div><p class=next>Beside #</p>',
  '<div class=box><input type=checkbox id=c#><label for=c#>Tick #</label><div class=panel>Panel #</div></div>',
  '<div><input type=checkbox id=h# hidden><div class=panel>Folded #</div></div><label for=h#>Unfold #</label>',
  '<form><label>Name # <input required placeholder=x><span class=next>hint</span></label><p class=inner>Ready #</p></form>',
  '<p id=n#>Title #</p><div><div><button aria-labelledby=n#>?</button></div></div>',
  '<div><span>Amount #</span><div><input></div></div><select aria-label="Size #"><option>S<option>M</select>',
  '<ol><li>Ann # <b>new</b> <button>Delete</button><li>Bob # <b>old</b> <button>Delete</button><li>Cy #</ol>',
  '<table><tr><th>Who<th>Do<tr><td>Dee #<td><a href=/d>Edit</a><tr><td>Eve #<td><button>Remove</button></table>',
  '<section><h3>Order #</h3><div><div><p>Details</p><button>Delete</button></div></div></section>',
  '<x-card><span slot=title>Card #</span><p class=inner>Slotted #</p></x-card><p>After card #</p>',
  '<x-card closed><span slot=title>Shut #</span></x-card><x-late>Late #</x-late>',
  '<div style="height:60px;overflow:auto"><p>Pane #</p></div><div style="overflow:hidden"><p>Clip #</p></div>',
  '<details><summary>More #</summary><p>Rest #</p></details><div popover>Popover #</div>',
  '<iframe srcdoc="<style>.off{display:none}</style><p>Framed #</p><ul><li>One<li>Two</ul><input>"></iframe>',
  '<div class=box style="cursor:pointer"><input type=checkbox><div data-action=open><p>From #</p><p class=inner>About #</p></div></div>',
  '<div role=alert style="position:absolute;z-index:1;right:0">Note #</div><img style="width:130px;height:130px" src="data:image/svg+xml,%3Csvg xmlns=%22http://www.w3.org/2000/svg%22/%3E">',
  '<input list=l# aria-label="City #"><div hidden><datalist id=l#><option>Oslo<option>Rome</datalist></div>',
];

/** Each is the body of a function of an element `e`, another `other`, and a number `n`. */
const EDITS = [
  'e.classList.toggle("on")',
  'e.classList.toggle("off")',
  'e.hidden = !e.hidden',
  'e.ariaExpanded = n % 2 > 0',
  'e.style.width = n * 9 + "px"; e.style.height = (n % 3) * 40 + "px"',
  'if (!e.firstElementChild) e.textContent = n % 4 ? "Text " + word(n) : ""',
  'const text = [...e.childNodes].find((node) => node.data?.trim()); if (text) text.data = word(n)',
  'e.remove()',
  'e.replaceWith(e.cloneNode(true))',
  'e.after(e.cloneNode(true))',
  'e.parentNode.prepend(e)',
  'if (!e.contains(other) && e.getRootNode() === other.getRootNode()) other.after(e)',
  'e.insertAdjacentHTML("beforeend", "<p>Added " + word(n) + " <button>Undo</button></p>")',
  'document.body.insertAdjacentHTML("beforeend", "<div>Toast " + word(n) + "</div>")',
  'const f = among("input", n); if (f) f.type === "checkbox" ? (f.checked = !f.checked) : (f.value = word(n))',
  'const f = among("select", n); if (f) f.selectedIndex = n % 2',
  'among("input, button", n)?.focus()',
  'among("td, th", n)?.setAttribute("rowspan", 2)',
  'among("li", n)?.setAttribute("value", n)',
  'const o = among("option", n); if (o) o.value = o.textContent = word(n)',
  'among("[popover]", n)?.togglePopover()',
  'among("details", n)?.toggleAttribute("open")',
  'among("[slot]", n)?.setAttribute("slot", n % 2 ? "title" : "none")',
  'among("x-card", n)?.toggleBusy()',
  'among("x-card", n)?.restyle()',
  'if (!customElements.get("x-late")) customElements.define("x-late", class extends HTMLElement {})',
  'if (e.matches("div, p") && !e.shadowRoot) e.attachShadow({ mode: "open" }).innerHTML = "Shadow <slot></slot>"',
  'e.addEventListener("click", () => {})',
  'e.onclick = () => {}',
  'e.insertAdjacentHTML("afterend", "<div><b onclick=void(0)>Inline</b></div>")',
  'if (window.spare) e.after(spare); window.spare = document.createElement("b"); spare.append("Spare"); spare.onclick = word',
  'e.animate({ opacity: [0, 0] }, { fill: "forwards" }); e.animate({ visibility: ["hidden", "hidden"] }, { fill: "forwards" })',
  'for (const animation of document.getAnimations()) animation.cancel()',
  'sheet.insertRule(rules[n % rules.length])',
  'if (sheet.cssRules.length > 1) sheet.deleteRule(0)',
  'sheet.disabled = !sheet.disabled',
  '(window.held ??= sheet.cssRules[sheet.cssRules.length - 1].style).display = n % 2 ? "none" : ""',
  'const s = new CSSStyleSheet(); s.replaceSync(rules[n % rules.length]); document.adoptedStyleSheets = [s]',
  'document.body.classList.toggle("on")',
];

const SCRIPT = `
const rules = ${JSON.stringify(RULES.map((rule) => `@media all { ${rule} }`))};
const edits = [${EDITS.map((body) => `(e, other, n) => { ${body} }`)}];
const word = (n) => ['alder', 'birch', 'cedar', 'elm', 'fir', 'hazel', 'larch'][n % 7];
const sheet = document.styleSheets[0];
const roots = new Map();
customElements.define('x-card', class extends HTMLElement {
  internals = this.attachInternals();
  sheet = new CSSStyleSheet();
  constructor() {
    super();
    roots.set(this, this.attachShadow({ mode: this.hasAttribute('closed') ? 'closed' : 'open' }));
    roots.get(this).adoptedStyleSheets = [this.sheet];
    roots.get(this).innerHTML = '<style>.off, .on + *, :host(.on) button { display: none } :host(:hover) i { opacity: 0 }</style>' +
      '<h4><slot name=title>Untitled</slot></h4><div part=body><slot></slot></div><i>idle</i><button>Act</button>';
  }
  toggleBusy() { this.internals.states.delete('busy') || this.internals.states.add('busy'); }
  restyle() { this.sheet.replaceSync(this.sheet.cssRules.length ? '' : 'h4 { display: none }'); }
});
const inside = (root) => [...root.querySelectorAll(':not(style)')].flatMap((e) =>
  [e, ...[roots.get(e), e.contentDocument?.body].flatMap((inner) => (inner ? inside(inner) : []))]);
function among(selector, n) {
  const all = inside(document.querySelector('main')).filter((e) => e.matches(selector));
  return all[n % all.length];
}
function edit(list) {
  for (const [kind, a, b] of list) try { edits[kind](among('*', a), among('*', b), b); } catch {}
}`;

/** An edit to any sheet has the next reading made whole, so this page edits an empty one before each. */
const READ_WHOLE = `addEventListener('tabwarden:same-styles', () => new CSSStyleSheet().replaceSync(''), true);`;

const edit = fc.tuple(fc.nat(EDITS.length - 1), fc.nat(500), fc.nat(500));
const step = fc.oneof(
  { weight: 4, arbitrary: fc.record({ onClick: fc.array(edit, { minLength: 1, maxLength: 3 }) }) },
  fc.record({ meanwhile: fc.array(edit, { minLength: 1, maxLength: 2 }) }),
  fc.record({ action: fc.constantFrom('click', 'hover'), control: fc.nat(100) }),
);
const scenario = fc.record({
  rules: fc.subarray(RULES, { minLength: 3, maxLength: 8 }),
  blocks: fc.shuffledSubarray(BLOCKS, { minLength: 10 }),
  steps: fc.array(step, { minLength: 16, maxLength: 16 }),
});
type Scenario = typeof scenario extends fc.Arbitrary<infer Value> ? Value : never;

/** What each step reported, with refs counted from the page's first. */
async function reportsOf({ rules, blocks, steps }: Scenario, whole: boolean) {
  const queue = steps.flatMap((one) => ('onClick' in one ? [one.onClick] : []));
  const page = await browser.open(`<style>${rules.join('\n')} h3 {}</style>
    <button id=next style="position:fixed;top:0;right:0">Next</button>
    <main>${blocks.map((html, at) => `<div>${html.replaceAll('#', String.fromCharCode(65 + at))}</div>`).join('')}</main>
    <script>${SCRIPT}; const queue = ${JSON.stringify(queue)}; next.onclick = () => edit(queue.shift());
    ${whole ? READ_WHOLE : ''}</script>`);
  const next = page.ref('Next');
  const controls = [...page.content.matchAll(/\[(e\d+)\] (?:button: (?:Open|More)|checkbox|textbox)/g)];
  const reports: string[] = [];
  // When the page moves under the pointer, the browser notices only some frames later.
  const parkPointer = () => browser.call('hover', { ref: next });
  await parkPointer();
  for (const one of steps) {
    if ('meanwhile' in one) {
      await parkPointer();
      await browser.value(`edit(${JSON.stringify(one.meanwhile)})`);
    } else {
      const ref = 'control' in one ? controls[one.control % controls.length]?.[1] : next;
      const { ok, changed, content } = await browser.call('action' in one ? one.action : 'click', { ref });
      const lines = content.split('\n').slice(1, -1).join('\n');
      reports.push(
        `${ok} ${changed}\n${lines}`.replace(/\be(\d+)\b/g, (_, n) => `e${n - Number(next.slice(1))}`),
      );
    }
  }
  return reports;
}

test('the report from the changed parts equals the one from a whole reading', {
  timeout: 120_000 * SCALE,
}, async () => {
  const seen = new Set<string>();
  await fc.assert(
    fc.asyncProperty(scenario, async (given) => {
      const expected = await reportsOf(given, true);
      expect(await reportsOf(given, false)).toEqual(expected);
      for (const report of expected) seen.add(report);
    }),
    { numRuns: 5 * SCALE, seed: SEED, endOnFailure: true },
  );
  expect([...seen].filter((report) => /^[-+~] /m.test(report)).length).toBeGreaterThan(20);
});
