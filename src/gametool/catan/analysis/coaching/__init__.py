"""Advice and reviews, made by playing positions out many times."""
