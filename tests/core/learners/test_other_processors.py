"""A network's training can be chaotic, so it must give the same bits on every processor."""

import json
import os
import subprocess
import sys

import numpy as np

from slt_core.data.geometry import Box
from slt_core.data.points import Points
from slt_core.learners import LEARNERS
from support import sample

ACTIVATIONS = ("sign", "tanh", "relu")


def weights(xy, labels):
    learners = (LEARNERS.create("network", activation=name) for name in ACTIVATIONS)
    return [learner.fit(Points(xy, labels), Box()).rule.weights.tolist() for learner in learners]


def test_a_plainer_processor_trains_the_same_networks(tmp_path):
    environment = os.environ | {
        "NUMBA_CPU_NAME": "generic",
        "SLT_CACHE_DIR": str(tmp_path),
        "PYTHONPATH": os.pathsep.join(sys.path),
    }
    child = subprocess.run(
        [sys.executable, __file__], env=environment, capture_output=True, check=True
    )
    assert json.loads(child.stdout) == weights(*sample(noise=0.1))


def test_the_last_bit_of_the_points_changes_no_network():
    xy, labels = sample(noise=0.1)
    assert weights(np.nextafter(xy, 2), labels) == weights(xy, labels)


if __name__ == "__main__":
    print(json.dumps(weights(*sample(noise=0.1))))
