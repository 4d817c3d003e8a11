import { createWeb } from '../../platform/web/handlers';
import type { WithSessions } from './sessions';

export type WithWeb = ReturnType<typeof composeWeb>;

export function composeWeb(parts: WithSessions) {
  const web = createWeb(parts);
  return { ...parts, web, handlers: { ...parts.handlers, ...web.handlers } };
}
