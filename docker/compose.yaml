# The demo, bots that play it for ten minutes, and Prometheus. docs/deployment.md has the commands.
name: enfilade

services:
  server:
    image: enfilade
    build:
      context: ..
      dockerfile: docker/Dockerfile
    environment:
      ENFILADE_PLAYER_TOKEN: ${ENFILADE_PLAYER_TOKEN:?set it to a secret}
      ENFILADE_SPECTATOR_TOKEN: ${ENFILADE_SPECTATOR_TOKEN:?set it to another secret}
      ENFILADE_DIRECTOR_TOKEN: ${ENFILADE_DIRECTOR_TOKEN:?set it to a third secret}
    ports:
      - 127.0.0.1:50051:50051
      - 127.0.0.1:8080:8080
    volumes:
      - bakes:/home/enfilade/.cache
    cap_drop: [ALL]
    restart: unless-stopped

  bots:
    image: enfilade
    pull_policy: never
    entrypoint: [enfilade-bots]
    command: ["--target=server:50051", --bots=16, --seconds=600]
    environment:
      ENFILADE_TOKEN: ${ENFILADE_PLAYER_TOKEN}
    healthcheck:
      disable: true
    cap_drop: [ALL]
    depends_on:
      server:
        condition: service_healthy

  prometheus:
    image: prom/prometheus:v2.53.0
    volumes:
      - ./prometheus.yaml:/etc/prometheus/prometheus.yml:ro
    ports:
      - 127.0.0.1:9090:9090

volumes:
  bakes:
