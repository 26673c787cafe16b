"""What every stage shares: the course folder, its settings, and the records that stages pass on."""
