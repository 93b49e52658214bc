"""The screens of `advise` and `review`, and the same facts as data."""
