# Neo4j Community and the GraphQL service. See docs/operations.md.
name: byline

x-byline: &byline
  environment:
    NEO4J_URI: bolt://neo4j:7687
    NEO4J_PASSWORD: ${NEO4J_PASSWORD:?Put NEO4J_PASSWORD in .env, with 8 or more letters and digits}
    BYLINE_TOKEN: ${BYLINE_TOKEN:-}
  volumes:
    - cache:/cache
  depends_on:
    neo4j:
      condition: service_healthy
  init: true

services:
  neo4j:
    image: neo4j:2026.10.2-community
    environment:
      NEO4J_AUTH: neo4j/${NEO4J_PASSWORD:?Put NEO4J_PASSWORD in .env, with 8 or more letters and digits}
      NEO4J_server_http_enabled: "false"
      NEO4J_dbms_usage__report_enabled: "false"
      NEO4J_client_allow__telemetry: "false"
      NEO4J_dbms_fleet__manager_enabled: "false"
      NEO4J_server_fleet__discovery_enabled: "false"
      NEO4J_server_bolt_telemetry_enabled: "false"
      NEO4J_dbms_security_allow__csv__import__from__file__urls: "false"
      NEO4J_db_tx__log_preallocate: "false"
      NEO4J_db_tx__log_rotation_size: 32m
      NEO4J_db_tx__log_rotation_retention__policy: "false"
      NEO4J_server_memory_heap_max__size: 2g
      NEO4J_server_memory_pagecache_size: 1g
    ports:
      - 127.0.0.1:7687:7687
    volumes:
      - graph:/data
    healthcheck:
      test: ["CMD-SHELL", 'NEO4J_PASSWORD="$${NEO4J_AUTH#*/}" cypher-shell -u neo4j "RETURN 1"']
      interval: 15s
      timeout: 15s
      start_period: 2m
    stop_grace_period: 2m
    restart: unless-stopped

  api:
    <<: *byline
    build: .
    ports:
      - 127.0.0.1:8000:8000
    healthcheck:
      test: ["CMD", "python", "-c", "from urllib.request import urlopen; urlopen('http://127.0.0.1:8000/health')"]
      interval: 15s
      timeout: 15s
      start_period: 1m
    restart: unless-stopped

  gpu:
    <<: *byline
    profiles: [gpu]
    build:
      context: .
      args:
        TORCH: ""
    command: [resolve, --full, --device, cuda]
    deploy:
      resources:
        reservations:
          devices:
            - driver: nvidia
              count: 1
              capabilities: [gpu]

volumes:
  graph:
  cache:
