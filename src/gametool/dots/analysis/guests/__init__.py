"""Users' agents: the class that they subclass, and the board that they are shown."""
