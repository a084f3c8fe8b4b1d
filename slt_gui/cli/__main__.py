import sys

from slt_gui.cli import main

sys.exit(main())
