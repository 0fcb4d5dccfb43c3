# A playable server with bots. In this folder, run: docker compose up
# It prints a link. For one that friends can open, run: PUBLIC_ADDRESS=HOST docker compose up
# To keep that address for later runs, put the line PUBLIC_ADDRESS=HOST in a file .env here.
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
      # The game goes over UDP, and the page over TCP.
      - "7420:7420/udp"
      - "7420:7420/tcp"
    environment:
      # The image holds conf/server.conf as this file. A variable here would override the file.
      RINGOUT_CONFIG: /conf/server.conf
      RINGOUT_WEB: "7420"
      # The name or address in the link. A container cannot learn its host's by itself.
      RINGOUT_PUBLIC_ADDRESS: ${PUBLIC_ADDRESS:-localhost}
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
