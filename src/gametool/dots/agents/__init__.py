"""The built-in agents, and the base class for your own."""
