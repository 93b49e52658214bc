"""TenToHako's Python classes, so that code written for it runs after a change of import."""
