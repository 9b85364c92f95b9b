"""Tells a dialog on Windows from the overlays, toolbars and bubbles that also have an owner."""

from dataclasses import dataclass

_DISABLED, _CAPTION = 0x08000000, 0x00C00000
_TRANSPARENT, _TOOL, _LAYERED, _NO_ACTIVATE = 0x20, 0x80, 0x80000, 0x08000000


@dataclass(frozen=True)
class Styles:
    """A window's `WS_` and `WS_EX_` bits."""

    plain: int
    extended: int

    @property
    def lets_clicks_through(self) -> bool:
        return bool(self.extended & _TRANSPARENT and self.extended & _LAYERED)

    def is_dialog_of(self, owner: "Styles") -> bool:
        if self.extended & (_NO_ACTIVATE | _TRANSPARENT):
            return False
        modal = bool(owner.plain & _DISABLED)
        if self.extended & _TOOL or self.plain & _CAPTION != _CAPTION:
            # A modal dialog disables its owner's toolbars with the owner.
            return modal and not self.plain & _DISABLED
        return True
