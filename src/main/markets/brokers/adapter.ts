import type { Actor } from '#shared/actor';
import type { Input } from '#shared/catalogue';
import type { AccountView, BindingView } from '#shared/catalogue/accounts';
import type { Check } from '#shared/checks';
import type { AccountLabel, BrokerId } from '#shared/trading';
import type { Broker, Feed } from './broker';

/** How an account reaches its broker. Only the trader sets it, and only its own adapter reads it. */
export type Binding = object;

/** An account's record, as an adapter sees it. */
export interface BrokerAccount {
  id: string;
  name: string;
  broker: BrokerId;
  label: AccountLabel;
  server: string;
  login: string;
  currency: string;
  binding: Binding | null;
  archivedAt: number | null;
}

export type NewAccount = Omit<BrokerAccount, 'id' | 'archivedAt'>;

/** What limits, counters and trades belong to, so that renaming or recreating an account escapes none of them. */
export const loginOf = ({ server, login }: Pick<BrokerAccount, 'server' | 'login'>): string => `${server}/${login}`;

/** The accounts of every broker, for an adapter to follow. */
export interface AccountRecords {
  list(): BrokerAccount[];
  get(id?: string): BrokerAccount;
  getActive(id: string): BrokerAccount;
  withLogin(server: string, login: string): BrokerAccount | undefined;
  change(actor: Actor, verb: 'updated', id: string, patch: { binding: Binding }): BrokerAccount;
}

/** What a broker's set-up operations do to accounts. It keeps the rules that hold at every broker. */
export interface Binder {
  /** Records a login that is only named so far. It counts as real money. */
  reserve(actor: Actor, named: Pick<NewAccount, 'name' | 'broker' | 'server' | 'login'>): BrokerAccount;
  bind(actor: Actor, fields: NewAccount & { binding: Binding }, options: { makeDefault: boolean }): BrokerAccount;
  viewOf(account: BrokerAccount): AccountView;
  /** Asks its broker first, so that an account which was just bound is not shown as offline. */
  freshViewOf(account: BrokerAccount): Promise<AccountView>;
}

/** What the trader may change of a binding. */
export type Amendment = Omit<Input<'configure_account'>, 'account_id' | 'name' | 'label'>;

/** How the trader connects a broker's accounts. Each account that it is given is its own. */
export interface Setup {
  show(binding: Binding): Partial<BindingView>;
  /** Whether the broker itself says so. Such an account cannot be labelled a demo. */
  holdsRealMoney(binding: Binding): boolean;
  /** Gives the binding to store. It throws at a setting that this broker lacks. */
  amend(account: BrokerAccount, amendment: Amendment): Binding;
  /** Nothing in them is a login number or a balance. */
  check(account: BrokerAccount): Promise<Check[]>;
  /** Checks what all of its accounts depend on. There is nothing to check until the trader has begun to set that up. */
  checkShared?(): Promise<Check[]>;
  /** Asks the broker why an account is no demo. Null when it is one. */
  whyNoDemo(account: BrokerAccount): Promise<string | null>;
  /** What a test trade is in, unless the trader names a symbol. */
  usualSymbol(feed: Feed): Promise<string>;
  /** What becomes of open trades while the app cannot reach them. */
  whileOffline: string;
  /** Runs once the account has been deleted. */
  release?(account: BrokerAccount): void | Promise<void>;
}

/** One kind of broker. All that is particular to it, its set-up included, is behind this. */
export interface Adapter {
  about: { name: string; markets: string; howToConnect: string };
  connect(account: BrokerAccount): Broker;
  /** Whether an account is set to keep one position in each symbol. It asks no broker. */
  nets(account: BrokerAccount): boolean;
  /** Absent from a broker that is built in. */
  setup?: Setup;
}

export type Adapters = Record<BrokerId, Adapter>;
