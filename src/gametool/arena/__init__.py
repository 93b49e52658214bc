"""Running many seeded games: agent specs and loading, executors, result files."""
