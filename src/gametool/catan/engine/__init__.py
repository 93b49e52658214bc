"""The rules: no printing, no files and no global random state."""
