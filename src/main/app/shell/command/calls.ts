import type { Arguments, OperationName, Output } from '#shared/catalogue';
import { unwrap } from '#shared/errors';
import { commandLine } from '../../api/callers';
import { type Installation, startInstance } from '../instance';
import { joinOrStart } from '../running-app';

export type Call = <Name extends OperationName>(name: Name, input: Arguments<Name>) => Promise<Output<Name>>;

/** Runs a command against the running app, or, when there is none, against a core that lives as long as the command. */
export async function withApp<T>(installation: Installation, work: (call: Call) => Promise<T>): Promise<T> {
  const outcome = await joinOrStart(installation.databasePath, () =>
    startInstance(installation, { background: true, raiseUi() {} }),
  );
  const send = (name: string, input: unknown) =>
    'running' in outcome ? outcome.running.call(name, input) : outcome.started.app.dispatch(commandLine, name, input);
  try {
    return await work(async (name, input) => unwrap(await send(name, input)) as Output<typeof name>);
  } finally {
    await ('running' in outcome ? outcome.running.close() : outcome.started.stop());
  }
}
