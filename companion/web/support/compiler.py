"""Compiles shared templates to JavaScript, so that the score pad shows the same screens as a table.

It walks Jinja's own syntax tree, and covers only what those templates use. Anything else is refused by file and line.
The code that it writes runs on static/js/support/jinja.js, which it calls `$`. In that code `s` is the scope.
"""

import json
from collections.abc import Callable, Iterable, Iterator
from types import ModuleType

from jinja2 import Environment, TemplateSyntaxError, nodes

# What a page gives its template. docs/architecture.md describes each.
CONTEXT = {"view", "screen", "links", "base", "watching", "seen", "form_seen", "pad"}
# These three sets name what jinja.js implements.
FUNCTIONS = {"asset", "hidden_fields", "picture", "range"}
TESTS = {"none", "eq", "in"}
FILTERS = {
    *("batch", "first", "items", "join", "last", "length", "list", "map", "rejectattr", "select", "selectattr"),
    *("string", "unique", "capitalised", "counted", "initial", "json", "listed", "ordinal", "say", "short"),
    *("signed", "with_query"),
}
# On the pad, this stands in for any parent template that only the server renders.
PAD_FRAME = "pad/frame.html"

_ORDERINGS = {"gt": ">", "gteq": ">=", "lt": "<", "lteq": "<="}


def is_shared(name: str) -> bool:
    """Whether the template of that name is compiled: those in a `shared` folder are, and so are the pad's own."""
    return "/shared/" in name or name.startswith("pad/")


def compile_template(environment: Environment, name: str, source: str) -> str:
    """Returns a JavaScript statement that defines the template. Raises `TemplateSyntaxError` if it cannot."""
    return _Compiler(environment, name, environment.parse(source, name)).definition()


def _literal(value: object) -> str:
    return json.dumps(value, ensure_ascii=False, separators=(",", ":"))


def _is_plain(value: object) -> bool:
    """Whether JSON keeps all of the value. It would drop the field names of a named tuple, for example."""
    if type(value) is dict:
        return all(type(key) is str and _is_plain(item) for key, item in value.items())
    if type(value) is list or type(value) is tuple:
        return all(map(_is_plain, value))
    return value is None or isinstance(value, str | int | float)


