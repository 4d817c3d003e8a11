import { Autocomplete, SimpleGrid, TagsInput } from '@mantine/core';
import { MAX_BASKET } from '#shared/baskets';
import type { ParamSpec, ParamValues } from '#shared/catalogue/strategies';
import { TIMEFRAMES, type Timeframe } from '#shared/timeframes';
import { useOperation } from '../api/client';
import { namesById } from '../state/choices';
import { useAccount } from '../state/desk';
import { Hint } from './layout';
import { NumberField } from './number-field';
import { ChoiceField } from './picker';

/** A strategy on a market: what a backtest or a deployment starts from. */
export interface StrategyChoice {
  strategy_id: string;
  revision?: number | undefined;
  symbol: string;
  other_symbols?: string[] | undefined;
  timeframe: Timeframe;
  params: ParamValues;
}

export const choiceOf = (strategy_id: string): StrategyChoice => ({
  strategy_id,
  symbol: 'EURUSD',
  timeframe: 'H1',
  params: {},
});

export const spellParams = (params: ParamValues, names = Object.keys(params)): string =>
  names.map((name) => `${name} ${params[name]}`).join(', ');

interface Props {
  choice: StrategyChoice;
  onChange(choice: StrategyChoice): void;
}

export const useChosenStrategy = ({ strategy_id, revision }: StrategyChoice) =>
  useOperation('get_strategy', { strategy_id, revision });

/** What the strategy will do with the symbols. Nothing needs saying of a strategy of one symbol on one. */
function basketHint(declared: string[] | undefined, others: string[]): string | null {
  if (declared?.length) return `This strategy also uses ${declared.join(', ')}, in the same account.`;
  if (declared) return `This strategy watches all its symbols together. Give it up to ${MAX_BASKET}.`;
  return others.length > 0 ? 'A copy of the strategy trades each symbol, with shared margin and limits.' : null;
}

export function MarketFields({ choice, onChange, symbolError }: Props & { symbolError: string | undefined }) {
  const account = useAccount();
  const strategies = useOperation('list_strategies', { limit: 200 }).data?.strategies ?? [];
  const offered = useOperation('list_symbols', { account_id: account?.id, limit: 200 }, { refresh: 'never' }).data;
  const imported = useOperation('list_history', {}).data;
  const symbols = [
    ...(imported?.history.map(({ symbol }) => symbol) ?? []),
    ...(offered?.symbols.map(({ name }) => name) ?? []),
  ];
  const { other_symbols: others = [] } = choice;
  const hint = basketHint(useChosenStrategy(choice).data?.manifest?.symbols, others);
  return (
    <SimpleGrid spacing="sm" verticalSpacing={4} style={{ gridTemplateColumns: '3fr 2fr minmax(0, 4fr) 90px' }}>
      <ChoiceField
        label={choice.revision ? `Strategy, revision ${choice.revision}` : 'Strategy'}
        options={namesById(strategies)}
        value={choice.strategy_id}
        onChange={(id) => onChange({ ...choice, strategy_id: id, revision: undefined, params: {} })}
      />
      <Autocomplete
        label="Symbol"
        required
        data={[...new Set(symbols)]}
        value={choice.symbol}
        error={symbolError}
        onChange={(symbol) => onChange({ ...choice, symbol })}
      />
      <TagsInput
        label="Basket"
        placeholder={others.length > 0 ? undefined : 'Add more markets'}
        styles={{ inputField: { minWidth: 40 } }}
        maxTags={MAX_BASKET - 1}
        data={[...new Set(symbols)].filter((name) => name !== choice.symbol)}
        value={others}
        onChange={(other_symbols) => onChange({ ...choice, other_symbols })}
      />
      <ChoiceField
        label="Timeframe"
        options={TIMEFRAMES}
        value={choice.timeframe}
        onChange={(timeframe) => onChange({ ...choice, timeframe })}
      />
      {hint && <Hint style={{ gridColumn: '1 / -1' }}>{hint}</Hint>}
    </SimpleGrid>
  );
}

export function ParamField({ spec, choice, onChange }: Props & { spec: ParamSpec }) {
  const { name, type, min = Number.NEGATIVE_INFINITY, max, step } = spec;
  const value = choice.params[name] ?? spec.initial;
  const set = (next: ParamValues[string]) => onChange({ ...choice, params: { ...choice.params, [name]: next } });
  if (type === 'number') {
    return <NumberField label={name} required {...{ min, max, step }} value={value as number} onChange={set} />;
  }
  return (
    <ChoiceField
      label={name}
      options={spec.choices ?? ['true', 'false']}
      value={String(value)}
      onChange={(text) => set(type === 'boolean' ? text === 'true' : text)}
    />
  );
}

export const ParamFields = ({ specs, ...props }: Props & { specs: ParamSpec[] }) => (
  <SimpleGrid cols={3} spacing="sm">
    {specs.map((spec) => (
      <ParamField key={spec.name} spec={spec} {...props} />
    ))}
  </SimpleGrid>
);

/** The choice with a value for each parameter that the strategy declares, and for no other. */
export const settled = (choice: StrategyChoice, specs: ParamSpec[]): StrategyChoice => ({
  ...choice,
  params: Object.fromEntries(specs.map(({ name, initial }) => [name, choice.params[name] ?? initial])),
});
