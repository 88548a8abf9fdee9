"""Each game's rules, and its blank score sheet."""

from flask import Blueprint, abort, redirect, url_for
from flask.typing import ResponseReturnValue

from companion.web.table.screens import all_screens, screens_named

blueprint = Blueprint("rules", __name__)


@blueprint.get("/rules")
def index() -> ResponseReturnValue:
    return redirect(url_for(".page", name=next(iter(all_screens()))))


@blueprint.get("/rules/<name>")
def page(name: str) -> str:
    return screens_named(name).rules_page()


@blueprint.get("/print/<name>")
def blank_sheet(name: str) -> str:
    return screens_named(name).blank_sheet() or abort(404)
