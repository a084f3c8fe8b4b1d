"""These edits draw a new sample, and can keep the earlier ones as ghosts."""

from collections.abc import Iterable
from dataclasses import replace

from slt_core import sources
from slt_core.common.errors import InputError
from slt_core.data.ghost_row import MOST_GHOST_ROWS, MOST_GHOSTS_IN_A_ROW, GhostRow
from slt_core.scene import MAX_SEED, Provenance, Scene

GHOSTS_NEED_A_DISTRIBUTION = (
    "Past fits are made on fresh samples, so they need a distribution. "
    "Pick a generator, or turn your points into a distribution."
)
_ADDED_SEEDS_FROM = 1_000_000  # far from the seeds through which Resample steps


def resample(scene: Scene) -> Scene:
    return use_seed(scene, sources.next_seed(scene))


def use_seed(scene: Scene, seed: int) -> Scene:
    """Reseed the scene. If it keeps ghosts, both the old sample and the new one join them.

    The new one joins at once so that it stays behind when n changes.
    """
    return _with_own_sample(sources.reseed(_with_own_sample(scene), seed))


def toggle_ghosts(scene: Scene) -> Scene:
    """Start to keep ghosts, or stop and forget them."""
    return _keeping_ghosts(scene) if scene.ghosts is None else replace(scene, ghosts=None)


def _keeping_ghosts(scene: Scene) -> Scene:
    if not scene.generator:
        raise InputError(GHOSTS_NEED_A_DISTRIBUTION)
    return _with_own_sample(replace(scene, ghosts=scene.ghosts or ()))


def add_ghosts(scene: Scene, count: int) -> Scene:
    """Add ghosts of fresh samples at the scene's n. The points on the canvas stay."""
    scene = _keeping_ghosts(scene)
    first = 1 + max([_ADDED_SEEDS_FROM, *seeds_at(scene, scene.draws)])
    return _with_seeds(scene, ((first + k) % (MAX_SEED + 1) for k in range(count)))


def seeds_at(scene: Scene, n: int) -> tuple[int, ...]:
    return next((row.seeds for row in scene.ghosts or () if row.n == n), ())


def own_sample(scene: Scene) -> tuple[int, int] | None:
    """Return the n and the seed that give the scene's training points, unless none do."""
    is_drawn = scene.generator and scene.provenance != Provenance.HAND
    return (scene.draws, scene.seed) if is_drawn else None


def _with_own_sample(scene: Scene) -> Scene:
    if scene.ghosts is None or not own_sample(scene):
        return scene
    return _with_seeds(scene, [scene.seed])


def _with_seeds(scene: Scene, seeds: Iterable[int]) -> Scene:
    """Add seeds to the row of the scene's n. The oldest seeds and rows make way for new ones."""
    joined = tuple(dict.fromkeys([*seeds_at(scene, scene.draws), *seeds]))
    rows = {row.n: row for row in scene.ghosts or ()}
    rows[scene.draws] = GhostRow(scene.draws, joined[-MOST_GHOSTS_IN_A_ROW:])
    return replace(scene, ghosts=tuple(rows.values())[-MOST_GHOST_ROWS:])
