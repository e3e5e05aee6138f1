# From the repository's root: docker build -f docker/Dockerfile -t enfilade .
# BASE is any image of Debian 12.
ARG BASE=debian:12-slim
# One that already has the compiler and the libraries saves installing them.
ARG BUILD_BASE=${BASE}

FROM ${BUILD_BASE} AS build
ARG DEBIAN_FRONTEND=noninteractive
COPY scripts/packages /tmp/packages
RUN apt-get update \
 && sed -n 's/|[^ ]*//g; s/^\(library\|build\|package\) //p' /tmp/packages \
    | xargs apt-get install -y --no-install-recommends ca-certificates nodejs npm

WORKDIR /src/enfilade
COPY . .
# To use a compiler cache of the host's, mount it and name it here.
ARG CCACHE_DIR=/var/cache/ccache
# The secret is optional: certificates for npm to trust, where a proxy stands before its registry.
RUN --mount=type=cache,target=/var/cache/ccache --mount=type=secret,id=npm_ca \
    export LANG=C.UTF-8 CCACHE_BASEDIR=/ CCACHE_NOHASHDIR=1 \
 && if [ -f /run/secrets/npm_ca ]; then export NODE_EXTRA_CA_CERTS=/run/secrets/npm_ca; fi \
 && cmake --preset release -DENFILADE_TESTS=OFF \
 && cmake --build build/release --parallel "$(nproc)" \
 && cpack --config build/release/CPackConfig.cmake \
 && mv build/release/packages/enfilade_*.deb /enfilade.deb

FROM ${BASE}
ARG DEBIAN_FRONTEND=noninteractive
COPY --from=build /enfilade.deb /tmp/
# A new volume takes the owner of the folder that it covers, or root if there is none.
RUN apt-get update \
 && apt-get install -y --no-install-recommends /tmp/enfilade.deb \
 && apt-get clean \
 && rm -rf /tmp/enfilade.deb /var/lib/apt/lists/* \
 && useradd --uid 10001 --user-group --create-home enfilade \
 && install -d -o enfilade -g enfilade /content /home/enfilade/.cache /home/enfilade/.cache/enfilade

# A number, so that Kubernetes can tell that it is not root.
USER 10001:10001
WORKDIR /content
# On these addresses the server does not start without a token.
ENV ENFILADE_LISTEN=0.0.0.0:50051 ENFILADE_HTTP=0.0.0.0:8080 ENFILADE_LOG_FORMAT=json
EXPOSE 50051 8080
HEALTHCHECK --interval=10s --timeout=5s --start-period=60s CMD ["enfilade", "health"]
ENTRYPOINT ["enfilade"]
CMD ["serve"]
