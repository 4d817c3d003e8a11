import { IconHistory } from '@tabler/icons-react';
import { MAX_HISTORY_BYTES } from '#shared/history-files';
import { useOperation } from '../../kit/api/client';
import { ImportFileButton, useChosenFile } from '../../kit/components/import-file';
import { Panel, Screen } from '../../kit/components/layout';
import { Empty, Loaded } from '../../kit/components/states';
import { ImportDialog } from './import-dialog';
import { ReplayPanel } from './replay-panel';
import { SeriesList } from './series-list';

export function HistoryScreen() {
  const listed = useOperation('list_history', {});
  const history = listed.data?.history ?? [];
  const chosen = useChosenFile(MAX_HISTORY_BYTES, 'is over the limit of 1 GB. Split it by year.');
  const importButton = (
    <ImportFileButton chosen={chosen} inputLabel="History file">
      Import a file
    </ImportFileButton>
  );

  return (
    <Screen title="History" actions={history.length > 0 && importButton}>
      <Panel flush title="Imported">
        <Loaded query={listed}>
          {() =>
            history.length > 0 ? (
              <SeriesList history={history} />
            ) : (
              <Empty icon={IconHistory} title="No history yet" action={importButton}>
                In MetaTrader 5, choose View &gt; Symbols &gt; Bars &gt; Export Bars. Bars and ticks from MT4,
                Dukascopy, HistData, TradingView and NinjaTrader are read too.
              </Empty>
            )
          }
        </Loaded>
      </Panel>
      {history.length > 0 && <ReplayPanel history={history} />}
      {chosen.data && <ImportDialog file={chosen.data} onClose={chosen.reset} />}
    </Screen>
  );
}
