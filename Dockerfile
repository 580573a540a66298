FROM node:22-slim AS node

FROM python:3.13-slim AS build
COPY --from=node /usr/local/bin/ /opt/node/bin/
COPY --from=node /usr/local/lib/node_modules/ /opt/node/lib/node_modules/
ENV PATH=/opt/node/bin:$PATH UV_PROJECT_ENVIRONMENT=/opt/roofpay UV_COMPILE_BYTECODE=1 UV_LINK_MODE=copy
RUN pip install --no-cache-dir uv
WORKDIR /src
COPY pyproject.toml uv.lock ./
RUN uv sync --frozen --no-dev --no-install-project
COPY . .
RUN uv sync --frozen --no-dev --no-editable

FROM python:3.13-slim
# `roofpay backup` and `restore` need client programs as new as the server.
RUN apt-get update && apt-get install -y --no-install-recommends ca-certificates postgresql-common \
    && /usr/share/postgresql-common/pgdg/apt.postgresql.org.sh -y \
    && apt-get install -y --no-install-recommends postgresql-client-18 && rm -rf /var/lib/apt/lists/*
RUN useradd --uid 10001 --create-home roofpay && install -d -o roofpay -m 700 /var/lib/roofpay
COPY --from=build /opt/roofpay /opt/roofpay
ENV PATH=/opt/roofpay/bin:$PATH PYTHONUNBUFFERED=1
USER roofpay
WORKDIR /home/roofpay
EXPOSE 8000
CMD ["gunicorn", "--config=python:config.gunicorn", "--bind=0.0.0.0:8000"]
