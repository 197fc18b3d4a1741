/** What a person would call a shape in a drawing: "red circle". */
import { colourOf } from '../dom/colours.ts';

const KINDS: Record<string, string> = { rect: 'rectangle', polyline: 'line' };
/** Each name with the hue at which it ends. */
const HUES = Object.entries({
  red: 15,
  orange: 45,
  yellow: 70,
  green: 165,
  cyan: 195,
  blue: 255,
  purple: 310,
  pink: 345,
});

function colourName(css: string): string {
  const { red, green, blue } = colourOf(css);
  const [most, least] = [Math.max(red, green, blue), Math.min(red, green, blue)];
  if (most - least < 30) return most < 60 ? 'black' : least > 225 ? 'white' : 'gray';
  const hue =
    ((Math.atan2(Math.sqrt(3) * (green - blue), 2 * red - green - blue) * 180) / Math.PI + 360) % 360;
  const name = HUES.find(([, end]) => hue < end)?.[0] ?? 'red';
  if (name === 'red' && least > 150) return 'pink';
  return name === 'orange' && most < 170 ? 'brown' : name;
}

function kindOf(shape: SVGGeometryElement, filled: boolean): string {
  if (shape.localName !== 'path') return KINDS[shape.localName] ?? shape.localName;
  const commands = shape.getAttribute('d')?.replace(/[^a-df-z]/gi, '') ?? '';
  if (/^maaz?$/i.test(commands)) return 'circle';
  if (!filled && !/z/i.test(commands)) return 'line';
  return /^m[lhv]+z?$/i.test(commands) ? 'polygon' : 'shape';
}

/** Nothing for a shape that has only the paint of every shape. */
export function shapeName(shape: SVGGeometryElement): string {
  const style = getComputedStyle(shape);
  const paints = (css: string): boolean => /^(rgb|color|okl|la|lc)/.test(css) && colourOf(css).alpha > 0;
  if (style.fill === 'rgb(0, 0, 0)' && style.stroke === 'none' && !shape.closest('[fill]')) return '';
  const filled = paints(style.fill) && shape.localName !== 'line';
  const paint = filled ? style.fill : style.stroke;
  return `${paints(paint) ? `${colourName(paint)} ` : ''}${kindOf(shape, filled)}`;
}
