.name Sprout
.author CoreLife
.preset tiny
.strategy The smallest sower. Its ring of four cells is hard to hit, and lays two lines of seeds that burst into gardens.
.win From little seeds.
.lose Trodden on.

; The two threads run in opposite corners of the ring. One cell shields its own column, a square at a time.

.const X1 25 in 0..47  ; where the two lines begin
.const Y1 0 in 0..47
.const X2 40 in 0..47
.const Y2 25 in 0..47
.start go

post: data                    | down: data (X1,Y1)
sow @(^<across,across) -> ES  | sow ^(^down,down<) -> SW | across: data (X2,Y2)
go: prot ^(^post,post<) -> NE | sow &(^home,home>) -> NW
.                             | home: data
