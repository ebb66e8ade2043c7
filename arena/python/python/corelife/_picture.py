"""Pictures that a notebook shows."""

import base64
from pathlib import Path

from corelife._arguments import FilePath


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
