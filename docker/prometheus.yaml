# For compose.yaml.
scrape_configs:
  - job_name: enfilade
    scrape_interval: 5s
    static_configs:
      - targets: ["server:8080"]
