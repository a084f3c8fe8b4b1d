"""This package holds the kernels, one to a file, and lists them in `KERNELS`."""

from slt_core.kernels.base import Kernel
from slt_core.kernels.exponential import Exponential
from slt_core.kernels.gaussian import Gaussian
from slt_core.kernels.laplace import Laplace
from slt_core.kernels.linear import Linear
from slt_core.kernels.negative_binomial import NegativeBinomial
from slt_core.kernels.polynomial import Polynomial
from slt_core.spec import Registry

KERNELS: Registry[Kernel] = Registry(
    "kernel", [Linear, Polynomial, Gaussian, Laplace, Exponential, NegativeBinomial]
)

__all__ = ["KERNELS", "Gaussian", "Kernel", "Laplace", "Linear", "Polynomial"]
