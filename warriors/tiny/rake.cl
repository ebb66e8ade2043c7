.name Rake
.author CoreLife
.preset tiny
.strategy A sweeper. A block of sixteen threads, fifteen of which take two squares a tick down their own columns.
.win Raked clean.
.lose Lost a tooth.

; Harrow explains the cell. The lanes leave out the block's own columns, and the block fills the thread limit exactly.

.const GAP 5 in 1..42  ; columns from one sweeper's lane to the next one's
.const SKEW 11 in 0..47  ; and how far ahead it starts
.const FIRST 0 in 0..42
.const NUMBER ROW*4+COL
.const LANE 4+(FIRST+NUMBER*GAP)%(WIDTH-5)
.cell sweep move (^LANE<,>NUMBER*SKEW) &(^0,>0)
.start go

4 * sweep -> *
sweep -> *     | go: split ^(0,0) -> * | 2 * sweep -> *
4 * sweep -> *
4 * sweep -> *
