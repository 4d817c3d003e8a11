import { useMutation } from '@tanstack/react-query';
import type { OpenChart, Workspace } from '#shared/catalogue/charts';
import { call, queryClient, showError, useOperation } from '../../kit/api/client';
import { choose, useChosen } from '../../kit/state/choices';

const SAVING = 'update_chart_workspace';

export const showChart = (id: string): void => choose('chart', id);

export function useWorkspace(account_id: string) {
  const query = useOperation('get_chart_workspace', { account_id });
  const activeId = useChosen('chart');
  const charts = query.data?.charts ?? [];
  const active = charts.find(({ id }) => id === activeId) ?? charts[0];

  const saving = useMutation({
    mutationKey: [SAVING],
    // One at a time, so that the last edit is the one that stays.
    scope: { id: SAVING },
    mutationFn: (patch: Partial<Workspace>) => call('update_chart_workspace', { account_id, ...patch }),
    onError: showError,
    // A read that overtook the save has put the old workspace back, and a save sends no event.
    onSettled() {
      if (queryClient.isMutating({ mutationKey: [SAVING] }) === 1) void query.refetch();
    },
  });

  /** Shows the change at once, and takes it back if it is refused. */
  function update(patch: Partial<Workspace>): void {
    const queryKey = ['get_chart_workspace', { account_id }];
    void queryClient.cancelQueries({ queryKey });
    queryClient.setQueryData(queryKey, { ...query.data, ...patch });
    saving.mutate(patch);
  }

  function open(chart: Omit<OpenChart, 'id'>): void {
    const id = crypto.randomUUID();
    update({ charts: [...charts, { ...chart, id, opened_by: undefined }] });
    showChart(id);
  }

  const edit = (patch: Partial<OpenChart>): void =>
    update({
      charts: charts.map((chart) => (chart === active ? { ...chart, ...patch, opened_by: undefined } : chart)),
    });

  return {
    query,
    charts,
    active,
    update,
    open,
    edit,
    close: (): void => update({ charts: charts.filter((chart) => chart !== active) }),
    pickSymbol: (symbol: string): void =>
      active ? edit({ symbol }) : open({ symbol, timeframe: 'H1', indicators: [] }),
  };
}

export type WorkspaceControls = ReturnType<typeof useWorkspace>;
