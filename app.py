"""`python app.py` is `companion serve`. Imported, this module offers the WSGI application."""

import sys

if __name__ == "__main__":
    from companion.cli import main

    main(["serve", *sys.argv[1:]])
else:
    from companion.signals import exit_on_stop_signals
    from companion.web import create_app

    exit_on_stop_signals()
    app = create_app()
