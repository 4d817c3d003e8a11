import { Button, Group, NavLink, Stack } from '@mantine/core';
import { IconSearch, IconTrash } from '@tabler/icons-react';
import { useState } from 'react';
import { Link } from 'wouter';
import type { LibrarySummary } from '#shared/catalogue/library';
import type { ItemKind } from '#shared/library-kinds';
import { useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { Segments } from '../../kit/components/picker';
import { SearchBox } from '../../kit/components/search-box';
import { Empty, Loaded } from '../../kit/components/states';
import { useKept } from '../../kit/forms/unsaved';
import type { LibraryKind } from './kind';
import { draftKey } from './use-draft';

const SHELVES = { library: 'Library', trash: 'Trash' };

function ItemRow({ kind, item, open }: { kind: ItemKind; item: LibrarySummary; open: boolean }) {
  const unsaved = useKept(draftKey(kind, item.id)) !== undefined;
  const byAgent = item.updated_by.kind === 'agent' && <Tag color="grape">Agent</Tag>;
  return (
    <NavLink
      component={Link}
      href={`/${item.id}`}
      active={open}
      aria-current={open ? 'page' : undefined}
      label={item.name}
      description={item.summary}
      rightSection={unsaved ? <Tag color="yellow">Unsaved</Tag> : byAgent}
      styles={{ description: { color: open ? 'inherit' : undefined, opacity: 1 } }}
      bdrs="sm"
      noWrap
    />
  );
}

interface Props {
  kind: Pick<LibraryKind<unknown>, 'kind' | 'title' | 'noun' | 'icon' | 'about'>;
  openId: string | undefined;
}

export function ItemList({ kind, openId }: Props) {
  const [trashed, setTrashed] = useState(false);
  const [search, setSearch] = useState('');
  const query = useOperation('list_library_items', { kind: kind.kind, trashed });
  const isWanted = ({ name, summary }: LibrarySummary) =>
    `${name} ${summary}`.toLowerCase().includes(search.trim().toLowerCase());

  const write = (
    <Button component={Link} href="/new" variant="default">
      Write the first
    </Button>
  );
  const nothing = search ? (
    <Empty icon={IconSearch} title="Nothing matches">
      Try a shorter search.
    </Empty>
  ) : trashed ? (
    <Empty icon={IconTrash} title="The trash is empty">
      What you or an agent delete is kept here, and can be restored.
    </Empty>
  ) : (
    <Empty icon={kind.icon} title={`No ${kind.title.toLowerCase()} yet`} action={!openId && write}>
      {!openId && `${kind.about} `}You can also import a file, or ask an agent for one.
    </Empty>
  );

  return (
    <Stack component="section" aria-label={kind.title} className="panel library-list" gap={4} p={6}>
      <Group gap={6} wrap="nowrap" mb={2}>
        <SearchBox
          type="search"
          aria-label={`Search ${kind.title.toLowerCase()}`}
          placeholder="Search"
          flex={1}
          value={search}
          onChange={setSearch}
        />
        <Segments
          label="Show"
          options={SHELVES}
          value={trashed ? 'trash' : 'library'}
          onChange={(shelf) => setTrashed(shelf === 'trash')}
        />
      </Group>
      <Loaded query={query}>
        {({ items }) =>
          items.some(isWanted)
            ? items
                .filter(isWanted)
                .map((item) => <ItemRow key={item.id} kind={kind.kind} item={item} open={item.id === openId} />)
            : nothing
        }
      </Loaded>
    </Stack>
  );
}
