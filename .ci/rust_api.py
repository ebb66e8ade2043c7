"""Fails if a documented Rust item of the last release has gone or has changed its signature.

Both sides are read from rustdoc's JSON in the same run, since its format differs between toolchains. The few items of
the `corelife` crate itself are checked by tests/cli/library.rs, which saves building the old window.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterator
from pathlib import Path
from typing import Any

ROOT = Path(__file__).resolve().parents[1]
TARGET = ROOT / "target/rust-api"
RELEASE = "256244a"
CRATES = ["corelife-life", "corelife-vm", "corelife-assembler", "corelife-warriors", "corelife-league"]

Json = Any


def signature(node: Json) -> Json:
    """Return a part of an item without what a caller cannot see: numbering, modules and parameters' names."""
    if isinstance(node, list):
        return [signature(part) for part in node]
    if not isinstance(node, dict):
        return node
    kept = {key: value for key, value in node.items() if key not in {"id", "has_body", "is_const", "const"}}
    if "path" in kept:
        kept["path"] = kept["path"].split("::")[-1]
    if "is_c_variadic" in kept:
        kept["inputs"] = [kind for _, kind in kept["inputs"]]
    return {key: signature(value) for key, value in kept.items()}


def promises(index: Json, number: int, path: str) -> Iterator[str]:
    """Yield a line for each thing that a caller may rely on in an item, and in those within it."""
    item = index.get(str(number))
    if item is None:
        yield f"{path} exists"  # It is another crate's, and is checked there.
        return
    [(kind, inner)] = item["inner"].items()

    def children(numbers: list[int | None]) -> Iterator[str]:
        for child in (index[str(number)] for number in numbers if str(number) in index):
            if use := child["inner"].get("use"):
                yield from promises(index, use["id"], f"{path}::{use['name']}")
            else:
                yield from promises(index, child["id"], f"{path}::{child['name']}")

    yield f"{path} exists"
    if kind == "module":
        yield from children(inner["items"])
    elif kind == "trait":
        yield from children(inner["items"])
        members = [index[str(number)] for number in inner["items"]]
        yield f"{path} requires {[it['name'] for it in members if not it['inner'].get('function', {}).get('has_body')]}"
    elif kind in {"struct", "enum", "variant"}:
        parts, is_whole = parts_of(inner)
        yield from children(parts)
        if is_whole and "non_exhaustive" not in str(item["attrs"]):
            yield f"{path} has only {[index[str(part)]['name'] for part in parts]}"
        for block in (index[str(number)]["inner"]["impl"] for number in inner.get("impls", [])):
            if block["trait"] is None:
                yield from children(block["items"])
            elif not (block["blanket_impl"] or block["is_negative"] or is_unstable(block["trait"]["path"])):
                yield f"{path} implements {json.dumps(signature(block['trait']))}"
    else:
        yield f"{path} is {kind} {json.dumps(signature(inner))}"


def is_unstable(trait: str) -> bool:
    """Tell the compiler's own traits, which no caller can name."""
    return trait in {"Freeze", "UnsafeUnpin", "StructuralPartialEq"}


def parts_of(inner: Json) -> tuple[list[int | None], bool]:
    """Return the variants or fields of a type, and whether none is hidden."""
    if "variants" in inner:
        return inner["variants"], not inner["has_stripped_variants"]
    if isinstance(inner["kind"], str):
        return [], True
    [(shape, fields)] = inner["kind"].items()
    return (fields, None not in fields) if shape == "tuple" else (fields["fields"], not fields["has_stripped_fields"])


def interface(checkout: Path) -> set[str]:
    """Return all that the crates in a checkout promise."""
    unstable = {"RUSTC_BOOTSTRAP": "1", "RUSTDOCFLAGS": "-Z unstable-options --output-format json"}
    target = TARGET / checkout.name
    command = ["cargo", "doc", "--quiet", "--locked", "--no-deps", "--target-dir", str(target)]
    # Nothing is run, so nothing need be optimised.
    command += ["--config", 'profile.dev.package."*".opt-level=0', *(f"--package={crate}" for crate in CRATES)]
    subprocess.run(command, cwd=checkout, env=os.environ | unstable, check=True)
    lines: set[str] = set()
    for name in (crate.replace("-", "_") for crate in CRATES):
        crate = json.loads((target / f"doc/{name}.json").read_text())
        lines.update(promises(crate["index"], crate["root"], name))
    return lines


if __name__ == "__main__":
    released = TARGET / "source" / RELEASE
    released.mkdir(parents=True, exist_ok=True)
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, stdout=subprocess.PIPE).stdout
    subprocess.run(["tar", "--extract"], cwd=released, input=archive, check=True)
    promised = interface(released)
    broken = sorted(promised - interface(ROOT))
    print(f"{len(promised) - len(broken)} of the {len(promised)} promises of release {RELEASE} are kept.")
    sys.exit("\n".join(f"error: it is no longer so that {line}" for line in broken) or None)
