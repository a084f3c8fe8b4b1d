"""True risks from areas and closed forms, which share no code with the app's quadrature."""

import itertools

import numpy as np

SQUARE = [np.array(corner, float) for corner in [(-1, -1), (1, -1), (1, 1), (-1, 1)]]


def area(*half_planes):
    """Of the part of [−1,1]² where ⟨w, x⟩ + b > 0 for every pair (w, b)."""
    polygon = SQUARE
    for w, b in half_planes:
        kept = []
        for p, q in itertools.pairwise([*polygon, *polygon[:1]]):
            at_p, at_q = w @ p + b, w @ q + b
            if at_p > 0:
                kept.append(p)
            if (at_p > 0) != (at_q > 0):
                kept.append(p + (q - p) * at_p / (at_p - at_q))
        polygon = kept
    sides = itertools.pairwise([*polygon, *polygon[:1]])
    return abs(sum(p[0] * q[1] - p[1] * q[0] for p, q in sides)) / 2


def line_on_separable(line, generator):
    angle, margin = np.radians(generator.angle), generator.margin
    normal = np.array([np.cos(angle), np.sin(angle)])
    above, below = (normal, -margin), (-normal, -margin)
    wrong = area(above, (-line.w, -line.offset)) + area(below, (line.w, line.offset))
    return generator.noise + (1 - 2 * generator.noise) * wrong / (area(above) + area(below))


def tree_on_checkerboard(tree, generator):
    """For a scikit-learn tree: each leaf is a rectangle, whose dark share is known."""
    edges, signs = np.linspace(-1, 1, generator.cells + 1), (-1) ** np.arange(generator.cells)

    def signed_length(low, high):
        return np.diff(edges.clip(low, high)) @ signs

    wrong, waiting = 0.0, [(0, [-1, -1], [1, 1])]
    while waiting:
        node, low, high = waiting.pop()
        if tree.children_left[node] < 0:
            first_less_second = np.prod(list(map(signed_length, low, high)))
            sign = 1 if tree.value[node].argmax() else -1
            wrong += (np.prod(np.subtract(high, low)) + sign * first_less_second) / 8
            continue
        left_high, right_low = list(high), list(low)
        left_high[tree.feature[node]] = right_low[tree.feature[node]] = tree.threshold[node]
        waiting.append((tree.children_left[node], low, left_high))
        waiting.append((tree.children_right[node], right_low, high))
    return generator.noise + (1 - 2 * generator.noise) * wrong
