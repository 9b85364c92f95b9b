"""Wayland desktops: sway by wlroots' protocols, GNOME and KDE by their portals, and Xwayland."""
