import { Button, Group, SimpleGrid, Stack, Text } from '@mantine/core';
import { IconDroplet } from '@tabler/icons-react';
import type { Output } from '#shared/catalogue';
import { GLOBAL, type Leak } from '#shared/catalogue/leaks';
import type { ScopeInput } from '#shared/catalogue/statistics';
import { useAction, useOperation } from '../../kit/api/client';
import { Tag } from '../../kit/components/badges';
import { DataTable } from '../../kit/components/data-table';
import { Amount, Stat } from '../../kit/components/figures';
import { Hint, Muted, Panel, TextButton, TextLink } from '../../kit/components/layout';
import { Notes } from '../../kit/components/notes';
import { Picker } from '../../kit/components/picker';
import { Empty, Loaded } from '../../kit/components/states';
import { showTab } from '../../kit/components/tab-strip';
import { counted, formatCount, UNKNOWN } from '../../kit/format/figures';
import { utcDate } from '../../kit/format/times';
import { namesById, useChoice } from '../../kit/state/choices';
import { showAccount, useAccount, useBoundAccounts } from '../../kit/state/desk';

type Found = Output<'find_leaks'>;

const WHY = { too_few: 'Too few later trades', not_repeated: 'Could be luck' };

function LeakPanel({ leak, found, target }: { leak: Leak; found: Found; target: string }) {
  const { currency, apply_to, breaches, later_from: split } = found;
  const apply = useAction('apply_leak');
  const inTopBar = useAccount();
  /** The trades in view may be those of an account on which the limit does not hold. */
  function open(screen: string, tab: string): void {
    const limited = apply_to === GLOBAL ? inTopBar?.id : apply_to;
    if (limited) showAccount(limited);
    showTab(screen, tab);
  }
  const saving = (label: string, { trades, saved }: Leak['later']) => (
    <Stat label={label} size="lg" detail={`${counted(trades, 'trade')} denied`}>
      <Amount signed value={saved} currency={currency} />
    </Stat>
  );
  const action = leak.in_force ? (
    <Tag color="teal">{`In force on ${target}`}</Tag>
  ) : (
    <Button
      size="xs"
      loading={apply.isPending}
      disabled={leak.obstacle !== null}
      onClick={() => apply.mutate({ apply_to, rule: leak.rule })}
    >
      Apply to {target}
    </Button>
  );
  return (
    <Panel title={leak.title} actions={action}>
      <SimpleGrid cols={4} spacing="sm">
        {saving('Would have saved', leak)}
        {saving('Chosen on the earlier half', leak.earlier)}
        {saving(`Held from ${split && utcDate(split)}`, leak.later)}
        <Stat
          label="Breaches avoided"
          size="lg"
          detail={
            breaches === null
              ? 'The balance is unknown'
              : `${breaches ? `Of ${breaches}` : 'There were none'} under its loss limits`
          }
        >
          {leak.breaches_avoided ?? UNKNOWN}
        </Stat>
      </SimpleGrid>
      <Notes mt="xs" notes={[leak.obstacle ?? [], leak.notes].flat()} />
      {leak.in_force && (
        <Hint mt="xs">
          The <TextButton onClick={() => open('dashboard', 'Approval scorecard')}>Approval scorecard</TextButton>{' '}
          follows what it blocks. To change it, open{' '}
          <TextLink
            href="~/risk"
            onClick={() => open('risk', apply_to === GLOBAL ? 'Global limits' : 'Account limits')}
          >
            Risk
          </TextLink>
          .
        </Hint>
      )}
    </Panel>
  );
}

function Unproven({ unproven, currency }: Found) {
  const saved = (half: 'earlier' | 'later') => (row: Found['unproven'][number]) => (
    <>
      <Amount signed value={row[half].saved} currency={currency} /> <Hint span>({formatCount(row[half].trades)})</Hint>
    </>
  );
  return (
    <Panel title="Looked good, and did not hold" actions={<Hint>Brackets count the trades denied</Hint>} flush>
      <DataTable
        folding
        label="Rules that did not hold"
        rows={unproven}
        keyOf={({ title }) => title}
        columns={[
          ['Rule', ({ title }) => title],
          ['Saved, earlier half', saved('earlier')],
          ['Saved, later half', saved('later')],
          ['Verdict', ({ why }) => WHY[why], 'key'],
        ]}
      />
    </Panel>
  );
}

export function Leaks({ scope }: { scope: ScopeInput }) {
  const accounts = useBoundAccounts();
  const names = namesById(accounts);
  const own = scope.account_id ?? GLOBAL;
  const target = useChoice<string>(
    `leaks.target.${own}`,
    { [GLOBAL]: 'All accounts', ...names },
    own in names ? own : GLOBAL,
  );
  const query = useOperation('find_leaks', { ...scope, apply_to: target.value }, { keepPrevious: true });

  return (
    <Stack>
      <Group justify="space-between" wrap="nowrap" align="flex-start">
        <Hint>
          Your closed trades are replayed under limits that you could set. A rule is chosen on the earlier half of them,
          and counts as a leak only if it holds on the later half too.
        </Hint>
        <Group gap="xs" wrap="nowrap" style={{ flexShrink: 0 }}>
          <Muted>Limit for</Muted>
          <Picker label="Limit for" width={170} {...target} />
        </Group>
      </Group>
      <Loaded query={query}>
        {(found) => (
          <>
            <Notes notes={found.notes} />
            {found.verdict === 'found' ? (
              <Text size="sm">{found.summary}</Text>
            ) : (
              <div className="panel">
                <Empty
                  icon={IconDroplet}
                  title={found.verdict === 'none' ? 'No leak was found' : 'Too few trades to tell'}
                >
                  {found.summary}{' '}
                  {found.verdict === 'too_few' && (
                    <>
                      You can import a statement in the <TextLink href="~/journal">Journal</TextLink>.
                    </>
                  )}
                </Empty>
              </div>
            )}
            {found.leaks.map((leak) => (
              <LeakPanel key={leak.title} leak={leak} found={found} target={names[found.apply_to] ?? 'all accounts'} />
            ))}
            {found.unproven.length > 0 && <Unproven {...found} />}
          </>
        )}
      </Loaded>
    </Stack>
  );
}
