"""This package holds the mathematics and the file formats of SLT Explorer. It never imports Qt."""

from slt_core.classifier import Classifier, fit
from slt_core.common.errors import InputError
from slt_core.version import __version__

__all__ = ["Classifier", "InputError", "__version__", "fit"]
