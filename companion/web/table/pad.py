"""The score pad's page. Its scripts draw every screen from a sheet that stays in the browser."""

from flask import Blueprint, abort, render_template

from companion.formats.jsontext import Json
from companion.formats.setups import write_setup
from companion.rules.table import COLOURS, Setup
from companion.web.table.screens import all_screens, screens_named

blueprint = Blueprint("pad", __name__)
blueprint.record_once(lambda state: state.app.jinja_env.globals.update(colours=COLOURS))


@blueprint.get("/pad/<name>")
def page(name: str) -> str:
    screens = screens_named(name)
    if not screens.has_pad:
        abort(404)
    setup = screens.blank_setup()
    form = screens.setup_form(setup).for_seats(setup.seats[-1])({})
    return render_template("pad/page.html", screens=screens, form=form, sheet=heading(setup))


def heading(setup: Setup) -> Json:
    """The part of a sheet that play does not change. static/js/pad/sheet.js describes the rest."""
    return write_setup(setup) | {
        "title": setup.title,
        "most": setup.seats[-1],
        **all_screens()[setup.game].on_pad(setup),
    }
