import { useEffect, useEffectEvent, useState } from 'react';
import { useOperation } from '../../kit/api/client';
import { useAppEvent } from '../../kit/api/events';
import { setDockOpen } from '../../kit/state/desk';
import { chime } from './chime';

const OUTCOMES_KEPT = 3;
/** The sound waits until the card is drawn: opening an audio device is slow. */
const CHIME_DELAY_MS = 200;

export const useCards = () => useOperation('list_cards', {}, { refresh: 'ticks' });

/** The waiting cards and the latest outcomes. A new card opens the dock and sounds. */
export function useApprovals() {
  const query = useCards();
  const sound = useOperation('get_settings', {}).data?.settings.sound;
  const cards = query.data?.cards ?? [];
  const waitingIds = cards.map(({ request }) => request.request_id);
  const [seenIds, setSeenIds] = useState<string[]>([]);
  const newest = waitingIds.findLast((id) => !seenIds.includes(id));

  const greet = useEffectEvent(() => {
    setSeenIds(
      [...new Set([...seenIds, ...waitingIds])].filter(
        (id, index, all) => waitingIds.includes(id) || index >= all.length - 50,
      ),
    );
    setDockOpen(true);
    if (sound) setTimeout(chime, CHIME_DELAY_MS);
  });
  useEffect(() => {
    if (newest) greet();
  }, [newest]);

  useAppEvent((event) => {
    if (event.type !== 'show_request') return;
    setDockOpen(true);
    requestAnimationFrame(() => document.getElementById(event.requestId)?.scrollIntoView());
  });

  return {
    error: query.error,
    cards,
    outcomeIds: seenIds
      .filter((id) => !waitingIds.includes(id))
      .slice(-OUTCOMES_KEPT)
      .reverse(),
    dismiss: (id: string) => setSeenIds(seenIds.filter((other) => other !== id)),
  };
}
