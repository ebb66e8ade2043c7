.name Paper
.author CoreLife
.strategy A replicator. It copies its eight cells to a random place, starts a thread there, and does it again.
.strategy Bombs cannot find every copy, but so many threads make it weak at the dice.
.win There is always another of me.
.lose Shredded.

; ^(^to) is "this square, moved by the value of to". So the two moves on the left share their pointers,
; and each copies its own row. The < before a name lowers that number before it is read,
; so the copying runs from the east column to the west one.
;
; When the count reaches zero, @(^to) is the child's own `to`, whose flow leads into its loop.

.const WIDTH 4
.start pick

copy: move ^(^<from,from) ^(^<to,to) -> S | move (WIDTH,0) ^(from) -> W | pick: rand (0,0) ^(to) -> W | to: nop -> W
move ^(^from) ^(^to) -> E                 | jmpxn ^(copy) ^(from) -> E  | split @(^to) -> N           | from: data
