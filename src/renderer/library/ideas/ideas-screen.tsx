import { Group, TextInput } from '@mantine/core';
import { IconBulb } from '@tabler/icons-react';
import { type IdeaStatus, type TradeIdeaContent, tradeIdeaContent } from '#shared/catalogue/trade-ideas';
import { toIso } from '#shared/units';
import { LinkButton } from '../../kit/components/layout';
import { NumberField } from '../../kit/components/number-field';
import { ChoiceField } from '../../kit/components/picker';
import { toLocalField } from '../../kit/format/times';
import type { EditorProps, LibraryKind } from '../editor/kind';
import { LibraryScreen } from '../editor/library-screen';
import { MarkdownField } from '../editor/markdown-field';
import { SymbolField } from '../editor/symbol-field';

const SIDES = { either: 'Either', buy: 'Buy', sell: 'Sell' };
const LEVELS = [
  ['entry_price', 'Entry price'],
  ['stop_loss', 'Stop-loss'],
  ['take_profit', 'Take-profit'],
] as const;
const STATUSES: Record<IdeaStatus, string> = {
  active: 'Active',
  executed: 'Executed',
  closed: 'Closed',
  invalidated: 'Invalidated',
  expired: 'Expired',
};

function IdeaEditor({ form, item }: EditorProps<TradeIdeaContent>) {
  const { values, set, text } = form;
  return (
    <>
      <TextInput label="Name" required {...text('name')} />
      <Group grow align="flex-start">
        <SymbolField required {...text('symbol')} onChange={(symbol) => set({ symbol })} />
        <ChoiceField
          label="Side"
          options={SIDES}
          value={values.side ?? 'either'}
          onChange={(side) => set({ side: side === 'either' ? null : side })}
        />
        <TextInput
          label="Expires (your time)"
          type="datetime-local"
          max="9999-12-31T00:00"
          value={toLocalField(values.expires_at)}
          error={form.errorAt('expires_at')}
          onChange={({ currentTarget: { value } }) => set({ expires_at: value ? toIso(Date.parse(value)) : null })}
        />
      </Group>
      <Group grow align="flex-start">
        {LEVELS.map(([field, label]) => (
          <NumberField
            key={field}
            label={label}
            value={values[field]}
            error={form.errorAt(field)}
            onChange={(level) => set({ [field]: level === '' ? null : level })}
          />
        ))}
      </Group>
      <MarkdownField label="Thesis" required placeholder="What you expect, and why" {...text('thesis')} />
      <MarkdownField label="Conditions" placeholder="What must happen before entering" {...text('conditions')} />
      <MarkdownField label="Invalidation" placeholder="What would prove it wrong" {...text('invalidation')} />
      {item && (
        <Group align="flex-start">
          <ChoiceField
            label="Status"
            w={150}
            options={STATUSES}
            value={values.status}
            onChange={(status) => set({ status })}
          />
          <TextInput label="Note on the status" flex={1} {...text('status_note')} />
        </Group>
      )}
    </>
  );
}

const IDEAS: LibraryKind<TradeIdeaContent> = {
  kind: 'trade_idea',
  title: 'Trade ideas',
  noun: 'trade idea',
  icon: IconBulb,
  about:
    'A trade idea is a plan for one trade: a thesis, the conditions for entering, and an expiry. It places no order by itself.',
  schema: tradeIdeaContent,
  blank: { ...tradeIdeaContent.parse({ name: '-', symbol: '-', thesis: '-' }), name: '', symbol: '', thesis: '' },
  Editor: IdeaEditor,
  Actions: ({ item, content, dirty }) =>
    content.status === 'active' &&
    !dirty && <LinkButton href={`~/sessions/new/idea/${item.id}`}>Start a session</LinkButton>,
};

export const IdeasScreen = () => <LibraryScreen kind={IDEAS} />;
