/** What a sentence that answers a kind of question tends to hold. */
export interface Shape {
  mark: RegExp;
  /** Without the mark, a passage is on the subject but is not the answer. */
  required: boolean;
}

const QUANTITY =
  /\d|\b(one|two|three|four|five|six|seven|eight|nine|ten|twelve|\w+teen|(twen|thir|for|fif|six|nine)ty|hundred|thousand|[mb]illion|free|unlimited)\b/i;

/** The first that fits counts. */
const SHAPES: [question: RegExp, mark: RegExp, required?: true][] = [
  [/\bhow (many|much|long|large|big|old|far|high|tall|wide|deep)\b|^when (was|did|will)\b/i, QUANTITY, true],
  [/\b(price|cost|phone number)\b/i, QUANTITY, true],
  [
    /\bhow (often|fast)|\b(date|year|number of|maximum|minimum|limit|size|percentage|port|share|level)\b/i,
    QUANTITY,
  ],
  [/\b(which|what) (\w+ )?(code|status|version)\b/i, QUANTITY],
  [/combien|wie ?(viel|lang|gro|hoch|oft)|wann|cu[aá]nt[oa]|quant[oi]|сколько|얼마/i, /\d/],
  [/多少|多大|多久|哪一?年|いくら|いくつ|何[年個回秒]|最大/, /\d/],
  [/^(can|is|are|does|do|will|must|should|may)\b/i, /\b(cannot|not|no|never|only|must|always)\b|n['’]t\b/i],
  [/^why\b/i, /\b(because|since|so that|reason|thus|therefore|due to|hence|otherwise)\b/i],
];

export function shapeOfAnswer(goal: string): Shape | undefined {
  const [, mark, required = false] = SHAPES.find(([question]) => question.test(goal)) ?? [];
  return mark && { mark, required };
}
