import sys

from logreg_gui.app import main

sys.exit(main())
