# The full image has a compiler, which the engine needs where it has no wheel.
FROM python:3.14-bookworm AS build
COPY . /source
RUN python -m venv /opt/backgammon-bot \
    && /opt/backgammon-bot/bin/pip install --no-cache-dir /source \
    && (/opt/backgammon-bot/bin/pip install --no-cache-dir "/source[engine]" \
        || echo "The engine could not be built: going on without it.")

FROM python:3.14-slim-bookworm
COPY --from=build /opt/backgammon-bot /opt/backgammon-bot
COPY deploy/docker-start.sh /usr/local/bin/
RUN useradd --system backgammon && install -d -o backgammon -m 700 /data
USER backgammon
ENV PATH=/opt/backgammon-bot/bin:$PATH BACKGAMMON_DATABASE=/data/backgammon.db
VOLUME /data
WORKDIR /data
ENTRYPOINT ["docker-start.sh"]
