import { ActionIcon, type ActionIconProps, Tooltip } from '@mantine/core';
import type { Icon } from '@tabler/icons-react';

export function IconButton({
  label,
  icon: Picture,
  ...props
}: ActionIconProps & { label: string; icon: Icon; onClick(): void }) {
  return (
    <Tooltip label={label}>
      <ActionIcon variant="subtle" color="gray" aria-label={label} {...props}>
        <Picture size={16} />
      </ActionIcon>
    </Tooltip>
  );
}
