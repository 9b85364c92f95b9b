"""Wayland desktops: sway through wlroots' protocols, and the X programs of any other."""
