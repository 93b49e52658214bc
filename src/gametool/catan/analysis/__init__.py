"""What is worked out from positions and games."""
