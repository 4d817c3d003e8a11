import type { ReactNode } from 'react';
import { Route, Switch } from 'wouter';
import type { SessionView } from '#shared/catalogue/sessions';
import { useOperation } from '../../kit/api/client';
import { Loaded } from '../../kit/components/states';
import { useAccount } from '../../kit/state/desk';
import { SessionList } from './session-list';
import { SessionPage } from './session-page';
import { blankValues, valuesOf } from './wizard/values';
import { Wizard } from './wizard/wizard';

function WithSession({ id, children }: { id: string; children(session: SessionView): ReactNode }) {
  return <Loaded query={useOperation('get_session', { session_id: id })}>{({ session }) => children(session)}</Loaded>;
}

function NewSession() {
  const account = useAccount();
  return account && <Wizard initial={blankValues(account.id)} />;
}

function SessionFromIdea({ ideaId }: { ideaId: string }) {
  const account = useAccount();
  return (
    <Loaded query={useOperation('get_trade_idea', { trade_idea_id: ideaId })}>
      {({ trade_idea: { name, symbol } }) =>
        account && <Wizard key={ideaId} initial={{ ...blankValues(account.id), name, symbol, idea_ids: [ideaId] }} />
      }
    </Loaded>
  );
}

export function SessionsScreen() {
  return (
    <Switch>
      <Route path="/new" component={NewSession} />
      <Route path="/new/idea/:id">{({ id }) => <SessionFromIdea ideaId={id} />}</Route>
      <Route path="/:id/edit">
        {({ id }) => (
          <WithSession id={id}>
            {(session) => <Wizard key={id} sessionId={id} initial={valuesOf(session)} />}
          </WithSession>
        )}
      </Route>
      <Route path="/:id">
        {({ id }) => <WithSession id={id}>{(session) => <SessionPage key={id} session={session} />}</WithSession>}
      </Route>
      <Route component={SessionList} />
    </Switch>
  );
}
