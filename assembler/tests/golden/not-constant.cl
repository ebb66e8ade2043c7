.const FAR top+1
top: nop (FAR) -> E
