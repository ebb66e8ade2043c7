.cell ping pong
.cell pong ping
ping
