"""Player ghosts. As in DCSS, what a dead character leaves for later games is its bones.

`record` is what is kept, `leaving` makes it at a death, and `dealing` picks some for a new game.
`vaults` shuts each ghost in, `seals` lets it out, and `brain` fights. The files are in
`storage/bones.py`. The preview's phantom `@`, which is also called a ghost, is no part of this.
"""
