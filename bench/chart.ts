import type { Comparison } from './report.ts';

const WIDTH = 820;
const LEFT = 350;
const PLOT = 420;
const TOP = 64;
const STEP = 28;

/** A bar for each row's ratio to the best peer, with its target. It has its own background, for dark pages. */
export function chart(rows: Comparison[]): string {
  const bars = rows.flatMap(({ ratio, ...row }) => (ratio === undefined ? [] : [{ ratio, ...row }]));
  const widest = Math.max(1, ...bars.flatMap(({ ratio, target }) => [ratio, target ?? 0]));
  const xOf = (ratio: number): number => Math.round(LEFT + (ratio / widest) * PLOT);
  const bottom = TOP + bars.length * STEP;
  const shapes = bars.flatMap(({ label, ratio, target, met }, index) => {
    const y = TOP + index * STEP;
    const colour = met === undefined ? '#8c959f' : met ? '#0969da' : '#bc4c00';
    return [
      `<text x="${LEFT - 10}" y="${y + 14}" text-anchor="end">${label}</text>`,
      `<rect x="${LEFT}" y="${y}" width="${xOf(ratio) - LEFT}" height="18" fill="${colour}"/>`,
      ...(target ? [`<path d="M${xOf(target)} ${y - 2}v22" stroke="#1f2328" stroke-width="2"/>`] : []),
      `<text x="${WIDTH - 10}" y="${y + 14}" text-anchor="end">${ratio.toFixed(2)}</text>`,
    ];
  });
  return `<svg xmlns="http://www.w3.org/2000/svg" viewBox="0 0 ${WIDTH} ${bottom + 20}" font-family="sans-serif" font-size="13" fill="#1f2328">
<title>Tabwarden's cost as a ratio to the best peer</title>
<rect width="100%" height="100%" fill="#fff"/>
<text x="10" y="22" font-weight="bold">Tabwarden's cost as a ratio to the best peer on each row; shorter is better</text>
<text x="10" y="42" fill="#59636e">A black mark is the target. Blue meets it, orange misses it, grey has none.</text>
<path d="M${xOf(1)} ${TOP - 8}V${bottom}" stroke="#59636e" stroke-dasharray="4"/>
<text x="${xOf(1)}" y="${bottom + 13}" text-anchor="middle" fill="#59636e">best peer</text>
${shapes.join('\n')}
</svg>
`;
}
