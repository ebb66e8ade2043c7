.name First
.strategy Throws bombs at random squares. A thread that runs one ends.

; A thread starts on the first cell, and follows the arrows round this loop.
; `rand` puts a random place in `target`, and `move` copies `bomb` to that place.
; Press Fight to watch it. Then make it better: it can hit itself.

rand (0,0) ^(target) -> E | move ^(bomb) @(^target) -> W
target: data              | bomb: data (1,1)
