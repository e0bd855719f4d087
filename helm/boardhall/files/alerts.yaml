# Plain Prometheus rules. The chart replaces each job="boardhall" with its own job and namespace.
groups:
  - name: boardhall
    rules:
      - alert: BoardhallDown
        expr: absent(up{job="boardhall"} == 1)
        for: 2m
        labels: { severity: critical }
        annotations:
          summary: No Boardhall replica is running
          description: Prometheus can scrape none. Look at the pods' events and logs.

      # Every replica asks Redis for the time several times a second, even when idle.
      - alert: BoardhallRedisUnreachable
        expr: rate(boardhall_redis_seconds_count{job="boardhall"}[1m]) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: A replica gets no answer from Redis
          description: "{{ $labels.instance }} is not ready. Run `boardhall doctor` there."

      # Redis can answer and still refuse every write, for example when its disk is full.
      - alert: BoardhallNotReady
        expr: max by (namespace, job) (boardhall_ready{job="boardhall"}) == 0
        for: 1m
        labels: { severity: critical }
        annotations:
          summary: No Boardhall replica is ready
          description: Nobody can play. The logs have Redis's reason.

      - alert: BoardhallStoreNearlyFull
        expr: max by (namespace, job) (boardhall_store_memory_ratio{job="boardhall"}) > 0.8
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Redis is nearly full
          description: >-
            It has used {{ $value | humanizePercentage }} of its memory, and nothing new starts past
            90%. Raise maxmemory, or see that ended matches reach the archive.

      # This also counts the room that unfinished matches will need, so it can come first.
      - alert: BoardhallStoreFull
        expr: max by (namespace, job) (max_over_time(boardhall_store_full{job="boardhall"}[2m])) == 1
        for: 3m
        labels: { severity: critical }
        annotations:
          summary: New matches, tickets and players are refused
          description: Matches under way go on. Raise maxmemory, or see that ended matches reach the archive.

      # A healthy backlog holds about a second of ended matches, and an upgrade's only shrinks.
      - alert: BoardhallArchiveBehind
        expr: |
          max by (namespace, job) (
            delta(boardhall_archive_backlog{job="boardhall"}[10m]) >= 0
            and min_over_time(boardhall_archive_backlog{job="boardhall"}[10m]) > 0
            and (
              resets(boardhall_archive_backlog{job="boardhall"}[10m]) == 0
              or min_over_time(boardhall_archive_backlog{job="boardhall"}[10m]) > 1000))
        for: 5m
        labels: { severity: warning }
        annotations:
          summary: Ended matches are not reaching the archive
          description: Play goes on, but they fill Redis. The logs have the database's reason.

      - alert: BoardhallCallsFailing
        expr: |
          sum by (namespace, job) (rate(boardhall_request_seconds_count{job="boardhall", code=~"INTERNAL|UNAVAILABLE"}[5m]))
            / sum by (namespace, job) (rate(boardhall_request_seconds_count{job="boardhall"}[5m])) > 0.01
        for: 5m
        labels: { severity: critical }
        annotations:
          summary: Calls fail through no fault of the caller
          description: >-
            {{ $value | humanizePercentage }} of calls fail. Redis may be full or short of
            replicas: run `boardhall doctor`, then read the logs.

      - alert: BoardhallMovesSlow
        expr: |
          histogram_quantile(0.99, sum by (namespace, job, le) (
            rate(boardhall_request_seconds_bucket{job="boardhall", method="MakeMove"}[5m]))) > 0.25
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Moves are answered slowly
          description: >-
            One move in a hundred takes over {{ $value | humanizeDuration }}. Compare the Redis
            round trip with the event-loop lag and the queue of moves.

      - alert: BoardhallReplicaOverloaded
        expr: |
          histogram_quantile(0.9, rate(boardhall_event_loop_lag_seconds_bucket{job="boardhall"}[5m])) > 0.05
          or histogram_quantile(0.9, rate(boardhall_move_queue_seconds_bucket{job="boardhall"}[5m])) > 0.05
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: A replica is behind
          description: "{{ $labels.instance }} is short of CPU. Add replicas, or lift its CPU limit."

      - alert: BoardhallDeadlinesLate
        expr: |
          histogram_quantile(0.99, sum by (namespace, job, le) (
            rate(boardhall_deadline_lateness_seconds_bucket{job="boardhall"}[5m]))) > 1
        for: 10m
        labels: { severity: warning }
        annotations:
          summary: Flags fall late
          description: Background jobs are {{ $value | humanizeDuration }} behind. Add replicas.

      - alert: BoardhallWebhooksFailing
        expr: |
          sum by (namespace, job) (rate(boardhall_webhook_deliveries_total{job="boardhall", result!="delivered"}[15m]))
            / sum by (namespace, job) (rate(boardhall_webhook_deliveries_total{job="boardhall"}[15m])) > 0.5
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: Most webhook attempts fail
          description: A receiver is down, or the network policy keeps replicas from reaching it.

      - alert: BoardhallEnginesNotCompiled
        expr: boardhall_build_info{job="boardhall", engines="python"}
        for: 15m
        labels: { severity: warning }
        annotations:
          summary: The engines run as plain Python
          description: "{{ $labels.instance }} was not built from the Dockerfile, or with a compiler."
