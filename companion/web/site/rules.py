"""Each game's rules, and its blank score sheet."""

from flask import Blueprint, abort, redirect, render_template, url_for
from flask.typing import ResponseReturnValue
from jinja2 import TemplatesNotFound

from companion.web.table.screens import all_screens, screens_named

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def index() -> ResponseReturnValue:
    return redirect(url_for(".page", name=next(iter(all_screens()))))


@blueprint.get("/rules/<name>")
def page(name: str) -> str:
    return render_template(screens_named(name).template("rules"))


@blueprint.get("/print/<name>")
def blank_sheet(name: str) -> str:
    try:
        return render_template(screens_named(name).template("blank"))
    except TemplatesNotFound:
        abort(404)
