.name Hornet
.author CoreLife
.preset nano
.strategy A sweeper. Five cells each take two squares a tick, and a sixth keeps a thread on all of them.
.win Stung.
.lose Swatted.

; Each sweeper steps its own value along a row or a column, and bombs there. Its first operand names a square by the
; same value, and the two step marks on it are two more write attempts. Harrow explains this cell in full.

.const A 17 in 3..31  ; where each sweeper begins
.const B 16 in 3..31
.const C 17 in 3..31
.const D 17 in 3..31
.const E 14 in 3..31
.const SKEW 23 in 0..31
.cell across(row) move (^>SKEW*(ROW*3+COL),row<) &(^>0,0)
.cell down(column) move (^column<,>SKEW*(ROW*3+COL)) &(^0,>0)
.start go

across(A) -> * | go: split ^(0,0) -> * | down(B) -> *
down(C) -> *   | across(D) -> *        | down(E) -> *
