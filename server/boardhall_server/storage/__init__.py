"""What every feature stores with: documents, key names, locks, jobs, the clock and presence."""
