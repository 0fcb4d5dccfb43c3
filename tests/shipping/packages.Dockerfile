# A clean Debian with both packages installed. apt brings only what they say that they need.
FROM docker.io/library/debian:bookworm-slim
COPY *.deb /packages/
# The slim image leaves out manuals, which the test looks for.
RUN rm -f /etc/dpkg/dpkg.cfg.d/docker && apt-get -qq update \
 && export DEBIAN_FRONTEND=noninteractive \
 && apt-get -qq install --no-install-recommends /packages/*.deb >/dev/null \
 && apt-get -qq install --no-install-recommends systemd >/dev/null
