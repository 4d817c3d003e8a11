import { EventSource } from 'eventsource';
import type { Bridge } from '#shared/bridge';
import type { Outcome } from '#shared/errors';
import { UPLOAD_ROUTE } from '#shared/history-files';

const TOKEN_KEY = 'countersign-token';

/** Moves the token out of the address bar, so that it is not bookmarked or shown on a shared screen. */
function takeToken(): boolean {
  const token = /^#token=(.+)$/.exec(location.hash)?.[1];
  if (!token) return false;
  sessionStorage.setItem(TOKEN_KEY, token);
  history.replaceState(null, '', '#/');
  return true;
}

function httpBridge(): Bridge {
  takeToken();
  // After a restart the trader pastes a new address into the same tab, which by itself loads nothing.
  addEventListener('hashchange', () => takeToken() && location.reload());
  const headers = { Authorization: `Bearer ${sessionStorage.getItem(TOKEN_KEY)}` };

  async function post<T>(route: string, body: BodyInit): Promise<Outcome<T>> {
    try {
      const response = await fetch(route, { method: 'POST', headers, body });
      const answer = await response.json();
      return response.ok ? { result: answer } : answer;
    } catch {
      return { error: { code: 'unavailable', message: 'The app does not answer. It may have stopped.' } };
    }
  }

  return {
    call: (operation, input) => post(`/api/${operation}`, JSON.stringify(input)),
    locate: (file) => post(`${UPLOAD_ROUTE}?name=${encodeURIComponent(file.name)}`, file),
    listen(onEvent, onLink) {
      const source = new EventSource('/api/events', {
        fetch: (url, init) => fetch(url, { ...init, headers: { ...init.headers, ...headers } }),
      });
      source.onopen = () => onLink(true);
      source.onerror = () => onLink(false);
      source.onmessage = ({ data }) => onEvent(JSON.parse(data));
    },
  };
}

/** The desktop shell's preload provides one; a browser talks HTTP. */
export const bridge: Bridge = (window as { countersign?: Bridge }).countersign ?? httpBridge();
