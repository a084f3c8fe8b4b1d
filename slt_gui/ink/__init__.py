"""This package holds the pen and the pointer, with which a lecturer marks what is on screen.

Ink is not data: nothing here reaches the scene, its history or any file. `tools` has the commands,
`input` reads the mouse, finger and stylus, `anchors` ties a stroke to its picture, and `layer`
paints it.
"""
