import type { SessionView } from '#shared/catalogue/sessions';
import { useOperation } from '../../kit/api/client';
import { Notes } from '../../kit/components/notes';

/** Says which of its reports and learnings a session is not shown at present. */
export function UnreadFindings({ session: { id, archived } }: { session: Pick<SessionView, 'id' | 'archived'> }) {
  const { data } = useOperation('check_session_findings', archived ? null : { session_id: id });
  return <Notes notes={data?.notes ?? []} />;
}
