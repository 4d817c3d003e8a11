import type { SessionView } from '#shared/catalogue/sessions';
import { useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';

/** Marks, in a list, a session that trades without asking. */
export function MandateTag({ session }: { session: Pick<SessionView, 'id' | 'kind' | 'mode'> }) {
  const possible = session.mode === 'live' && session.kind !== 'external';
  const status = useOperation('get_mandate', possible ? { session_id: session.id } : null).data?.mandate?.status;
  if (status === 'lapsed') return <Tag color="yellow">Mandate lapsed</Tag>;
  return status === 'active' ? <Tag color="teal">Under mandate</Tag> : null;
}
