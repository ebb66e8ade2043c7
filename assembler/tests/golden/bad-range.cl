.const A 100 in 1..99
.const B 5 in 9..1
.const CAMP (50,0) in 0..99
nop
