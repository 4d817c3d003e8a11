import { Client } from '@modelcontextprotocol/sdk/client/index.js';
import { StdioClientTransport } from '@modelcontextprotocol/sdk/client/stdio.js';
import type { Handlers } from '#shared/catalogue';
import type { Command } from '#shared/catalogue/orientation';
import { type Check, failed, passed } from '#shared/checks';
import { messageOf } from '#shared/errors';
import { formatAmount } from '#shared/money';
import type { Venue, Venues } from '../../markets/accounts/venues';
import type { Uses } from '../../platform/events/foundation';
import type { KillSwitch } from '../../trading/risk/halt';
import type { RiskStatusOf } from '../../trading/risk/status';
import { TEST_AGENT } from './test-proposal';

const SERVER_TIMEOUT_MS = 15_000;

interface Needs extends Uses<'db' | 'mcpServer'> {
  venues: Venues;
  killSwitch: KillSwitch;
  riskStatusOf: RiskStatusOf;
  checkBrokers(): Promise<Check[]>;
}

/** `probe` says what it found, or throws what is wrong. */
async function check(name: string, fix: string, probe: () => string | Promise<string>): Promise<Check> {
  try {
    return passed(name, await probe());
  } catch (error) {
    return failed(name, messageOf(error), fix);
  }
}

async function listTools(server: Command): Promise<string> {
  const client = new Client({ name: TEST_AGENT, version: '1' });
  const patience = { timeout: SERVER_TIMEOUT_MS };
  try {
    await client.connect(new StdioClientTransport({ ...server, stderr: 'ignore' }), patience);
    return `It starts and lists ${(await client.listTools({}, patience)).tools.length} tools.`;
  } finally {
    await client.close();
  }
}

export function selfTestHandlers(needs: Needs): Handlers<'self_test'> {
  const { db, venues, killSwitch, riskStatusOf, mcpServer, checkBrokers } = needs;

  function probeDatabase(): string {
    // The whole file can take seconds to check, during which no order could be sent.
    const verdict = db.$client.pragma('quick_check(trades)', { simple: true });
    if (verdict !== 'ok') throw new Error(String(verdict));
    return 'The trade ledger passes SQLite’s check.';
  }

  function probeHalt(): string {
    const halt = killSwitch.current();
    if (halt) throw new Error(`Trading has been halted since ${halt.at}.`);
    return 'Trading is not halted.';
  }

  async function probeAccount(venue: Venue): Promise<string> {
    const offline = venue.offlineReason();
    if (offline) throw new Error(offline);
    const { equity, currency } = await riskStatusOf(venue);
    return `It answers, with an equity of ${formatAmount(equity, currency)}.`;
  }

  return {
    async self_test() {
      const [own, atBrokers] = await Promise.all([
        Promise.all([
          check('Database', 'Quit the app, and restore the database from a backup.', probeDatabase),
          check('MCP server', 'Install Countersign again.', () => listTools(mcpServer)),
          check('Halt', 'The trader lifts a halt in the top bar.', probeHalt),
          ...venues
            .all()
            .map((venue) =>
              check(`Account ${venue.account.name}`, 'Check its connection on the Accounts screen.', () =>
                probeAccount(venue),
              ),
            ),
        ]),
        checkBrokers(),
      ]);
      const checks = [...own, ...atBrokers];
      return { ok: checks.every(({ ok }) => ok), checks };
    },
  };
}
