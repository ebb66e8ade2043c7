nop
.end
