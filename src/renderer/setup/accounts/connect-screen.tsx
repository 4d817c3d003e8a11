import { useState } from 'react';
import { useOperation } from '../../kit/api/client';
import { LinkButton, Screen } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { ConfirmAccount } from './confirm-account';
import { type Found, PickTerminal } from './pick-terminal';

export function ConnectScreen() {
  const setup = useOperation('get_terminal_setup', {});
  const installed = useOperation('list_terminals', {});
  const [found, setFound] = useState<Found | null>(null);
  const cancel = <LinkButton href="/">Cancel</LinkButton>;
  return (
    <Screen title="Connect MetaTrader 5" actions={cancel}>
      {found && <ConfirmAccount found={found} onBack={() => setFound(null)} />}
      {/* Hidden and not removed, so that going back keeps what was typed. */}
      <div hidden={found !== null}>
        <Loaded query={setup}>
          {(python) => (
            <Loaded query={installed}>
              {({ terminals }) => <PickTerminal setup={python} terminals={terminals} onFound={setFound} />}
            </Loaded>
          )}
        </Loaded>
      </div>
    </Screen>
  );
}
