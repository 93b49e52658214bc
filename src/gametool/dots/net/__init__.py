"""The socket protocol, its server and its client."""
