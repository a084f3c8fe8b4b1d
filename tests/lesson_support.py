"""Drives the page of lessons."""

from slt_core.lessons.library import built_in
from slt_core.lessons.recipes import follow


def begin(user, name, position=0):
    user.window.course.open(built_in()[name], position)
    return settled(user)


def settled(user):
    view = user.window.lessons.view
    user.wait(lambda: user.window.course.gauge.settled and view.text.ready)
    return view.text


def change(user, recipe):
    user.store.apply("Change", lambda scene: follow(scene, recipe))


def open_file(user, path):
    user.window.open_path(path)
    user.wait(lambda: not user.window.files.importer.background.busy)
