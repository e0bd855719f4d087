"""What the server does, one folder for each feature: model, store, service and jobs."""
