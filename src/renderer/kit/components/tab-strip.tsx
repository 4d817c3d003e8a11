import { Tabs, type TabsProps } from '@mantine/core';
import type { ReactNode } from 'react';
import { choose, useChosen } from '../state/choices';

interface Props extends Pick<TabsProps, 'keepMounted' | 'maw' | 'flex'> {
  /** The name under which the open tab is remembered. */
  name: string;
  /** Each tab's label and content. One whose content is false is left out. */
  tabs: Record<string, ReactNode>;
  /** The tab that is open until one is chosen, if not the first. */
  usual?: string;
  /** Shown after a tab's label. */
  marks?: Record<string, ReactNode>;
  /** Draws a panel around the tabs and their content. */
  framed?: boolean;
}

/** A tab's value becomes part of an element's id, which may hold no space. */
const idOf = encodeURIComponent;

export const showTab = (name: string, label: string): void => choose(`${name}.tab`, label);

export function TabStrip({ name, tabs, usual, marks, framed, ...rest }: Props) {
  const labels = Object.keys(tabs).filter((label) => tabs[label]);
  const last = useChosen(`${name}.tab`);
  return (
    <Tabs
      value={idOf(labels.find((label) => label === last) ?? usual ?? labels[0] ?? '')}
      onChange={(id) => id && showTab(name, decodeURIComponent(id))}
      className={framed ? 'panel' : undefined}
      keepMounted={false}
      miw={0}
      {...rest}
    >
      <Tabs.List {...(framed ? { px: 'xs', pt: 4 } : { mb: 'md' })}>
        {labels.map((label) => (
          <Tabs.Tab key={label} value={idOf(label)} rightSection={marks?.[label]}>
            {label}
          </Tabs.Tab>
        ))}
      </Tabs.List>
      {labels.map((label) => (
        <Tabs.Panel key={label} value={idOf(label)}>
          {tabs[label]}
        </Tabs.Panel>
      ))}
    </Tabs>
  );
}
