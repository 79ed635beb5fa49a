server:
  - !channel
    address: "127.0.0.1:$port"
    insecure-mode: true

authorization:
  method: none

monitoring:
  enabled: false

thread-pool-size: 100

connections:
  - !sql-connection &database
    connection-string: $database

storages:
  - !disk-storage &storage
    path: $store

caches:
  - !lru-action-cache &cache
    storage: *storage
    max-cached-refs: 1000

schedulers:
  - !sql-scheduler &scheduler
    sql: *database
    storage: *storage
    action-cache: *cache
    assigners:
      - !priority-age-assigner
        count: 1
        interval: 0.1

instances:
  - name: ""
    services:
      - !action-cache
        cache: *cache
      - !execution
        scheduler: *scheduler
      - !cas
        storage: *storage
      - !bytestream
        storage: *storage
