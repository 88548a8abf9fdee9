"""Gives plain `gunicorn wsgi:app` the same settings as `companion serve`."""

from companion.gunicorn_settings import *  # noqa: F403
