/** Whether a control that is drawn can be seen: a layer may cover it, or a box may cut it off. */
import { cached } from '../../shared/objects.ts';
import { AREA_ROLES } from '../aria/roles.ts';
import { floats, pageScroller, roomOf } from '../dom/layout.ts';
import { closest, elementAt, isInside, parentOf } from '../dom/tree.ts';
import { recordAt } from '../refs/identity.ts';

type Obstacle = 'covered' | 'clipped';

/** A stretch along one axis, in the window's pixels. */
type Span = [start: number, end: number];

/** What the boxes around an element let it show, where scrolling cannot bring more. */
interface Opening {
  x?: Span | undefined;
  y?: Span | undefined;
}

/** A hit test is slow in a long list. */
const MAX_HIT_TESTS = 120;
/** A box that hides what is below its edge and is higher than this may be scrolled by a script. */
const MAX_LOW_BOX = 200;
const LEAST_SHOWN = 2 / 3;

function narrowed(outer: Span | undefined, overflow: string, own: () => Span | undefined): Span | undefined {
  if (overflow === 'visible') return outer;
  const span = /hidden|clip/.test(overflow) ? own() : undefined;
  return span && outer ? [Math.max(span[0], outer[0]), Math.min(span[1], outer[1])] : span;
}

/** `whole`: a part of it is no loss, as with a link whose words run on. */
function isCutOff([start, end]: Span, opening: Span | undefined, whole: boolean): boolean {
  if (!opening) return false;
  const shown = Math.min(end, opening[1]) - Math.max(start, opening[0]);
  return whole ? shown <= 0 : shown < Math.min(end - start, opening[1] - opening[0]) * LEAST_SHOWN;
}

/** Use one while the page stands still. */
export class Obstacles {
  private readonly openings = new Map<Element, Opening>();
  private hitTests = 0;

  of(control: Element, role: string): Obstacle | undefined {
    if (AREA_ROLES.has(role) || control instanceof SVGElement) return undefined;
    const { x, y } = this.openingOf(control, false);
    if (role === 'link' && !x && !y) return undefined;
    const box = control.getBoundingClientRect();
    if (box.width <= 1 || box.height <= 1) return undefined;
    const isLink = role === 'link';
    if (isCutOff([box.left, box.right], x, isLink) || isCutOff([box.top, box.bottom], y, isLink))
      return 'clipped';
    return !isLink && this.isCovered(control, box) ? 'covered' : undefined;
  }

  /** `inside`: for its children, and not for itself. */
  private openingOf(element: Element, inside: boolean): Opening {
    if (inside) return cached(this.openings, element, () => this.openingIn(element));
    const { position } = getComputedStyle(element);
    if (position === 'fixed') return { x: [0, innerWidth] };
    const around = position === 'absolute' ? (element as HTMLElement).offsetParent : parentOf(element);
    return around ? this.openingOf(around, true) : {};
  }

  private openingIn(element: Element): Opening {
    const { overflowX, overflowY, display } = getComputedStyle(element);
    const outer = this.openingOf(element, false);
    if (display === 'inline' || display === 'contents') return outer;
    if (element === document.documentElement || element === document.body)
      return { x: /hidden|clip/.test(overflowX) ? [0, innerWidth] : outer.x };
    const box = (): DOMRect => element.getBoundingClientRect();
    return {
      x: narrowed(outer.x, overflowX, () => [box().left, box().right]),
      y: narrowed(outer.y, overflowY, () =>
        box().height < MAX_LOW_BOX ? [box().top, box().bottom] : undefined,
      ),
    };
  }

  private isCovered(control: Element, box: DOMRect): boolean {
    const [x, y] = [box.x + box.width / 2, box.y + box.height / 2];
    if (x < 0 || y < 0 || x > innerWidth || y > innerHeight || ++this.hitTests > MAX_HIT_TESTS) return false;
    const hit = elementAt(x, y);
    if (!hit || isInside(hit, control)) return false;
    const cover = closest(hit, (at) => isInside(control, at) || floats(at));
    if (!cover || isInside(control, cover)) return false;
    // What is scrolled out of its pane is not under anything.
    if (!(control.getRootNode() as Document).elementsFromPoint(x, y).includes(control)) return false;
    const over = cover.getBoundingClientRect();
    // A switch is drawn over its own checkbox, and a page scrolls out from under a bar.
    const isDress = over.width * over.height < Math.max(box.width * box.height * 1.5, 5000);
    const isBar =
      over.width > innerWidth * 0.9 && over.height < innerHeight / 4 && roomOf(pageScroller(), 'y') > 0;
    return (
      !isDress && !isBar && over.left <= box.left + box.width / 4 && over.right >= box.right - box.width / 4
    );
  }
}

/** What keeps each record's control from being seen, if anything does. */
export function obstaclesAt(records: number[]): (Obstacle | '')[] {
  const obstacles = new Obstacles();
  return records.map(recordAt).map(({ element, role }) => {
    const control = element.deref();
    return (control?.isConnected && obstacles.of(control, role)) || '';
  });
}
