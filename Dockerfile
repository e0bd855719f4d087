# Any Debian 12 or later will do. Give a digest to pin it.
ARG BASE=debian:bookworm-slim

FROM ${BASE} AS build
# Debian withdraws a version when it ships a fix, so its packages cannot be pinned.
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends \
        ca-certificates gcc libc6-dev python3-dev python3-venv \
    && rm -rf /var/lib/apt/lists/*

ENV PATH=/opt/build/bin:$PATH PIP_NO_CACHE_DIR=1
WORKDIR /src
COPY deploy/build-requirements.txt deploy/requirements.txt deploy/
RUN python3 -m venv --without-pip /opt/boardhall \
    && python3 -m venv /opt/build \
    && pip install --require-hashes --only-binary :all: -r deploy/build-requirements.txt \
    && pip --python /opt/boardhall/bin/python install \
        --require-hashes --only-binary :all: --no-deps -r deploy/requirements.txt

COPY . .
RUN BOARDHALL_COMPILE=required pip wheel --no-build-isolation --no-deps --wheel-dir dist . \
    && pip --python /opt/boardhall/bin/python install --no-deps dist/boardhall-*.whl

FROM ${BASE}
# hadolint ignore=DL3008
RUN apt-get update \
    && apt-get install --yes --no-install-recommends ca-certificates python3 redis-server \
    && rm -rf /var/lib/apt/lists/* \
    && useradd --uid 10001 --user-group --no-create-home --home-dir /data boardhall \
    && install --directory --owner boardhall --group boardhall --mode 700 /data
COPY --from=build /opt/boardhall /opt/boardhall

ENV PATH=/opt/boardhall/bin:$PATH BOARDHALL_HOST=0.0.0.0 BOARDHALL_DATA_DIR=/data
USER 10001:10001
# The build fails here if the server cannot be loaded, or its engines are not compiled.
RUN ["python", "-c", "import boardhall_engines, boardhall_cli.commands.main, boardhall_server.app.process; assert boardhall_engines.COMPILED, 'the engines are not compiled'"]

VOLUME /data
EXPOSE 8080 50051 9464
HEALTHCHECK --interval=10s --start-period=30s CMD ["python", "-Ic", "import http.client, os; probe = http.client.HTTPConnection('127.0.0.1', os.environ.get('BOARDHALL_METRICS_PORT', 9464)); probe.request('GET', '/readyz'); exit(probe.getresponse().status != 200)"]
ENTRYPOINT ["boardhall"]
CMD ["serve"]
