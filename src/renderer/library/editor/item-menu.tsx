import { ActionIcon, Menu } from '@mantine/core';
import { IconCopy, IconDots, IconDownload, IconTrash } from '@tabler/icons-react';
import { useLocation } from 'wouter';
import type { LibraryItem } from '#shared/catalogue/library';
import type { ItemKind } from '#shared/library-kinds';
import { useAction } from '../../kit/api/client';
import { useExport } from './files';

export function ItemMenu({ kind, item }: { kind: ItemKind; item: LibraryItem }) {
  const [, navigate] = useLocation();
  const exportFile = useExport(kind);
  const copy = useAction('save_library_item');
  const trash = useAction('trash_library_item');
  const duplicate = () =>
    copy.mutate(
      { kind, content: { ...item.content, name: `${item.name.slice(0, 110)} (copy)` } },
      { onSuccess: (saved) => navigate(`/${saved.item.id}`) },
    );

  return (
    <Menu position="bottom-end" shadow="md">
      <Menu.Target>
        <ActionIcon variant="default" size={30} aria-label="More actions">
          <IconDots size={16} />
        </ActionIcon>
      </Menu.Target>
      <Menu.Dropdown>
        <Menu.Item leftSection={<IconCopy size={14} />} onClick={duplicate}>
          Duplicate
        </Menu.Item>
        <Menu.Item leftSection={<IconDownload size={14} />} onClick={() => exportFile(item.id)}>
          Export
        </Menu.Item>
        <Menu.Item
          leftSection={<IconTrash size={14} />}
          disabled={item.trashed}
          onClick={() => trash.mutate({ kind, id: item.id })}
        >
          Move to the trash
        </Menu.Item>
      </Menu.Dropdown>
    </Menu>
  );
}
