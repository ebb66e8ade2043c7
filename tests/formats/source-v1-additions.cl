.name Additions
.const A 13 in 1..WIDTH/2
.const B (A,-2)
.const L COL*A+ROW
.assert A > 2 && (HEIGHT % A != 0 || TICKS)
.cell s(y) move (^>L,y>) &(^p)
.cell t(x,y) s(x+y)
.start g
.repeat A/6
2 * (s(3) -> * | 2 * t(1,B) -> *)
.end
g: split ^(B) -> *E | jmp ^(g) | p: data (B)
