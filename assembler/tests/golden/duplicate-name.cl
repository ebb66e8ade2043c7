.const Gap 3
nop -> E | gap: nop
2 * twin: nop
