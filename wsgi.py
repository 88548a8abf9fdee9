"""For `gunicorn wsgi:app`, which takes its worker settings from gunicorn.conf.py."""

from app import app

__all__ = ["app"]
