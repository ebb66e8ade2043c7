nop | 11 * . | 3 * nop
.repeat 20
nop
.end
