import { afterEach, beforeEach, expect, test, vi } from 'vitest';
import { Line } from './line';

let sockets: Socket[];
let line: Line;

class Socket {
  static readonly CONNECTING = 0;
  static readonly OPEN = 1;
  readyState = 0;
  sent: string[] = [];
  onmessage: ((event: { data: string }) => void) | null = null;
  onclose: ((event: { code: number }) => void) | null = null;
  constructor() {
    sockets.push(this);
  }
  send(text: string) {
    this.sent.push(JSON.parse(text).type);
  }
  close() {
    this.readyState = 3;
  }
}

const latest = () => sockets.at(-1) as Socket;
const pass = (seconds: number) => vi.advanceTimersByTime(seconds * 1000);
const drop = (code = 1006) => latest().onclose?.({ code });
function hear(type: string) {
  latest().readyState = Socket.OPEN;
  latest().onmessage?.({ data: JSON.stringify({ type }) });
}
/** The milliseconds until the line is tried again. */
function wait(): number {
  const start = Date.now();
  vi.advanceTimersToNextTimer();
  return Date.now() - start;
}

beforeEach(() => {
  sockets = [];
  vi.useFakeTimers();
  vi.stubGlobal('WebSocket', Socket);
  line = new Line(() => '', { heard() {}, lost() {} });
  line.open();
  hear('room');
});
afterEach(() => {
  vi.useRealTimers();
  vi.unstubAllGlobals();
});

test('a quiet socket that answers its pings is kept, and one that does not is replaced', () => {
  pass(11);
  hear('pong');
  pass(11);
  expect(sockets.map((socket) => socket.sent)).toEqual([['ping', 'ping']]);
  pass(4);
  expect(sockets.map((socket) => socket.readyState)).toEqual([3, 0]);
});

test('a request with no answer finds a dead socket within seconds, however often it is made', () => {
  line.send({ type: 'start' });
  pass(2);
  line.send({ type: 'start' });
  pass(4);
  expect(sockets).toHaveLength(2);
});

test('attempts slow down to a limit, and are quick again after a success', () => {
  const waits = Array.from({ length: 12 }, () => {
    drop();
    return wait();
  });
  expect(waits[0]).toBeLessThanOrEqual(400);
  expect(Math.min(...waits.slice(5))).toBeGreaterThanOrEqual(3000);
  expect(Math.max(...waits)).toBeLessThanOrEqual(6000);
  expect(new Set(waits.slice(5)).size).toBeGreaterThan(1);
  hear('room');
  drop();
  expect(wait()).toBeLessThanOrEqual(400);
});

test('waking tries at once, and asks an open socket whether it is alive', () => {
  line.check();
  expect(latest().sent).toEqual(['ping']);
  drop();
  line.check();
  expect(sockets).toHaveLength(2);
});

test.each([4429, 4503])('a busy server (%i) is tried again slowly', (code) => {
  drop(code);
  expect(wait()).toBeGreaterThanOrEqual(10_000);
  expect(sockets).toHaveLength(2);
});

test('a room that is gone, or has been left, is not tried again', () => {
  drop(4404);
  line.check();
  pass(600);
  expect(sockets).toHaveLength(1);
  line.open();
  line.close();
  pass(600);
  expect(sockets).toHaveLength(2);
});
