/**
 * Keeps a request from arriving twice. A browser sends it again, unasked, when its connection ends before an answer,
 * and inside TLS no proxy can tell that copy from other traffic. So once a connection that may have carried the
 * request has ended, nothing more goes to its server until the browser has given the request up.
 */
import { setImmediate } from 'node:timers/promises';
import { targetOf } from '../rules/target.ts';

/** A server may hang up right after its answer. The browser gets this long to say that it has one. */
const ANSWER_MS = 1000;

/** A tunnel, or one plain request. */
export interface Line {
  /** Ask before the client's bytes are passed on. After false, end the connection without them. */
  mayPass(): Promise<boolean>;
  /** Say so before the client can learn of its end. */
  ended(): void;
}

interface Flight {
  server: string;
  /** Those that the client has written on since the request was let go. */
  lines: WeakSet<Line>;
  /** Once one of them has ended: whether the request got its answer all the same. */
  answered?: Promise<boolean>;
  tell?(answered: boolean): void;
}

function serverOf(url: string): string {
  const target = targetOf(url);
  return `${target?.host} ${target?.port}`;
}

/** The requests of one proxy that must arrive at most once, and have no answer yet. */
export class SingleSends {
  private readonly flights = new Set<Flight>();

  /** Returns the function that hears how the request has ended. */
  begin(url: string): (answered: boolean) => void {
    const flight: Flight = { server: serverOf(url), lines: new WeakSet() };
    this.flights.add(flight);
    return (answered) => {
      this.flights.delete(flight);
      flight.tell?.(answered);
    };
  }

  lineTo(url: string): Line {
    const flights = (): Flight[] => [...this.flights].filter(({ server }) => server === serverOf(url));
    const line: Line = {
      async mayPass() {
        const watching = flights();
        // The end of another connection may be waiting in the same turn of the event loop.
        if (watching.length > 0) await setImmediate();
        for (const { answered } of watching) if ((await answered) === false) return false;
        for (const { lines } of flights()) lines.add(line);
        return true;
      },
      ended() {
        for (const flight of flights().filter(({ lines }) => lines.has(line))) {
          flight.answered ??= new Promise((resolve) => {
            flight.tell = resolve;
            setTimeout(resolve, ANSWER_MS, false).unref();
          });
        }
      },
    };
    return line;
  }
}
