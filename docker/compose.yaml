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
      # The image holds conf/server.conf as this file. A variable here would override the file.
      RINGOUT_CONFIG: /conf/server.conf
    volumes:
      # The server's identity key and its bans.
      - data:/data
      # For your own maps, and for settings that `admin reload` applies without a restart:
      # - ./conf:/conf:ro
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
