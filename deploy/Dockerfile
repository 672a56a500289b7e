# Build from the project's root: docker build -f deploy/Dockerfile .
FROM python:3.13-slim AS build
COPY . /source
RUN python -m venv /opt/gin-rummy \
    && /opt/gin-rummy/bin/pip install --no-cache-dir --constraint /source/constraints.txt "/source[postgres]"

FROM python:3.13-slim
RUN useradd --uid 10001 --no-create-home gin && install -d -o gin -m 700 /data
COPY --from=build /opt/gin-rummy /opt/gin-rummy
ENV PATH=/opt/gin-rummy/bin:$PATH GIN_HOST=0.0.0.0 GIN_DATA_DIR=/data GIN_NO_BROWSER=1
USER 10001
WORKDIR /data
VOLUME /data
EXPOSE 8080
HEALTHCHECK CMD ["python", "-c", "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8080/healthz')"]
ENTRYPOINT ["gin-rummy"]