class _Compiler:
    def __init__(self, environment: Environment, name: str, tree: nodes.Template) -> None:
        self.environment, self.name, self.tree = environment, name, tree
        self.known_names = CONTEXT | FUNCTIONS | {"caller", "loop", "self"} | set(self._own_names())

    def _own_names(self) -> Iterator[str]:
        yield from (node.name for node in self.tree.find_all(nodes.Name) if node.ctx != "load")
        yield from (node.name for node in self.tree.find_all(nodes.Macro))
        for node in self.tree.find_all(nodes.FromImport):
            yield from (name for name in node.names if isinstance(name, str))

    def unsupported(self, node: nodes.Node, what: str) -> TemplateSyntaxError:
        # Jinja gives no line to a node that only wraps others.
        line = node.lineno or next(node.iter_child_nodes()).lineno
        return TemplateSyntaxError(f"{self.name}, line {line}: a shared template cannot use {what}.", line, self.name)

    def definition(self) -> str:
        body, parent = self.tree.body, None
        for node in self.tree.body:
            if isinstance(node, nodes.Extends):
                name = self.template_name(node.template, lambda _: True)
                parent = name if is_shared(name) else PAD_FRAME
                # A child's own text is dropped, and its parent decides where its blocks go.
                body = [each for each in body if not isinstance(each, nodes.Extends | nodes.Output | nodes.Block)]
        blocks = "".join(f"{node.name}:{self.function(node.body)},\n" for node in self.tree.find_all(nodes.Block))
        return f"$.define({_literal(self.name)},{_literal(parent)},{self.function(body)},{{\n{blocks}}});\n"

    def template_name(self, node: nodes.Expr, allowed: Callable[[str], bool] = is_shared) -> str:
        if not isinstance(node, nodes.Const):
            raise self.unsupported(node, "a computed template name")
        if not allowed(node.value):
            raise self.unsupported(node, f"{node.value}, which is not shared")
        return str(node.value)

    def function(self, body: Iterable[nodes.Node]) -> str:
        """Compiles statements into a function that takes a scope and returns their output."""
        return f'(s)=>{{let out="";{self.statements(body)}return out}}'

    def statements(self, body: Iterable[nodes.Node]) -> str:
        return "".join(map(self.statement, body))

    def statement(self, node: nodes.Node) -> str:
        match node:
            case nodes.Output():
                return f"out+={'+'.join(map(self.output, node.nodes))};\n"
            case nodes.If():
                branches = (
                    f"if({self.truth(each.test)}){{{self.statements(each.body)}}}" for each in (node, *node.elif_)
                )
                return "else ".join(branches) + (f"else{{{self.statements(node.else_)}}}" if node.else_ else "")
            case nodes.For(recursive=False):
                return f"out+={self.loop(node)};\n"
            case nodes.Assign():
                return f"{self.target(node.target)}={self.expression(node.node)};\n"
            case nodes.AssignBlock(filter=None):
                return f"{self.target(node.target)}=$.capture(s,{self.function(node.body)});\n"
            case nodes.Macro():
                return f"s.{node.name}={self.macro(node)};\n"
            case nodes.CallBlock():
                return f"out+=$.text({self.call(node.call, caller=self.macro(node))});\n"
            case nodes.Block():
                return f"out+=$.text(s.self.{node.name}({'s' if node.scoped else ''}));\n"
            case nodes.FromImport(with_context=False) if all(isinstance(name, str) for name in node.names):
                return f"$.importNames(s,{_literal(self.template_name(node.template))},{_literal(node.names)});\n"
            case nodes.Include(with_context=True, template=nodes.Const()):
                return f"out+=$.text($.render({_literal(self.template_name(node.template))},s));\n"
            case nodes.Include(with_context=True):
                return f"out+=$.text($.render({self.expression(node.template)},s));\n"
        raise self.unsupported(node, f"this kind of {type(node).__name__} statement")

    def output(self, node: nodes.Expr) -> str:
        """Everything but the template's own text is escaped, by `$.text`."""
        return _literal(node.data) if isinstance(node, nodes.TemplateData) else f"$.text({self.expression(node)})"

    def target(self, node: nodes.Node) -> str:
        if isinstance(node, nodes.Tuple):
            return f"[{','.join(map(self.target, node.items))}]"
        if isinstance(node, nodes.Name):
            return f"s.{node.name}"
        raise self.unsupported(node, "a namespace")

    def loop(self, node: nodes.For) -> str:
        parts = [f"assign:(s,item)=>{self.target(node.target)}=item", f"body:{self.function(node.body)}"]
        if node.test:
            parts.append(f"keep:(s)=>{self.truth(node.test)}")
        if node.else_:
            parts.append(f"otherwise:{self.function(node.else_)}")
        return f"$.loop(s,{self.expression(node.iter)},{{{','.join(parts)}}})"

    def macro(self, node: nodes.Macro | nodes.CallBlock) -> str:
        names = [argument.name for argument in node.args]
        optional = zip(names[len(names) - len(node.defaults) :], node.defaults, strict=True)
        defaults = ",".join(f"{name}:(s)=>({self.expression(value)})" for name, value in optional)
        return f"$.macro(s,{_literal(names)},{{{defaults}}},{self.function(node.body)})"

    def truth(self, node: nodes.Node) -> str:
        return f"$.truthy({self.expression(node)})"

    def expression(self, node: nodes.Node) -> str:
        code = self.expression
        match node:
            case nodes.Const():
                return _literal(node.value)
            case nodes.Name() if node.name in self.known_names:
                return f"s.{node.name}"
            case nodes.Name():
                raise self.unsupported(node, f"`{node.name}`")
            case nodes.Getattr(node=nodes.Name(name=name)) if name not in self.known_names:
                return self.constant(node, name)
            case nodes.Getattr() if hasattr(dict, node.attr):
                raise self.unsupported(node, f"`.{node.attr}`, which Jinja takes for a method of the dict")
            case nodes.Getattr():
                return f"{code(node.node)}?.{node.attr}"
            case nodes.Getitem(arg=nodes.Slice(step=None) as part):
                start, stop = (code(end) if end else "undefined" for end in (part.start, part.stop))
                return f"{code(node.node)}.slice({start},{stop})"
            case nodes.Getitem():
                return f"$.item({code(node.node)},{code(node.arg)})"
            case nodes.List() | nodes.Tuple():
                return f"[{','.join(map(code, node.items))}]"
            case nodes.Dict():
                return f"({{{','.join(f'[{code(pair.key)}]:{code(pair.value)}' for pair in node.items)}}})"
            case nodes.CondExpr():
                return f"({self.truth(node.test)}?{code(node.expr1)}:{code(node.expr2) if node.expr2 else 'undefined'})"
            case nodes.And() | nodes.Or():
                return f"$.{node.operator}({code(node.left)},()=>{code(node.right)})"
            case nodes.Not():
                return f"(!{self.truth(node.node)})"
            case nodes.Neg():
                return f"(-$.number({code(node.node)}))"
            case nodes.Add() | nodes.Sub() | nodes.Mul() | nodes.Mod():
                return f"($.number({code(node.left)}){node.operator}$.number({code(node.right)}))"
            case nodes.Concat():
                return f"$.filters.join([{','.join(map(code, node.nodes))}])"
            case nodes.Compare(ops=[operand]):
                return self.comparison(code(node.expr), operand.op, code(operand.expr))
            case nodes.Filter():
                return self.filter(node)
            case nodes.Test() if node.name in TESTS:
                return f"$.tests.{node.name}({self.arguments(node, code(node.node))})"
            case nodes.Call():
                return self.call(node)
        raise self.unsupported(node, f"this kind of {type(node).__name__} expression")

    def constant(self, node: nodes.Getattr, module_name: str) -> str:
        """Writes a constant such as `fleur.GOAL` into the code, so that the rulebook's numbers are stated once."""
        module = self.environment.globals.get(module_name)
        value = getattr(module, node.attr, NotImplemented) if type(module) is ModuleType else NotImplemented
        if not (node.attr.isupper() and _is_plain(value)):
            raise self.unsupported(node, f"`{module_name}.{node.attr}`, which is not a plain constant")
        return f"({_literal(value)})"

    def comparison(self, left: str, operator: str, right: str) -> str:
        if operator in _ORDERINGS:
            return f"($.number({left}){_ORDERINGS[operator]}$.number({right}))"
        test = "eq" if operator in ("eq", "ne") else "in"
        return f"({'!' if operator in ('ne', 'notin') else ''}$.tests.{test}({left},{right}))"

    def filter(self, node: nodes.Filter) -> str:
        if node.name not in FILTERS or node.node is None:
            raise self.unsupported(node, f"the filter `{node.name}`")
        keywords = [keyword.key for keyword in node.kwargs]
        if keywords != (["attribute"] if node.name == "map" else []):
            raise self.unsupported(node, f"the filter `{node.name}` with these arguments")
        return f"$.filters.{node.name}({self.arguments(node, self.expression(node.node))})"

    def call(self, node: nodes.Call, caller: str = "") -> str:
        match node.node:
            case nodes.Name() | nodes.Getattr(node=nodes.Name(name="self")):
                return f"{self.expression(node.node)}({self.arguments(node, caller=caller)})"
        raise self.unsupported(node, "a method call")

    def arguments(self, node: nodes.Call | nodes.Filter | nodes.Test, *first: str, caller: str = "") -> str:
        if node.dyn_args or node.dyn_kwargs:
            raise self.unsupported(node, "`*` or `**` in a call")
        keywords = [f"{keyword.key}:{self.expression(keyword.value)}" for keyword in node.kwargs]
        if caller:
            keywords.append(f"caller:{caller}")
        last = [f"new $.Keywords({{{','.join(keywords)}}})"] if keywords else []
        return ",".join([*first, *map(self.expression, node.args), *last])
