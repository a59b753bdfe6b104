"""What magic should do, worked out slowly and plainly, with none of the engine's code.

`spells` and the modules under it say where a spell lands. `casting` and `turns` say what follows,
deed by deed, on a `State` of their own. Of the content's classes they read only the fields.
"""
