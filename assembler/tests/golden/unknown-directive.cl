.autor Ada
.org top
nop
