"""The private half of `corelife`: the extension module, and the command."""
