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
WORKDIR /src
COPY . .
# For a network whose proxy signs npm's downloads with its own certificate.
ARG NODE_EXTRA_CA_CERTS
# Linked statically, OpenSSL is a megabyte smaller. Naming the page makes its absence an error.
RUN cmake --preset server -G Ninja \
      -Dssl_LIBRARY="$(gcc -print-file-name=libssl.a)" \
      -Dcrypto_LIBRARY="$(gcc -print-file-name=libcrypto.a)" \
 && cmake --build --preset server --target page ringout-server
RUN docker/assemble-root build/server/bin/ringout-server /image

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
