.const A B+1
.const B 2
nop (A) -> E
