// Electron for Windows cannot run here, so this shows only what is asked of it and what is made of its events.
import { EventEmitter } from 'node:events';
import { beforeEach, expect, it, vi } from 'vitest';
import { OPEN } from '../../../platform/runtime/toaster';

const asked: string[] = [];
const shown: Notification[] = [];

class Notification extends EventEmitter {
  closed = false;
  constructor(options: object) {
    super();
    Object.assign(this, options);
  }
  static isSupported = () => asked.push('register') > 0;
  show = () => shown.push(this);
  close = () => (this.closed = true);
}

vi.doMock('electron', () => ({ Notification, app: { setToastActivatorCLSID: (id: string) => asked.push(id) } }));
const { createWindowsToaster } = await import('./windows-toaster');

beforeEach(() => void [asked.splice(0), shown.splice(0)]);

function start() {
  const toaster = createWindowsToaster({ info() {}, warn() {}, error() {} });
  const choices: string[] = [];
  const show = (title: string, buttons = ['Approve', 'Reject']) =>
    toaster.show({ title, message: '', buttons, lifetimeMs: 1000 }, (choice) => choices.push(`${title}: ${choice}`));
  return { show, choices };
}

it('names the same activator at every start, before Electron registers it', () => {
  start();
  start();
  expect(asked).toEqual([expect.stringMatching(/^\{[\dA-F-]{36}\}$/), 'register', asked[0], 'register']);
});

it('gives each toast its own press, once, also from the Action Center', () => {
  const { show, choices } = start();
  for (const title of ['first', 'second', 'third']) show(title);
  for (let alerts = 0; alerts < 200; alerts++) show('alert', []);
  shown[1]?.emit('close', { reason: 'timedOut' });
  shown[1]?.emit('action', { actionIndex: 1 });
  shown[1]?.emit('action', { actionIndex: 0 });
  shown[0]?.emit('action', { actionIndex: 0 });
  shown[2]?.emit('click');
  expect(choices).toEqual(['second: Reject', 'first: Approve', `third: ${OPEN}`]);
});

it('removes a toast that is taken down, and takes no later press from it', () => {
  const { show, choices } = start();
  show('expired')();
  shown[0]?.emit('action', { actionIndex: 0 });
  expect([shown[0]?.closed, choices]).toEqual([true, []]);
});
