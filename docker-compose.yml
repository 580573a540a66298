# docs/deployment.md says what goes into .env, and how to put a TLS proxy in front.
name: roofpay

x-roofpay: &roofpay
  build: .
  restart: unless-stopped
  init: true
  env_file:
    - path: .env
      required: false
  environment:
    DATABASE_URL: postgres://roofpay:${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}@postgres:5432/roofpay
    BROKER_URL: redis://valkey:6379/0
    SECRET_KEY: ${SECRET_KEY:?set SECRET_KEY in .env}
    # The port is published on loopback only, so whoever says that a request came over TLS is your proxy.
    FORWARDED_ALLOW_IPS: ${FORWARDED_ALLOW_IPS:-*}
  volumes:
    - files:/var/lib/roofpay
  depends_on:
    migrate: { condition: service_completed_successfully }
    valkey: { condition: service_healthy }

x-worker: &worker
  <<: *roofpay
  # Long enough for a call to the bank to be answered and recorded.
  stop_grace_period: 2m

services:
  postgres:
    image: postgres:18
    restart: unless-stopped
    shm_size: 1gb
    command: >-
      postgres -c max_connections=200 -c shared_buffers=1GB -c work_mem=32MB -c maintenance_work_mem=256MB
      -c max_wal_size=8GB -c checkpoint_timeout=15min -c jit=off -c random_page_cost=1.1
      -c log_min_error_statement=panic -c log_error_verbosity=terse
    environment:
      POSTGRES_USER: roofpay
      POSTGRES_PASSWORD: ${POSTGRES_PASSWORD:?set POSTGRES_PASSWORD in .env}
    volumes:
      - database:/var/lib/postgresql
    healthcheck:
      # Over TCP, because the image's first start runs a temporary server on the socket alone.
      test: [CMD, pg_isready, --host=127.0.0.1, --username=roofpay]
      interval: 3s
      retries: 40

  valkey:
    image: valkey/valkey:8
    restart: unless-stopped
    # Messages are only wake-ups, so nothing is kept on disk.
    command: [valkey-server, --save, ""]
    healthcheck:
      test: [CMD, valkey-cli, ping]
      interval: 3s

  migrate:
    <<: *roofpay
    restart: "no"
    command: roofpay migrate
    depends_on:
      postgres: { condition: service_healthy }

  web:
    <<: *roofpay
    command: gunicorn --config=python:config.gunicorn --bind=0.0.0.0:8000
    ports:
      - 127.0.0.1:${PORT:-8000}:8000
    healthcheck:
      test: [CMD, python, -c, "import urllib.request; urllib.request.urlopen('http://127.0.0.1:8000/readyz')"]
      interval: 15s

  payments:
    <<: *worker
    command: >-
      celery --app=config.celery --quiet worker --queues=payments --hostname=payments@%h
      --concurrency=${PAYMENT_WORKERS:-4} --without-gossip --without-mingle --without-heartbeat

  bulk:
    <<: *worker
    command: >-
      celery --app=config.celery --quiet worker --queues=bulk --hostname=bulk@%h
      --concurrency=${BULK_WORKERS:-2} --without-gossip --without-mingle --without-heartbeat

  beat:
    <<: *roofpay
    command: celery --app=config.celery --quiet beat

  # With `--profile kafka` and KAFKA_BROKERS=kafka:9092 in .env.
  kafka:
    image: apache/kafka:4.0.0
    profiles: [kafka]
    restart: unless-stopped
    environment:
      KAFKA_NODE_ID: 1
      KAFKA_PROCESS_ROLES: broker,controller
      KAFKA_LISTENERS: PLAINTEXT://:9092,CONTROLLER://:9093
      KAFKA_ADVERTISED_LISTENERS: PLAINTEXT://kafka:9092
      KAFKA_CONTROLLER_LISTENER_NAMES: CONTROLLER
      KAFKA_CONTROLLER_QUORUM_VOTERS: 1@localhost:9093
      KAFKA_LISTENER_SECURITY_PROTOCOL_MAP: CONTROLLER:PLAINTEXT,PLAINTEXT:PLAINTEXT
      KAFKA_OFFSETS_TOPIC_REPLICATION_FACTOR: 1
      KAFKA_LOG_DIRS: /var/lib/kafka/data
    volumes:
      - kafka:/var/lib/kafka/data

  kafka-relay:
    <<: *roofpay
    profiles: [kafka]
    command: roofpay outbox_relay

  kafka-consumer:
    <<: *roofpay
    profiles: [kafka]
    command: roofpay kafka_consumer

volumes:
  database:
  files:
  kafka:
