import { connect, Socket } from 'node:net';

/** What names resolve to. It is never connected to: the fake dialer turns it into loopback. */
export const PUBLIC_ADDRESS = '93.184.216.34';

export interface FakeNetwork {
  /** Answers by name, taken in turn; the last is repeated. Other names resolve to PUBLIC_ADDRESS. */
  answers: Record<string, string[][]>;
  resolved: string[];
  dialled: string[];
  resolve(host: string): Promise<string[]>;
  dial(address: string, port: number): Socket;
}

/** DNS and a dialer that make the test's own loopback servers, on their own ports, look like public hosts. */
export function fakeNetwork(): FakeNetwork {
  const network: FakeNetwork = {
    answers: {},
    resolved: [],
    dialled: [],
    async resolve(host) {
      network.resolved.push(host);
      const answers = network.answers[host] ?? [[PUBLIC_ADDRESS]];
      return (answers.length > 1 ? answers.shift() : answers[0]) as string[];
    },
    dial(address, port) {
      network.dialled.push(address);
      // No test listens on a well-known port, so whatever does is not ours.
      if (port < 1024)
        return new Socket().destroy(Object.assign(new Error('refused'), { code: 'ECONNREFUSED' }));
      return connect(port, '127.0.0.1');
    },
  };
  return network;
}
