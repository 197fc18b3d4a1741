/** Each channel from 0 to 255, and `alpha` from 0 to 1. */
export interface Colour {
  red: number;
  green: number;
  blue: number;
  alpha: number;
}

/** Colours that differ by no more than this in every channel, as #eee and white do, cannot be told apart in text. */
const ALIKE = 18;

let pixel: OffscreenCanvasRenderingContext2D | null | undefined;

/** The browser knows every colour space, so it paints a pixel in the colour. */
function painted(css: string): number[] {
  pixel ??= new OffscreenCanvas(1, 1).getContext('2d', { willReadFrequently: true });
  if (!pixel) return [];
  pixel.clearRect(0, 0, 1, 1);
  pixel.fillStyle = css;
  pixel.fillRect(0, 0, 1, 1);
  return [...pixel.getImageData(0, 0, 1, 1).data].map((value, index) => (index === 3 ? value / 255 : value));
}

export function colourOf(css: string): Colour {
  const channels = css.startsWith('rgb') ? (css.match(/[\d.]+/g) ?? []).map(Number) : painted(css);
  const [red = 0, green = 0, blue = 0, alpha = 1] = channels;
  return { red, green, blue, alpha };
}

/** What shows when `top` is painted on an opaque colour. */
export function over(top: Colour, under: Colour): Colour {
  const mix = (upper: number, lower: number): number => upper * top.alpha + lower * (1 - top.alpha);
  return {
    red: mix(top.red, under.red),
    green: mix(top.green, under.green),
    blue: mix(top.blue, under.blue),
    alpha: 1,
  };
}

export function isAlike(a: Colour, b: Colour): boolean {
  return Math.max(Math.abs(a.red - b.red), Math.abs(a.green - b.green), Math.abs(a.blue - b.blue)) <= ALIKE;
}
