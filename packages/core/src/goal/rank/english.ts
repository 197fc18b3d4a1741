const words = (text: string): string[] => text.trim().split(/\s+/);

/** Words that frame a request and say nothing of its subject. */
export const FRAMING: ReadonlySet<string> = new Set(
  words(`
  a about according also am an and any anything are as at be been being but by can could d did do does doesn
  doing don for from had has have how i if in into is isn it its just ll m many me might much my of on or our
  please re roughly s say says shall should so some something t tell than that the their them then there these
  they this those to us ve was we were what when where whether which who whom whose why will with would you your`),
);

/** Words that are sometimes the subject, and more often not. */
export const VAGUE: ReadonlySet<string> = new Set(
  words(`
  actually after all allow another article back become before between both call come consider each even ever
  every exactly find get give given go goes got happen he help her here him his instead keep kind know let like look make mean merely more most must
  need never no not nothing now off offer often once one only other out over own page put rather really same see set she show someone
  site still such take thing through too try turn two under until up use used using very want way while without work`),
);
