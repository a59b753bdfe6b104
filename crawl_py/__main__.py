import sys

from crawl_py.cli import main

sys.exit(main())
