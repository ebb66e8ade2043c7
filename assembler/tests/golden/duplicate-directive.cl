.name One
.NAME Two
nop
