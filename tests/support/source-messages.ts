import { globSync, readFileSync } from 'node:fs';
import ts from 'typescript-6';

export interface SourceMessage {
  file: string;
  /** With a sample in place of each value: an id or an ISO time where the code puts one. */
  text: string;
  /** The error or denial code written beside it, if any. */
  code: string | undefined;
}

function sampleOf(value: ts.Expression): string {
  const source = value.getText();
  if (/^toIso/.test(source)) return '2025-03-04T10:00:00Z';
  if (/^(listOperation|options\.listedBy)$/.test(source)) return 'list_things';
  return /^[\w.?]*(\bid|_id|Id)$/.test(source) ? 'any_6w3d7y69hx' : 'X';
}

function textOf(node: ts.Node): string | undefined {
  if (ts.isStringLiteralLike(node)) return node.text;
  if (ts.isTemplateExpression(node))
    return node.head.text + node.templateSpans.map((span) => sampleOf(span.expression) + span.literal.text).join('');
  if (!ts.isBinaryExpression(node) || node.operatorToken.kind !== ts.SyntaxKind.PlusToken) return undefined;
  return `${textOf(node.left) ?? 'X'}${textOf(node.right) ?? 'X'}`;
}

function codeBeside(node: ts.Node): string | undefined {
  const { parent } = node;
  if (ts.isPropertyAssignment(parent)) {
    const own = parent.parent.properties.find(({ name }) => name?.getText() === 'code');
    return own && ts.isPropertyAssignment(own) ? textOf(own.initializer) : codeBeside(parent.parent);
  }
  if (!ts.isCallOrNewExpression(parent)) return undefined;
  const [first] = parent.arguments ?? [];
  return first && first !== node && ts.isStringLiteral(first) ? first.text : undefined;
}

/** Of a call whose message no trader is shown, the parts that stand in for it. */
function shownInstead(node: ts.Node): ts.Expression[] | undefined {
  if (!ts.isCallOrNewExpression(node)) return undefined;
  const [, , options] = node.arguments ?? [];
  const name = node.expression.getText();
  if (name === 'emptyPeriod' || name.endsWith('.describe')) return [];
  return name === 'AppError' && options && /\bplain\b|faultsOf/.test(options.getText()) ? [options] : undefined;
}

/** Every sentence in the core's source that a screen could be handed. */
export function sourceMessages(): SourceMessage[] {
  const files = globSync(['src/{main,engine}/**/*.ts', 'src/shared/*.ts']).filter((file) => !file.endsWith('.test.ts'));
  return files.flatMap((path) => {
    const found: SourceMessage[] = [];
    function visit(node: ts.Node): void {
      const instead = shownInstead(node);
      if (instead) return void instead.map(visit);
      const text = textOf(node);
      const code = text === undefined ? undefined : codeBeside(node);
      if (text?.includes(' ') && (/\.( |$)/.test(text) || /^[a-z_]+$/.test(code ?? '')))
        found.push({ file: path.replaceAll('\\', '/'), text, code });
      if (!ts.isBinaryExpression(node) || text === undefined) ts.forEachChild(node, visit);
    }
    visit(ts.createSourceFile(path, readFileSync(path, 'utf8'), ts.ScriptTarget.Latest, true));
    return found;
  });
}
