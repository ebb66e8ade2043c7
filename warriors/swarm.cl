.name Swarm
.author CoreLife
.strategy A thread on every cell of a block, 42 in all, which drop 39 bombs a tick in long strokes.
.strategy It is weak at the dice at first, but it takes empty land so fast that it soon is not.
.win Many hands.
.lose Too many cooks.

; Flow to every neighbour forks a thread four ways, and threads that meet merge. So the block fills
; with threads, and a hole in it stops nothing. Flow alone would fill only every other cell, like the
; black squares of a chessboard: the `split` that stays where it is fills the white ones too.
;
; `across` lies south of the block and `down` east of it. Their random ranges end just short of
; coming round the field, so no stroke crosses the block.
; @(&across>,across) finds its pointer from the origin, reads it, and then steps it.

.const FIELD 100
.const WIDTH 7
.const HEIGHT 6

split ^(0,0) -> ES                   | 5 * move (0,0) @(&across>,across) -> ESW  | rand (0,FIELD-HEIGHT) ^(across) -> SW | down: data
.repeat 2
move (0,0) @(&across>,across) -> NES | 5 * move (0,0) @(&across>,across) -> NESW | move (0,0) @(&across>,across) -> NSW
.end
.repeat 2
move (0,0) @(&down,down<) -> NES     | 5 * move (0,0) @(&down,down<) -> NESW     | move (0,0) @(&down,down<) -> NSW
.end
move (0,0) @(&down,down<) -> NE      | 5 * move (0,0) @(&down,down<) -> NEW      | rand (FIELD-WIDTH,0) ^(down) -> NW
across: data
