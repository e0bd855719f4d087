"""What every part of the server needs: tasks, workers, logs, metrics, time, paging and JSON."""
