import { Box, Button } from '@mantine/core';
import { useDisclosure } from '@mantine/hooks';
import { useState } from 'react';
import { useLocation } from 'wouter';
import type { BacktestView } from '#shared/catalogue/backtests';
import { call, useOperation } from '../../kit/api/client';
import { ConfirmDialog } from '../../kit/components/confirm-dialog';
import { Muted, Screen, TextLink } from '../../kit/components/layout';
import { Loaded } from '../../kit/components/states';
import { spellParams } from '../../kit/components/strategy-fields';
import { JobProgress } from '../../kit/jobs/job-progress';
import { DeployDialog } from '../deployments/deploy-dialog';
import { CoveragePanel } from './coverage-panel';
import { EquityPanel } from './equity-panel';
import { ResultsView } from './results-view';
import { RunDialog, type RunWish } from './run-dialog';
import { SweepView } from './sweep-view';
import { AnalyzerPanel, TesterPanel } from './tester-panel';
import { VerdictPanel } from './verdict-panel';
import { choiceFrom, KIND_LABELS, revisionOf, titleOf } from './wording';

function DeleteButton({ id, isEvidence }: { id: string; isEvidence: boolean }) {
  const [asking, question] = useDisclosure();
  const [, navigate] = useLocation();
  return (
    <>
      <Button variant="default" onClick={question.open}>
        Delete
      </Button>
      <ConfirmDialog
        opened={asking}
        onClose={question.close}
        title="Delete this backtest?"
        confirm="Delete for good"
        run={() => call('delete_backtest', { backtest_id: id }).then(() => navigate('/'))}
      >
        Its results and trades are removed for good.{isEvidence && ' It still counts in its strategy’s verdicts.'}
      </ConfirmDialog>
    </>
  );
}

function subjectPathOf({ strategy_id, session_id, settings, revision }: BacktestView): string {
  const elsewhere = settings.tester ?? settings.analyzer;
  if (elsewhere) return `~/drafts/${elsewhere.draft_id}/${revision}`;
  return strategy_id ? `~/strategies/${strategy_id}/${revision}` : `~/sessions/${session_id}`;
}

function Backtest({ backtest }: { backtest: BacktestView }) {
  const { id, kind, state, coverage, results, sweep, params, settings, verdict } = backtest;
  const [wish, setWish] = useState<RunWish | null>(null);
  const [deploying, deployDialog] = useDisclosure();
  const choice = choiceFrom(backtest);
  const fixed = Object.keys(params).filter((name) => !sweep?.swept.includes(name));
  const run = (next: RunWish['kind'], chosen = params) =>
    choice && setWish({ kind: next, initial: { ...choice, params: chosen }, like: backtest });

  const actions = state !== 'running' && (
    <>
      <DeleteButton id={id} isEvidence={verdict !== null} />
      {choice && (
        <Button variant="default" onClick={() => run('sweep')}>
          Sweep
        </Button>
      )}
      {choice && kind === 'single' && (
        <Button variant="default" onClick={() => run('single')}>
          Run again
        </Button>
      )}
      {choice && results && <Button onClick={deployDialog.open}>Deploy</Button>}
    </>
  );
  return (
    <Screen title={titleOf(backtest)} actions={actions}>
      <Muted mt={-12}>
        {KIND_LABELS[kind]} ·{' '}
        {backtest.revision > 0 ? (
          <TextLink href={subjectPathOf(backtest)}>{revisionOf(backtest)}</TextLink>
        ) : (
          revisionOf(backtest)
        )}
        {fixed.length > 0 && ` · ${spellParams(params, fixed)}`}
      </Muted>
      {state !== 'done' && (
        <Box className="panel" p="md">
          <JobProgress jobId={backtest.job_id} />
        </Box>
      )}
      {verdict && <VerdictPanel backtest={backtest} verdict={verdict} />}
      {(results || sweep) && <EquityPanel backtest={backtest} />}
      {coverage && <CoveragePanel backtest={backtest} coverage={coverage} />}
      {settings.tester && <TesterPanel backtest={backtest} tester={settings.tester} />}
      {settings.analyzer && <AnalyzerPanel backtest={backtest} {...settings.analyzer} />}
      {results && <ResultsView backtest={backtest} results={results} />}
      {sweep && <SweepView backtest={backtest} sweep={sweep} onRerun={(chosen) => run('single', chosen)} />}
      {wish && <RunDialog {...wish} onClose={() => setWish(null)} />}
      {deploying && choice && <DeployDialog initial={choice} onClose={deployDialog.close} />}
    </Screen>
  );
}

export function BacktestPage({ id }: { id: string }) {
  const query = useOperation('get_backtest', { backtest_id: id });
  return <Loaded query={query}>{({ backtest }) => <Backtest backtest={backtest} />}</Loaded>;
}
