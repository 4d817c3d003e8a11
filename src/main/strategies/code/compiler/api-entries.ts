import ts from 'typescript-6';
import type { ApiEntry } from '#shared/catalogue/strategies';

function entryOf(name: string, node: ts.Node): ApiEntry {
  const comments = ts.getJSDocCommentsAndTags(node).filter(ts.isJSDoc);
  const text = ts.isInterfaceDeclaration(node) ? `interface ${name}` : node.getText();
  return {
    name,
    signature: text.replace(/^export (declare )?|;$/g, '').replace(/\s+/g, ' '),
    doc: comments.map(({ comment }) => ts.getTextOfJSDocComment(comment)?.replace(/\s+/g, ' ')).join(' '),
  };
}

/** Every documented name in the declarations, with each member of an interface as `Interface.member`. */
export function apiEntries(declarations: string): ApiEntry[] {
  const file = ts.createSourceFile('countersign.d.ts', declarations, ts.ScriptTarget.Latest, true);
  return file.statements
    .flatMap((statement) => {
      if (ts.isFunctionDeclaration(statement)) return entryOf(statement.name?.text ?? '', statement);
      if (!ts.isInterfaceDeclaration(statement)) return [];
      const owner = statement.name.text;
      const members = statement.members.map((member) => entryOf(`${owner}.${member.name?.getText()}`, member));
      return [entryOf(owner, statement), ...members];
    })
    .filter(({ doc }) => doc !== '');
}
