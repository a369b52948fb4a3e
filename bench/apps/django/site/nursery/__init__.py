"""A plant nursery, for the admin site to show."""
