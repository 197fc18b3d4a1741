/** Applies the rule of injected/dom/members.ts to page code. Types tell which values are nodes. */
import ts from 'typescript';

/** The module that gives each member's symbol, as `$name`. */
export const MEMBERS_MODULE = 'dom-members';

interface Edit {
  start: number;
  end: number;
  text: string;
}

function mayBeNode(checker: ts.TypeChecker, at: ts.Node): boolean {
  const type = checker.getApparentType(checker.getNonNullableType(checker.getTypeAtLocation(at)));
  return (type.isUnion() ? type.types : [type]).some((one) => one.getProperty('nodeType') !== undefined);
}

/** The value whose member is named at run time here, which no rewriting can make safe. */
function dynamicSubject(node: ts.Node): ts.Node | undefined {
  if (ts.isElementAccessExpression(node) || ts.isForInStatement(node) || ts.isSpreadAssignment(node))
    return node.expression;
  if (ts.isBindingElement(node) && ts.isObjectBindingPattern(node.parent))
    return node.dotDotDotToken || !ts.isIdentifier(node.propertyName ?? node.name) ? node.parent : undefined;
  if (!ts.isBinaryExpression(node)) return undefined;
  const { kind } = node.operatorToken;
  const destructures = kind === ts.SyntaxKind.EqualsToken && ts.isObjectLiteralExpression(node.left);
  return kind === ts.SyntaxKind.InKeyword || destructures ? node.right : undefined;
}

/** A file with each member of a node reached by its symbol, and the names of those members. */
export function rewriteDomAccess(
  file: ts.SourceFile,
  checker: ts.TypeChecker,
): { source: string; members: Set<string> } {
  const edits: Edit[] = [];
  const members = new Set<string>();
  const keyOf = (name: ts.Node): string => {
    members.add(name.getText());
    return `[$${name.getText()}]`;
  };

  function visit(node: ts.Node): void {
    const subject = dynamicSubject(node);
    if (subject && mayBeNode(checker, subject)) {
      const { line } = file.getLineAndCharacterOfPosition(node.getStart());
      throw new Error(
        `${file.fileName}:${line + 1}: a form's field could take the place of this member. Write it as node.name.`,
      );
    }
    if (ts.isPropertyAccessExpression(node) && mayBeNode(checker, node.expression)) {
      const text = (node.questionDotToken ? '?.' : '') + keyOf(node.name);
      edits.push({ start: node.expression.end, end: node.end, text });
    }
    if (
      ts.isBindingElement(node) &&
      ts.isObjectBindingPattern(node.parent) &&
      mayBeNode(checker, node.parent)
    ) {
      const name = node.propertyName ?? node.name;
      const text = node.propertyName ? keyOf(name) : `${keyOf(name)}: ${name.getText()}`;
      edits.push({ start: name.getStart(), end: name.end, text });
    }
    ts.forEachChild(node, visit);
  }
  visit(file);

  const rewritten = edits
    .sort((a, b) => b.start - a.start)
    .reduce((source, { start, end, text }) => source.slice(0, start) + text + source.slice(end), file.text);
  const imported = [...members].map((name) => `$${name}`).join();
  return {
    source: imported ? `import {${imported}} from '${MEMBERS_MODULE}';${rewritten}` : rewritten,
    members,
  };
}
