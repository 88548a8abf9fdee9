"""`python app.py` is `companion serve`. Imported, this module offers the WSGI application."""

import sys

if __name__ == "__main__":
    from companion.cli import main

    main(["serve", *sys.argv[1:]])
else:
    from companion.web import create_app

    app = create_app()
