.const FAR top+1
.const CAMP (50,0)
top: nop (FAR) -> E | FAR * nop | CAMP * nop
