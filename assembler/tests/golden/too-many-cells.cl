nop | 1000000 * data
