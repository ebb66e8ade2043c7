"""A warrior's cells and their flow, as SVG."""

from html import escape

from _corelife import native

FONT_SIZE = 12
# Of a monospaced font of that size, rounded up.
CHARACTER_WIDTH = 7.3
BOX_HEIGHT = 40
PADDING = 8
# Between boxes, where the arrows stand, and round them all.
GAP = 22
TITLE_HEIGHT = 24
LONGEST_LABEL = 24
# For each direction of flow: the side of the box that it leaves by, and its angle clockwise from east.
ARROWS = {"N": (0, -1, 270), "E": (1, 0, 0), "S": (0, 1, 90), "W": (-1, 0, 180)}


def svg(entrant: native.Entrant) -> str:
    """Draw a box for each cell, with its label, and an arrow for each direction of its flow."""
    ground, code, data, mark, bright, muted = native.Entrant.palette()
    cells = entrant.cells()
    labels = {at: (names or ["start" if at == entrant.start else ""])[0][:LONGEST_LABEL] for at, *_, names in cells}
    widths = [float(BOX_HEIGHT)] * (1 + max(x for x, _ in labels))
    for at, instruction, *_ in cells:
        widths[at[0]] = max(widths[at[0]], CHARACTER_WIDTH * max(len(instruction), len(labels[at])) + 2 * PADDING)

    def text(x: float, y: float, colour: str, words: str, size: int = FONT_SIZE) -> str:
        return f'<text x="{x:.0f}" y="{y:.0f}" fill="{colour}" font-size="{size}">{escape(words)}</text>'

    shapes = [text(GAP, TITLE_HEIGHT + 2, bright, entrant.shown_name, 16)]
    for (x, y), instruction, flow, is_code, _ in cells:
        left = GAP + sum(widths[:x]) + GAP * x
        top = TITLE_HEIGHT + GAP + (BOX_HEIGHT + GAP) * y
        width = widths[x]
        outline = bright if (x, y) == entrant.start else "none"
        shapes += [
            f'<rect x="{left:.0f}" y="{top}" width="{width:.0f}" height="{BOX_HEIGHT}" rx="4" '
            f'fill="{code if is_code else data}" stroke="{outline}"/>',
            text(left + PADDING, top + 15, mark, labels[x, y]),
            text(left + PADDING, top + (32 if labels[x, y] else 24), bright if is_code else muted, instruction),
        ]
        for east, south, angle in map(ARROWS.__getitem__, flow):
            middle = left + (width + east * (width + GAP)) / 2, top + (BOX_HEIGHT + south * (BOX_HEIGHT + GAP)) / 2
            # Each keeps to its right, so that two cells which flow to each other show both arrows.
            shapes.append(
                f'<path d="M-8 7H7M2 3L7 7L2 11" fill="none" stroke="{mark}" stroke-width="1.6" '
                f'transform="translate({middle[0]:.0f} {middle[1]:.0f}) rotate({angle})"/>'
            )
    width = max(sum(widths) + GAP * (len(widths) + 1), 2 * GAP + 10 * len(entrant.shown_name))
    height = TITLE_HEIGHT + GAP + (BOX_HEIGHT + GAP) * (1 + max(y for _, y in labels))
    return (
        f'<svg xmlns="http://www.w3.org/2000/svg" width="{width:.0f}" height="{height}" '
        f'viewBox="0 0 {width:.0f} {height}" font-family="monospace" style="max-width:100%;height:auto">'
        f'<rect width="100%" height="100%" fill="{ground}"/>{"".join(shapes)}</svg>'
    )
