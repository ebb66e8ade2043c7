"""A folder in which a tournament keeps its finished shards, so that it can resume."""

import json
import os
import tempfile
from pathlib import Path
from typing import Any

from _corelife import native

Json = dict[str, Any]


def _identity(part: Json) -> Json:
    """Return what decides a tournament's results, which is all but where its files lie."""
    warriors = [(warrior["name"], warrior["fingerprint"]) for warrior in part["terms"]["warriors"]]
    return {**part["terms"], "warriors": warriors}


class ShardFolder:
    """Its files are those of `corelife tournament --shard`, so `corelife merge` reads them too.

    Attributes:
        seed: That of the shards in it, if there are any.
        count: The shards that their tournament was cut into.
    """

    def __init__(self, path: Path) -> None:
        if path.is_file():
            raise NotADirectoryError(f"out must be a folder, but {path} is a file")
        self._path = path
        self._files = sorted(path.glob("shard-*.json"))
        first = json.loads(self._read(self._files[0])) if self._files else None
        self.seed: int | None = first and first["terms"]["seed"]
        self.count: int | None = first and first["shards"]

    def finished(self, example: str) -> dict[int, str]:
        """Return each shard by its number. One that is not of the tournament of this example is refused."""
        expected = _identity(json.loads(example)) | {"shards": self.count}
        shards = {}
        for file in self._files:
            text = self._read(file)
            part = json.loads(text)
            found = _identity(part) | {"shards": part["shards"]}
            for name, value in expected.items():
                if found[name] != value:
                    raise ValueError(f"{file} is from a tournament that differs in its {name}; choose another folder")
            shards[part["shard"]] = text
        self._path.mkdir(parents=True, exist_ok=True)
        return shards

    def keep(self, number: int, text: str) -> None:
        """Write a shard, whole or not at all."""
        with tempfile.TemporaryDirectory(prefix=".corelife-", dir=self._path) as scratch:
            temporary = Path(scratch, "shard")
            with temporary.open("w", encoding="utf-8") as file:
                file.write(text)
                file.flush()
                os.fsync(file.fileno())
            temporary.replace(self._path / f"shard-{number:05}.json")

    @staticmethod
    def _read(file: Path) -> str:
        try:
            return native.checked_shard(file.read_bytes())
        except ValueError as error:
            raise ValueError(f"cannot resume from {file}: {error}; without it, its shard is fought again") from None
