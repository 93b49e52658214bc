"""Tables, boards and pictures."""
