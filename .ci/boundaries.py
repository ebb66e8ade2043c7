"""Fails if a crate depends, however indirectly, on something that docs/architecture.md says it must not know."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).resolve().parents[1]

COMMAND_LINE = {"clap", "indicatif", "anyhow"}
GRAPHICS = {"egui", "macroquad", "miniquad"}
SERVER = {"rusqlite", "axum", "tokio"}
LSP = {"lsp-server", "lsp-types"}
SYSTEM = {"x11rb", "arboard", "notify", "directories", "tempfile", "rayon"}
FRONT_ENDS = COMMAND_LINE | GRAPHICS | SERVER | LSP | SYSTEM

CORE = {"text", "life", "vm", "assembler", "warriors", "league"}

# For each crate: those of ours that it may use, and the others that it may not.
RULES: dict[str, tuple[set[str], set[str]]] = {
    "text": (set(), FRONT_ENDS),
    "life": (set(), FRONT_ENDS),
    "vm": ({"life"}, FRONT_ENDS | {"flate2", "encoding_rs", "serde"}),
    "assembler": ({"text", "life", "vm"}, FRONT_ENDS),
    "lsp": ({"text", "life", "vm", "assembler"}, FRONT_ENDS - LSP),
    "warriors": ({"text", "life", "vm", "assembler"}, FRONT_ENDS),
    "league": (CORE, FRONT_ENDS),
    "studio": (CORE, FRONT_ENDS),
    "hill": (CORE | {"studio"}, COMMAND_LINE | GRAPHICS | LSP),
    "window": (CORE | {"studio"}, FRONT_ENDS - GRAPHICS),
    "web": (CORE | {"studio", "window"}, FRONT_ENDS - GRAPHICS),
    # But for the root package, which only COMMAND_IN_WHEEL may use, to give the wheel its command.
    "python": (CORE | {"studio"}, FRONT_ENDS),
}
COMMAND_IN_WHEEL = ROOT / "arena/python/src/command.rs"
# The standard library needs no dependency, so the source of these is read for it.
WITHOUT_SYSTEM = ["vm", "assembler", "warriors", "arena/league", "arena/studio", "arena/window"]
SYSTEM_CALL = re.compile(r"\b(fs|env|process|net)::[a-zA-Z{]|\b(Instant|SystemTime)::now\b")


def dependencies(*selection: str) -> set[str]:
    """Return the names of the crates that are built into a package, itself included."""
    command = ["cargo", "tree", "--locked", "--edges", "normal,no-proc-macro", "--prefix", "none", *selection]
    tree = subprocess.run(command, cwd=ROOT, check=True, stdout=subprocess.PIPE, text=True).stdout
    return {line.split()[0] for line in tree.splitlines() if line}


def faults() -> list[str]:
    """Return a line for each broken rule."""
    found = []
    for crate, (ours, banned) in RULES.items():
        allowed = {f"corelife-{name}" for name in ours | {crate}}
        used = dependencies("--package", f"corelife-{crate}", *(["--prune", "corelife"] if crate == "python" else []))
        wrong = {name for name in used if name.startswith("corelife")} - allowed | used & banned
        found += [f"corelife-{crate} depends on {name}" for name in sorted(wrong)]
    headless = dependencies("--package", "corelife", "--no-default-features")
    found += [f"the command with no window depends on {name}" for name in sorted(headless & (GRAPHICS | {"x11rb"}))]
    for path in sorted(set(COMMAND_IN_WHEEL.parent.rglob("*.rs")) - {COMMAND_IN_WHEEL}):
        if re.search(r"\bcorelife::|\buse corelife\b", path.read_text()):
            found.append(f"{path.relative_to(ROOT)} uses the command line's crate")
    for folder in WITHOUT_SYSTEM:
        for path in sorted((ROOT / folder / "src").rglob("*.rs")):
            if "tests" in (path.stem, path.parent.name):
                continue
            code = path.read_text().split("#[cfg(test)]\nmod tests {")[0]
            found += [f"{path.relative_to(ROOT)} uses {call.group()}" for call in SYSTEM_CALL.finditer(code)]
    return found


if __name__ == "__main__":
    sys.exit("\n".join(f"error: {fault}" for fault in faults()) or None)
