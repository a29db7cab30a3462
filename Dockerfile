FROM python:3.12-slim

WORKDIR /source
COPY requirements.lock ./
RUN pip install --no-cache-dir -r requirements.lock
COPY pyproject.toml README.md LICENSE ./
COPY app app
COPY templates templates
COPY static static
COPY migrations migrations
RUN pip install --no-cache-dir --no-deps . \
    && useradd --uid 10001 --no-create-home starboard \
    && install -d -o starboard /data

USER starboard
WORKDIR /data
VOLUME /data
ENV STARBOARD_DATA=/data STARBOARD_PORT=8740 STARBOARD_NO_BROWSER=1
EXPOSE 8740
HEALTHCHECK --interval=30s --timeout=5s --start-period=10s CMD ["python", "-c", "import http.client as h, os; c = h.HTTPConnection('127.0.0.1', int(os.environ['STARBOARD_PORT']), timeout=4); c.request('GET', '/healthz'); raise SystemExit(c.getresponse().status != 200)"]
CMD ["starboard", "serve"]
