# The dedicated server. From the repository's root:
#   docker build -f docker/Dockerfile -t ringout-server .
#   docker run -p 7420:7420/udp -p 7420:7420 -v ringout:/data ringout-server --web 7420 --bots 4

FROM docker.io/library/debian:bookworm-slim AS build
RUN apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      gcc libc6-dev cmake ninja-build pkg-config \
      libenet-dev libsodium-dev libutf8proc-dev libjansson-dev \
      libexpat1-dev zlib1g-dev libzstd-dev libevent-dev libminiupnpc-dev \
      libssl-dev libwslay-dev \
      clang lld llvm wasi-libc libclang-rt-dev-wasm32 fonts-comfortaa \
      npm esbuild ca-certificates \
 && rm -rf /var/lib/apt/lists/*
# Only scripts/package sets this, to make the arm64 image on another processor. On an arm64 machine,
# a plain build does.
ARG CROSS
RUN [ -z "$CROSS" ] || { dpkg --add-architecture "$CROSS" && apt-get update \
 && DEBIAN_FRONTEND=noninteractive apt-get install --yes --no-install-recommends \
      gcc-aarch64-linux-gnu $(for name in c6 enet sodium utf8proc jansson expat1 zstd event \
        miniupnpc ssl wslay; do echo "lib$name-dev:$CROSS"; done) "zlib1g-dev:$CROSS"; }
WORKDIR /src
COPY . .
# For a network whose proxy signs npm's downloads with its own certificate.
ARG NODE_EXTRA_CA_CERTS
RUN docker/build-server /image

FROM scratch
LABEL org.opencontainers.image.title="ringout-server" \
      org.opencontainers.image.description="The dedicated server of Ringout, a platform arena"
COPY --from=build /image/ /
ENV PATH=/usr/bin RINGOUT_DATA_DIR=/data
USER 65532:65532
WORKDIR /data
VOLUME /data
EXPOSE 7420/udp 7420/tcp
HEALTHCHECK --interval=15s --timeout=10s --start-period=5s --retries=3 \
  CMD ["ringout-server", "status"]
ENTRYPOINT ["ringout-server"]
