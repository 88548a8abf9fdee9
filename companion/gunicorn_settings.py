"""How gunicorn runs the app."""

# Phones hold idle connections open. Each would stall a sync worker, and a few would stall a few threads.
worker_class = "gthread"
workers = 2
threads = 32
control_socket_disable = True
# Long enough that an over-long typed hand reaches the app and gets its own message.
limit_request_line = 8190
graceful_timeout = 5
