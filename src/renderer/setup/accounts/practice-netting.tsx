import { Switch } from '@mantine/core';
import { useAction, useOperation } from '../../kit/api/client';

export function PracticeNetting() {
  const nets = useOperation('get_settings', {}).data?.settings.practice_netting;
  const update = useAction('update_settings');
  return (
    <Switch
      label="Netting"
      description="The account keeps one position in each symbol, with one stop. A change takes effect once it has no positions or orders."
      disabled={nets === undefined}
      checked={nets ?? false}
      onChange={({ currentTarget }) => update.mutate({ practice_netting: currentTarget.checked })}
    />
  );
}
