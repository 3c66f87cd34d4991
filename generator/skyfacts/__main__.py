import sys

from skyfacts.cli import main

sys.exit(main())
