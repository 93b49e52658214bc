"""TenToHako's `Server` and `Client`, so that code written for it runs after a change of import."""
