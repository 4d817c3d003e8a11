import { Checkbox, SimpleGrid, Textarea, TextInput, Title } from '@mantine/core';
import { IconPackage } from '@tabler/icons-react';
import { type DataPackageContent, dataPackageContent } from '#shared/catalogue/data-packages';
import type { EditorProps, LibraryKind } from '../editor/kind';
import { LibraryScreen } from '../editor/library-screen';
import { Preview } from './preview';
import { ReferenceRows } from './reference-rows';
import { TimeframeRows } from './timeframe-rows';

const EXTRAS = [
  ['include_account', 'Account', 'Balance, equity, free margin and open trades'],
  ['include_risk', 'Risk headroom', 'Today’s P&L, what may still be lost, and the limits'],
  ['include_recent_trades', 'Recent trades', 'The session’s last five, with their results'],
  ['include_news', 'News', 'Events for the symbol’s currencies in the next 24 hours'],
] as const;

function PackageEditor({ form }: EditorProps<DataPackageContent>) {
  return (
    <>
      <Preview content={form.values} />
      <TextInput label="Name" required {...form.text('name')} />
      <Textarea label="Description" autosize {...form.text('description')} />
      <TimeframeRows form={form} />
      <ReferenceRows form={form} />
      <Title order={3} mt="xs">
        Also include
      </Title>
      <SimpleGrid cols={2} spacing="sm">
        {EXTRAS.map(([field, label, description]) => (
          <Checkbox
            key={field}
            label={label}
            description={description}
            checked={form.values[field]}
            onChange={({ currentTarget }) => form.set({ [field]: currentTarget.checked })}
          />
        ))}
      </SimpleGrid>
    </>
  );
}

const DATA_PACKAGES: LibraryKind<DataPackageContent> = {
  kind: 'data_package',
  title: 'Data packages',
  noun: 'data package',
  icon: IconPackage,
  about:
    'A data package decides what an agent sees before each decision: candles, indicators, charts, news and your account.',
  schema: dataPackageContent,
  blank: { ...dataPackageContent.parse({ name: '-', timeframes: [{ timeframe: 'H1', bars: 50 }] }), name: '' },
  Editor: PackageEditor,
};

export const DataPackagesScreen = () => <LibraryScreen kind={DATA_PACKAGES} />;
