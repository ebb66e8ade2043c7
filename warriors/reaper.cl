.name Reaper
.author CoreLife
.strategy Mows the Life round its home, a row a tick, before gardens and gliders can reach the code.
.strategy The same threads go on to bomb the rest of the field.
.win All flesh is grass.
.lose The weeds won.

; `split ^(0,0)` stays where it is and sends a new thread down the line every tick, so every cell runs every tick.
; The oldest thread runs first, so within a tick the line works from its end back to its start:
; pick a row, centre it, and then swing.

.const LAWN 20  ; the side of the square that it mows
.const FIELD 100
.const HEIGHT 4

feed: split ^(0,0) -> E                | 10 * reap &(^>scythe,scythe) -> E | nop -> S
sub (LAWN/2-5,LAWN/2-2) ^(scythe) -> S | 11 * reap &(^>scythe,scythe) -> W
rand (1,LAWN) ^(scythe) -> E           | 10 * move (0,0) @(^>aim,aim) -> E | rand (0,FIELD-HEIGHT) ^(aim)
scythe: data
aim: data
