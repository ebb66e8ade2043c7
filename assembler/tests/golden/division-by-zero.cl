3 * nop (6/(COL-1),0) -> E
.const SHARE 60/COL
.cell spread nop (SHARE)
3 * spread
