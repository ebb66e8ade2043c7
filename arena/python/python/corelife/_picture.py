"""Pictures that a notebook shows."""

import base64
from pathlib import Path
from typing import TypedDict

from _corelife import native
from corelife import _arguments as check
from corelife._arguments import FilePath, Window

MOST_SCALE = 4096


class Look(TypedDict, total=False):
    """How a picture looks. These are keywords of every `png` and `gif`.

    Attributes:
        crop: The left, top, width and height of the squares to draw. All, by default.
        scale: The pixels to a square's side. By default, as many as fit a screen.
        light: Whether to draw on white, for print.
        field_only: Whether to leave out the margin, the panel and the caption.
    """

    crop: Window | None
    scale: int | None
    light: bool
    field_only: bool


class CheckedLook:
    """A `Look` as the extension module reads it."""

    def __init__(self, look: Look) -> None:
        for name in look.keys() - Look.__annotations__.keys():
            likely = native.closest(name, list(Look.__annotations__))
            raise TypeError(f"unexpected keyword argument {name!r}" + (f"; did you mean {likely!r}?" if likely else ""))
        crop = look.get("crop")
        self.crop = None if crop is None else check.window("crop", crop, 1)
        self.scale = check.whole_or_none("scale", look.get("scale"), 1, MOST_SCALE)
        self.light = check.flag("light", look.get("light", False))
        self.field_only = check.flag("field_only", look.get("field_only", False))


class Picture(bytes):
    """The bytes of a PNG or GIF file, which a notebook shows as a picture."""

    def save(self, path: FilePath) -> None:
        """Write it to a file."""
        Path(path).write_bytes(self)

    def __repr__(self) -> str:
        return f"<Picture: {'GIF' if self.startswith(b'GIF') else 'PNG'} of {len(self):,} bytes>"

    def _repr_mimebundle_(self, **_: object) -> dict[str, str]:
        encoded = base64.b64encode(self).decode()
        if self.startswith(b"GIF"):
            # Not every viewer of notebooks knows image/gif.
            return {"text/html": f'<img alt="An animation" src="data:image/gif;base64,{encoded}">'}
        return {"image/png": encoded}
