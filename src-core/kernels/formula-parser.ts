import { grammar, type Grammar, type Node, type Semantics } from 'ohm-js';
import { KnollError } from '../errors';
import { MAX_FORMULA_DEPTH, MAX_FORMULA_LENGTH, MAX_RIGHT_GROUPS } from '../limits';
import { CONSTANTS, FUNCTIONS, OPERATORS, SIGNS, VARIABLES, type Operation, type Term } from './formula-terms';

const GRAMMAR = `Formula {
  Choice = Either ("?" Choice ":" Choice)?
  Either = Chain<Both, "||">
  Both = Chain<Comparison, "&&">
  Comparison = Sum (("<=" | ">=" | "==" | "!=" | "<" | ">") Sum)?
  Sum = Chain<Product, ("+" | "-")>
  Product = Chain<Signed, ("*" | "/" | "%")>
  Signed = ("-" | "+" | "!")? Atom (("^" | "**") Signed)?
  Atom = Group | Call | name | number
  Group = "(" Choice ")"
  Call = name "(" ListOf<Choice, ","> ")"
  Chain<Operand, operator> = Operand (operator Operand)*
  name = letter (alnum | "_")*
  number = digits exponent?
  digits = digit+ "."? digit*  -- whole
         | "." digit+  -- fraction
  exponent = ("e" | "E") ("+" | "-")? digit+
}`;

/** A mistake in a formula. `column` counts from 1 through the whole text. */
export class FormulaError extends KnollError {
  readonly column: number;

  constructor(
    readonly reason: string,
    index: number,
    readonly length = 1,
  ) {
    super(`column ${index + 1}: ${reason}`);
    this.column = index + 1;
  }
}

function refuse({ source }: Node, reason: string): never {
  throw new FormulaError(reason, source.startIdx, source.endIdx - source.startIdx);
}

function termOf(node: Node): Term {
  return (node as Node & { term(): Term }).term();
}

function applied(operation: Operation, ...operands: Term[]): Term {
  return { operation, operands };
}

function chain(first: Node, operators: Node, rest: Node): Term {
  return rest.children.reduce(
    (left: Term, right, i) => applied(OPERATORS[operators.child(i).sourceString], left, termOf(right)),
    termOf(first),
  );
}

function call(name: Node, list: Node): Term {
  const text = name.sourceString;
  const [count, operation] =
    FUNCTIONS.get(text.toLowerCase()) ??
    refuse(name, `there is no function "${text}". Choose from ${[...FUNCTIONS.keys()].join(', ')}`);
  const operands = list.asIteration().children.map(termOf);
  if (count === 'several' ? operands.length < 2 : operands.length !== count) {
    const wanted = count === 1 ? '1 argument' : `${count === 'several' ? '2 or more' : count} arguments`;
    refuse(name, `${text} takes ${wanted}, not ${operands.length}`);
  }
  return count === 'several' ? operands.reduce((a, b) => applied(operation, a, b)) : applied(operation, ...operands);
}

function named(node: Node): Term {
  const text = node.sourceString;
  const name = text.toLowerCase();
  if (FUNCTIONS.has(name)) refuse(node, `${text} needs its arguments in brackets`);
  return (
    VARIABLES.find((variable) => variable === name) ??
    CONSTANTS.get(name) ??
    refuse(node, `unknown name "${text}". Use x (east), z (south), h (the height beneath), pi or e`)
  );
}

let parser: { readonly syntax: Grammar; readonly semantics: Semantics } | undefined;

function createParser(): NonNullable<typeof parser> {
  const syntax = grammar(GRAMMAR);
  // Ohm checks that each action has one parameter for each part of its rule.
  const semantics = syntax.createSemantics().addOperation<Term>('term', {
    Choice: (test, _ask, yes, _otherwise, no) =>
      yes.numChildren > 0
        ? applied(OPERATORS['?'], termOf(test), termOf(yes.child(0)), termOf(no.child(0)))
        : termOf(test),
    Chain: chain,
    Comparison: chain,
    Signed(sign, base, _caret, exponent) {
      const power =
        exponent.numChildren > 0 ? applied(OPERATORS['^'], termOf(base), termOf(exponent.child(0))) : termOf(base);
      return sign.numChildren > 0 ? applied(SIGNS[sign.child(0).sourceString], power) : power;
    },
    Group: (_open, inner, _close) => termOf(inner),
    Call: (name, _open, list, _close) => call(name, list),
    name(_first, _rest) {
      return named(this);
    },
    number(_digits, _exponent) {
      const value = Number(this.sourceString);
      return Number.isFinite(value) ? value : refuse(this, 'this number is too large');
    },
  });
  return { syntax, semantics };
}

/** Refuses what would overflow the parser's stack, and names the bracket that has no partner. */
function checkNesting(text: string): void {
  const open: number[] = [];
  let rightGroups = 0;
  for (const { 0: mark, index } of text.matchAll(/[()^?]|\*\*/g)) {
    if (mark === '(') {
      if (open.push(index) > MAX_FORMULA_DEPTH) {
        throw new FormulaError(`brackets can be at most ${MAX_FORMULA_DEPTH} deep`, index);
      }
    } else if (mark === ')') {
      if (open.pop() === undefined) throw new FormulaError('this bracket was never opened', index);
    } else if (++rightGroups > MAX_RIGHT_GROUPS) {
      throw new FormulaError(`a formula can have at most ${MAX_RIGHT_GROUPS} powers and conditions`, index);
    }
  }
  if (open.length > 0) throw new FormulaError('this bracket is never closed', open.at(-1)!);
}

function hintFor(found: string, before: string): string {
  if (!/[\w)]\s*$/.test(before)) return '. A number, a name or a bracket must come here';
  if (found === '=') return '. Write only what follows "=", or compare with ==';
  if (found === ',') return '. Commas go between arguments, and decimals take a point';
  if (/^[<>]/.test(found)) return '. Join two comparisons with &&';
  return /^[\w(]/.test(found) ? '. Put an operator such as * before it' : '';
}

function syntaxError(text: string, index: number): FormulaError {
  const found = /\w+|[<>]=|\S/u.exec(text.slice(index));
  if (!found) return new FormulaError('the formula ends too soon', text.trimEnd().length - 1);
  const reason = `unexpected "${found[0]}"${hintFor(found[0], text.slice(0, index))}`;
  return new FormulaError(reason, index + found.index, found[0].length);
}

/** Throws a FormulaError for the first mistake. */
export function parseFormula(text: string): Term {
  if (text.length > MAX_FORMULA_LENGTH) {
    const reason = `a formula can have at most ${MAX_FORMULA_LENGTH} characters`;
    throw new FormulaError(reason, MAX_FORMULA_LENGTH, text.length - MAX_FORMULA_LENGTH);
  }
  if (text.trim() === '') throw new FormulaError('the formula is empty', 0);
  checkNesting(text);
  parser ??= createParser();
  const match = parser.syntax.match(text);
  if (match.failed()) throw syntaxError(text, match.getRightmostFailurePosition());
  return termOf(parser.semantics(match) as Node);
}
