import { Component, type ReactNode, Suspense } from 'react';
import { Redirect, Route, Switch } from 'wouter';
import { Loaded, Loading } from '../kit/components/states';
import { SCREENS } from './screens';

/** Without this, a screen that throws would take the cards and the Halt button down with it. */
class Contained extends Component<{ children: ReactNode }, { error: Error | null }> {
  override state = { error: null };

  static getDerivedStateFromError = (cause: unknown) => ({ error: new Error(`This screen failed: ${cause}`) });

  override render() {
    const query = { data: true, error: this.state.error, refetch: () => location.reload() };
    return <Loaded query={query}>{() => this.props.children}</Loaded>;
  }
}

export function OpenScreen() {
  return (
    <Switch>
      {SCREENS.map(({ path, component: Screen }) => (
        <Route key={path} path={path} nest={path !== '/'}>
          <Contained key={path}>
            <Suspense fallback={<Loading />}>
              <Screen />
            </Suspense>
          </Contained>
        </Route>
      ))}
      <Redirect to="/" />
    </Switch>
  );
}
