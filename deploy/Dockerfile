FROM python:3.14-slim

WORKDIR /source
COPY pyproject.toml constraints.txt README.md LICENSE ./
COPY src src
COPY foundry foundry
RUN pip install --no-cache-dir --constraint constraints.txt '.[postgres,discord]'

RUN useradd --create-home --home-dir /data hardwon
USER hardwon
WORKDIR /data
VOLUME /data
# With PostgreSQL, the backups go to the data folder.
ENV HARDWON_DB=/data/ledger.db XDG_DATA_HOME=/data

EXPOSE 8420
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8420/healthz')"]
CMD ["hardwon", "serve", "--host", "0.0.0.0", "--no-link"]
