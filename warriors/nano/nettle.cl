.name Nettle
.author CoreLife
.preset nano
.strategy A hybrid. Two threads run round four cells, of which two sow lines of seeds and two sweep.
.win Mind your hands.
.lose Grasped.

; Two threads keep every seed taking, and make the sweepers strong at the dice. The evolver found this shape.

.const X 24 in 0..31  ; where the line of seeds begins
.const Y 19 in 0..31
.const ROW_X 30 in 0..31  ; where the sweeper of a row begins
.const ROW_Y 17 in 2..30
.const COLUMN_X 16 in 2..30  ; and that of a column
.const COLUMN_Y 25 in 0..31
.start go

sow &(^home,home>) -> ES     | move (^>ROW_X,ROW_Y<) ^(^>0,0) -> SW        | .          | line: data (X,Y)
go: sow @(^<line,line) -> NE | move @(^COLUMN_X<,>COLUMN_Y) &(^0,<0) -> NW
.                            | .                                           | home: data
