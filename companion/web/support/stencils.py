"""Template macros as JavaScript functions, so that the score pad draws with a table's own markup.

A macro is called once, with a hole in the place of each argument. So it may print its arguments, but not test them.
"""

from collections.abc import Iterator

from flask import current_app, g
from jinja2.runtime import Macro
from markupsafe import Markup

from companion.formats import jsontext

_PRELUDE = """import { html } from "../support/writing.js";
const assets = new URL("../..", import.meta.url).pathname;
"""


def module(template: str) -> str:
    """It exports the template's own macros, those that it lists as `shared`, and its constants."""
    # The pad's pages lie at different depths of a static site, so pictures are found from the module's own address.
    with current_app.app_context():
        g.assets = "${assets}"
        exported = vars(current_app.jinja_env.get_template(template).make_module())
        macros = [*(each for each in exported.values() if isinstance(each, Macro)), *exported["shared"]]
        constants = (f"const {name} = {jsontext.dumps(value)}" for name, value in exported.items() if name.isupper())
        return _PRELUDE + "".join(f"export {each};\n" for each in (*constants, *_functions(macros)))


def _functions(macros: list[Macro]) -> Iterator[str]:
    for macro in macros:
        names = [_camel_case(name) for name in macro.arguments]
        body = {"caller": lambda: Markup("${content}")} if macro.caller else {}
        markup = macro(*(f"${{{name}}}" for name in names), **body).strip()
        yield f"const {_camel_case(macro.name)} = ({', '.join([*names, *['content'] * len(body)])}) => html`{markup}`"


def _camel_case(name: str) -> str:
    first, *others = name.split("_")
    return first + "".join(map(str.capitalize, others))
