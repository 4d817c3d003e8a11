import './library.css';
import { Button } from '@mantine/core';
import { IconPlus } from '@tabler/icons-react';
import { Link, useRoute } from 'wouter';
import { useOperation } from '../../kit/api/client';
import { Screen } from '../../kit/components/layout';
import { Empty, Loaded } from '../../kit/components/states';
import { ExportAllButton, ImportButton } from './files';
import { ItemEditor } from './item-editor';
import { ItemList } from './item-list';
import type { LibraryKind } from './kind';

function OpenItem<Content extends object>({ kind, id }: { kind: LibraryKind<Content>; id: string }) {
  const query = useOperation('get_library_item', { kind: kind.kind, id });
  return <Loaded query={query}>{({ item }) => <ItemEditor kind={kind} item={item} />}</Loaded>;
}

/** The list and the editor for one kind of item, at the routes `/`, `/new` and `/ID`. */
export function LibraryScreen<Content extends object>({ kind }: { kind: LibraryKind<Content> }) {
  const id = useRoute('/:id')[1]?.id;
  const items = useOperation('list_library_items', { kind: kind.kind, trashed: false }).data?.items;
  const newButton = (variant: string) => (
    <Button component={Link} href="/new" variant={variant} leftSection={<IconPlus size={14} />}>
      New {kind.noun}
    </Button>
  );

  return (
    <Screen
      title={kind.title}
      actions={
        <>
          <ImportButton kind={kind.kind} plainExtension={kind.plainExtension} />
          <ExportAllButton kind={kind.kind} disabled={!items?.length} />
          {newButton('filled')}
        </>
      }
    >
      <div className="library" data-open={id !== undefined} data-empty={items?.length === 0}>
        <ItemList kind={kind} openId={id} />
        <div className="panel library-pane">
          {id === undefined && (
            <Empty icon={kind.icon} title={`Choose a ${kind.noun}, or write one`} action={newButton('default')}>
              {kind.about}
            </Empty>
          )}
          {id === 'new' && <ItemEditor kind={kind} item={undefined} />}
          {id !== undefined && id !== 'new' && <OpenItem key={id} kind={kind} id={id} />}
        </div>
      </div>
    </Screen>
  );
}
