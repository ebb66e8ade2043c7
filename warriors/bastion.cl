.name Bastion
.author CoreLife
.strategy A shielded block, moved out of its plot. Sweepers win the land early, and guns under shields hold it late.
.win The walls held.
.lose Breached.

; A sweeper writes on itself, so it cannot be shielded, and bombs and wild Life wear sweepers away. A gun writes
; only on the pointer `aim`, so its row's guard can shield it. `aim` and `post` are squares just south of the
; block. Every lane and every stroke of the guns leaves out the block's own rows.

.const CAMP 47 in 13..87  ; how far east the block moves
.const SWEEPS 3 in 1..3  ; rows of sweepers; the rest are guns
.const GAP 3 in 1..45  ; rows from one sweeper's lane to the next one's
.const SKEW 5 in 0..99  ; and how far ahead it starts
.const NUMBER ROW*12+COL
.const LANE 6+NUMBER*GAP%(HEIGHT-10)
.const aim (7-COL,5-ROW)
.const post (2-COL,5-ROW)
.cell sweep move (^>NUMBER*SKEW,LANE<) &(^>0,0)
.cell gun move (0,0) @(^>aim,aim)
.cell guard prot ^(^post)
.cell copy move ^(0,-5) ^(CAMP,-5)
.start pitch

.repeat SWEEPS
12 * sweep -> *
.end
.repeat 3-SWEEPS
guard -> *      | 11 * gun -> *
.end
guard -> *      | 4 * gun -> *         | pump: split ^(0,0) -> *  | 6 * gun -> *
guard -> *      | 2 * gun -> *         | rand (12,1) ^(post) -> * | 4 * gun -> *  | rand (0,HEIGHT-6) ^(aim) -> * | 3 * gun -> *
copy            | 4 * copy -> W        | copy -> EW               | 5 * copy -> E | copy
copy            | 4 * copy -> W        | copy -> NEW              | 5 * copy -> E | copy
copy            | 4 * copy -> W        | pitch: copy -> NESW      | 5 * copy -> E | copy
copy            | 4 * copy -> W        | copy -> ESW              | 5 * copy -> E | copy
copy            | 4 * copy -> W        | copy -> EW               | 5 * copy -> E | copy -> S
11 * .          | jmp ^(pump+(CAMP,0))
