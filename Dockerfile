# The page's assets are committed, so the build needs only Go.
FROM golang:1.26-alpine AS build
WORKDIR /src
COPY go.mod go.sum ./
RUN --mount=type=cache,target=/go/pkg/mod go mod download
COPY . .
RUN --mount=type=cache,target=/go/pkg/mod --mount=type=cache,target=/root/.cache/go-build \
    CGO_ENABLED=0 go build -trimpath -ldflags='-s -w' -o /glassplane .

FROM alpine:3.22
RUN addgroup -g 10001 glassplane && adduser -D -H -u 10001 -G glassplane glassplane && \
    mkdir /data && chown glassplane:glassplane /data
COPY --from=build /glassplane /usr/local/bin/glassplane
# A number, so that Kubernetes can verify runAsNonRoot.
USER 10001:10001
# Variables and not flags, so that backup and reset-link find the data too.
ENV GLASSPLANE_ADDR=0.0.0.0:8080 GLASSPLANE_DATA=/data
VOLUME /data
EXPOSE 8080
HEALTHCHECK --interval=30s --timeout=5s --start-period=60s \
    CMD ["wget", "-q", "-O", "/dev/null", "http://127.0.0.1:8080/healthz"]
ENTRYPOINT ["glassplane"]
CMD ["serve"]
