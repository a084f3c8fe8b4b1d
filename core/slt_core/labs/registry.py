"""Every lab, in the order of the gallery."""

from slt_core.labs.base import Lab
from slt_core.labs.bayes import Bayes
from slt_core.labs.boolean_networks import BooleanNetworks
from slt_core.labs.chaining import Chaining
from slt_core.labs.concentration import Concentration
from slt_core.labs.kernels import Kernels
from slt_core.labs.local_rademacher import LocalRademacher
from slt_core.labs.losses import Losses
from slt_core.labs.neighbours import Neighbours
from slt_core.labs.no_free_lunch import NoFreeLunch
from slt_core.labs.noise_rates import NoiseRates
from slt_core.labs.pac_bayes import PacBayes
from slt_core.labs.rademacher import Rademacher
from slt_core.labs.regression import Regression
from slt_core.labs.shattering import Shattering
from slt_core.labs.union_bound import UnionBound
from slt_core.spec import Registry

LABS: Registry[Lab] = Registry(
    "lab",
    [
        Bayes,
        NoFreeLunch,
        Concentration,
        UnionBound,
        Shattering,
        Rademacher,
        Chaining,
        LocalRademacher,
        PacBayes,
        NoiseRates,
        Losses,
        Kernels,
        Neighbours,
        Regression,
        BooleanNetworks,
    ],
)
