# GIN_DOMAIN=example.org docker compose -f deploy/compose.yaml up --build --detach
name: gin-rummy

services:
  game:
    build:
      context: ..
      dockerfile: deploy/Dockerfile
    environment:
      GIN_PUBLIC_URL: https://${GIN_DOMAIN:?set GIN_DOMAIN to your domain}
      # Its port is open to this machine alone, so its only peer on these private ranges is the proxy.
      GIN_TRUSTED_PROXY: 10.0.0.0/8,172.16.0.0/12,192.168.0.0/16
    ports:
      - "127.0.0.1:8080:8080"
    volumes:
      - rooms:/data
    read_only: true
    tmpfs:
      - /tmp
    cap_drop:
      - ALL
    security_opt:
      - no-new-privileges:true
    init: true
    restart: unless-stopped

  proxy:
    image: caddy:2
    environment:
      GIN_DOMAIN: ${GIN_DOMAIN}
    # Behind a published port it would see Docker's own address for every IPv6 visitor.
    network_mode: host
    volumes:
      - ./Caddyfile:/etc/caddy/Caddyfile:ro
      - certificates:/data
    restart: unless-stopped

volumes:
  rooms:
  certificates:
