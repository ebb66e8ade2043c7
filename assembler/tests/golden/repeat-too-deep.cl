.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
.repeat 1
nop
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
.end
