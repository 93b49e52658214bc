"""Perfect play where it can be afforded, and good estimates where it cannot.

A *margin* is the mover's future points minus the opponent's. It depends only on which edges are
undrawn, never on the score or on whose turn it is. Start reading at `solver`.
"""
