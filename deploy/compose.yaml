# Hardwon behind Caddy, which gets its own certificate. Put DOMAIN=table.example.org in a file .env beside this one.
name: hardwon

services:
  hardwon:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    restart: unless-stopped
    environment:
      HARDWON_URL: https://${DOMAIN:?Put your domain name in .env, as DOMAIN=table.example.org}
      HARDWON_OPEN: ${OPEN:-true}
      # Its port is not published, so requests come from Caddy, which says whose they are.
      FORWARDED_ALLOW_IPS: "*"
    ulimits:
      nofile: 65536
    volumes:
      - ledger:/data

  caddy:
    image: caddy:2
    restart: unless-stopped
    environment:
      DOMAIN: ${DOMAIN}
    ports:
      - "80:80"
      - "443:443"
      - "443:443/udp"
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data

volumes:
  ledger:
  certificates:
