import {
  Anchor,
  type AnchorProps,
  Box,
  Button,
  type ButtonProps,
  Code,
  Group,
  Spoiler,
  Stack,
  Text,
  Title,
} from '@mantine/core';
import { createContext, type ReactNode, use } from 'react';
import { Link } from 'wouter';

export const Strong = Text.withProps({ size: 'sm', fw: 600 });
export const Muted = Text.withProps({ size: 'sm', c: 'dimmed' });
export const Hint = Text.withProps({ size: 'xs', c: 'dimmed' });
export const Caution = Text.withProps({ size: 'xs', c: 'var(--cs-warn)' });

/** A link within a sentence, where colour alone would not mark it. */
export const TextLink = (props: AnchorProps & { href: string; children: ReactNode; onClick?(): void }) => (
  <Anchor component={Link} inherit underline="always" {...props} />
);

export const TextButton = (props: { children: ReactNode; onClick(): void }) => (
  <Anchor component="button" type="button" inherit underline="always" {...props} />
);

export const LinkButton = (props: ButtonProps & { href: string; onClick?(): void }) => (
  <Button component={Link} variant="default" {...props} />
);

interface Titled {
  title: string;
  actions?: ReactNode;
  children: ReactNode;
}

/** Where the frame puts the tabs of a screen that has several pages. */
export const UnderTitle = createContext<ReactNode>(null);

/** Every screen scrolls in the same box, so one would open as far down as the last was left. */
const scrollToTop = (heading: HTMLElement | null) => void heading?.closest('main')?.scrollTo(0, 0);

export function Screen({ title, actions, children }: Titled) {
  return (
    <Stack gap="md" p="lg" maw={1500} mx="auto">
      <Group ref={scrollToTop} justify="space-between" mih={30}>
        <Title order={1}>{title}</Title>
        <Group gap="xs">{actions}</Group>
      </Group>
      {use(UnderTitle)}
      {children}
    </Stack>
  );
}

/** `flush` is for tables and rows, which bring their own padding. */
export function Panel({ title, actions, children, flush = false }: Titled & { flush?: boolean }) {
  return (
    <Box component="section" className="panel" aria-label={title}>
      <Group justify="space-between" px="md" pt="sm" pb="xs">
        <Title order={2}>{title}</Title>
        {actions}
      </Group>
      <Box px={flush ? 0 : 'md'} pb={flush ? 4 : 'md'}>
        {children}
      </Box>
    </Box>
  );
}

/** Text that an agent wrote. It is only ever text. */
export function Quoted({ children }: { children: string }) {
  return (
    <Text component="blockquote" className="quoted" size="sm" pl={10}>
      {children}
    </Text>
  );
}

export const QuotedInBrief = ({ children }: { children: string }) => (
  <Spoiler maxHeight={58} showLabel="Read all" hideLabel="Show less" fz="xs" transitionDuration={0}>
    <Quoted>{children}</Quoted>
  </Spoiler>
);

/** Text exactly as a model was sent it. */
export function Verbatim({ children }: { children: ReactNode }) {
  return (
    <Code block style={{ whiteSpace: 'pre-wrap', wordBreak: 'break-word' }}>
      {children}
    </Code>
  );
}
