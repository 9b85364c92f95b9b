"""Searches every layout, once few enough are left."""
