# The dedicated server. From the repository's root:
#   docker build -f docker/Dockerfile -t ringout-server .
#   docker run -p 7420:7420/udp -v ringout:/data ringout-server --bots 4

FROM docker.io/library/debian:bookworm-slim AS build
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      gcc libc6-dev cmake ninja-build pkg-config \
      libenet-dev libsodium-dev libutf8proc-dev libjansson-dev \
      libexpat1-dev zlib1g-dev libzstd-dev libevent-dev libminiupnpc-dev \
 && rm -rf /var/lib/apt/lists/*
WORKDIR /src
COPY . .
RUN cmake --preset server -G Ninja && cmake --build --preset server --target ringout-server
RUN docker/assemble-root build/server/bin/ringout-server /image

FROM scratch
LABEL org.opencontainers.image.title="ringout-server" \
      org.opencontainers.image.description="The dedicated server of Ringout, a platform arena"
COPY --from=build /image/ /
ENV PATH=/usr/bin RINGOUT_DATA_DIR=/data
USER 65532:65532
WORKDIR /data
VOLUME /data
EXPOSE 7420/udp
HEALTHCHECK --interval=15s --timeout=10s --start-period=5s --retries=3 \
  CMD ["ringout-server", "status"]
ENTRYPOINT ["ringout-server"]
