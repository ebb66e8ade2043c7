3 * nop (6/(COL-1),0) -> E
