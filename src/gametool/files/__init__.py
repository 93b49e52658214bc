"""Safe reading, atomic writing, locks and the data that ships with the package."""
