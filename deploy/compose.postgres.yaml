# Keeps the ledger in PostgreSQL. Add COMPOSE_FILE=compose.yaml:compose.postgres.yaml to .env.
services:
  hardwon:
    environment:
      HARDWON_DB: postgresql://hardwon@/hardwon?host=/var/run/postgresql
    volumes:
      - socket:/var/run/postgresql
    depends_on:
      postgres:
        condition: service_healthy

  postgres:
    image: postgres:17
    restart: unless-stopped
    # It needs no password, since it is on no network and only Hardwon has its socket.
    network_mode: none
    environment:
      POSTGRES_USER: hardwon
      POSTGRES_HOST_AUTH_METHOD: trust
    healthcheck:
      # By TCP, on which the server that sets up a new database doesn't listen.
      test: ["CMD", "pg_isready", "--host", "127.0.0.1", "--username", "hardwon"]
      interval: 5s
      retries: 24
    volumes:
      - postgres:/var/lib/postgresql/data
      - socket:/var/run/postgresql

volumes:
  postgres:
  socket:
