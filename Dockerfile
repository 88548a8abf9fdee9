FROM python:3.13-slim

COPY . /src
RUN pip install --no-cache-dir "/src[postgres]"
# A new volume takes its owner from this folder.
RUN useradd --uid 10001 petal && install -d -o petal -m 700 /data

USER 10001
ENV COMPANION_DATA_DIR=/data PORT=8000
VOLUME /data
EXPOSE 8000

# http.client, because the image has no curl and urllib would obey an http_proxy setting.
HEALTHCHECK --timeout=10s --start-period=30s CMD ["python", "-c", "import http.client, os, sys; \
app = http.client.HTTPConnection('127.0.0.1', int(os.environ['PORT'] or 8000)); \
app.request('GET', '/healthz'); sys.exit(app.getresponse().status != 200)"]
# With no shell in between, SIGTERM reaches the server.
CMD ["companion", "serve"]
