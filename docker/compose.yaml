# A playable server with bots. In this folder, run: docker compose up
name: ringout

services:
  server:
    build:
      context: ..
      dockerfile: docker/Dockerfile
    image: ringout-server
    # Without this, Compose would first ask a registry for an image of that name.
    pull_policy: build
    restart: unless-stopped
    ports:
      # Without "/udp", Docker publishes TCP and nobody can join.
      - "7420:7420/udp"
    environment:
      # Every option is a variable: see docs/hosting.md.
      RINGOUT_NAME: Ringout
      RINGOUT_BOTS: "4"
    volumes:
      # The server's identity key and its bans.
      - data:/data
    read_only: true
    cap_drop: [ALL]
    security_opt: ["no-new-privileges:true"]
    mem_limit: 128m
    pids_limit: 64
    logging:
      driver: json-file
      options:
        max-size: 10m

volumes:
  data:
