"""The console, table, JSON and CSV output, progress, and the options that commands share."""
