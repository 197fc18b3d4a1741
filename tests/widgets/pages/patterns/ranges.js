import { report } from '../../data.js';

/** `keys` maps each key to its step. */
function stepping(control, keys, { tell = report, text } = {}) {
  const set = (wanted) => {
    const value = Math.min(
      Number(control.ariaValueMax),
      Math.max(Number(control.ariaValueMin), Number(wanted.toFixed(1))),
    );
    Object.assign(control, { ariaValueNow: value, ariaValueText: text?.(value) ?? null });
    if (control.role === 'spinbutton') control.textContent = text?.(value) ?? value;
    tell(value);
  };
  control.onkeydown = ({ key }) =>
    set(Number(control.ariaValueNow) + ({ ...keys, Home: -1e9, End: 1e9 }[key] ?? 0));
  set(Number(control.ariaValueNow));
  return set;
}
const arrows = (step) => ({ ArrowRight: step, ArrowUp: step, ArrowLeft: -step, ArrowDown: -step });
const range = (role, label, min, now, max, more = '') =>
  `<div role=${role} tabindex=0 aria-label="${label}" aria-valuemin=${min} aria-valuenow=${now} aria-valuemax=${max} ${more} style="min-width:20px;width:fit-content;height:20px;border:1px solid"></div>`;

export function slider(root) {
  root.innerHTML = range('slider', 'Volume', 0, 128, 255);
  stepping(root.firstChild, { ...arrows(1), PageUp: 10, PageDown: -10 });
}

export function temperature(root) {
  root.innerHTML = range('slider', 'Heat', 10, 25, 38, 'aria-orientation=vertical');
  stepping(
    root.firstChild,
    { ...arrows(0.1), PageUp: 2, PageDown: -2 },
    { text: (value) => `${value.toFixed(1)} degrees Celsius` },
  );
}

/** Its range is too wide for its keys. */
export function multithumb(root) {
  root.innerHTML = `<div style="position:relative;width:520px">${range('slider', 'Lowest', 0, 0, 5000)}${range('slider', 'Highest', 0, 5000, 5000)}</div>`;
  const values = [];
  for (const [at, thumb] of [...root.firstChild.children].entries()) {
    const tell = (value) => {
      Object.assign(thumb.style, { position: 'absolute', left: `${value / 10}px` });
      values[at] = value;
      report(values);
    };
    const set = stepping(thumb, arrows(1), { tell });
    thumb.onpointerdown = ({ pointerId }) => thumb.setPointerCapture(pointerId);
    thumb.onpointermove = ({ buttons, clientX }) =>
      buttons && set(Math.round((clientX - root.firstChild.offsetLeft - 10) * 10));
  }
}

export function spinbutton(root) {
  root.innerHTML = range('spinbutton', 'Amount', 1, 20, 30);
  stepping(root.firstChild, { ArrowUp: 1, ArrowDown: -1, PageUp: 5, PageDown: -5 });
}

/** A date of three spinbuttons that take only arrows. */
export function spindate(root) {
  root.innerHTML = `<div role=group aria-label=Due>${range('spinbutton', 'Day', 1, 1, 31)}${range('spinbutton', 'Month', 0, 5, 11)}${range('spinbutton', 'Year', 2019, 2019, 2040)}</div>`;
  const [day, month, year] = root.firstChild.children;
  const tell = () =>
    report(
      new Date(Date.UTC(year.ariaValueNow, month.ariaValueNow, day.ariaValueNow)).toISOString().slice(0, 10),
    );
  const name = (value) => new Date(2000, value).toLocaleString('en', { month: 'long' });
  for (const part of [day, month, year])
    stepping(part, { ArrowUp: 1, ArrowDown: -1 }, { tell, text: part === month ? name : undefined });
}

export function splitter(root) {
  root.innerHTML = range('separator', 'Contents', 0, 30, 100, 'aria-orientation=vertical');
  stepping(root.firstChild, { ArrowRight: 1, ArrowLeft: -1 });
}

export function meter(root) {
  root.innerHTML =
    '<div role=meter aria-label=Disk aria-valuenow=90 aria-valuemin=0 aria-valuemax=100><svg width=90 height=20 aria-hidden=true><rect width=90 height=20 /></svg></div>';
}
