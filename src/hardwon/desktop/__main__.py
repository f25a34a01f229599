"""`python -m hardwon.desktop`, and the entry point of the downloads."""

import sys
from multiprocessing import freeze_support

if __name__ == "__main__":
    freeze_support()  # a forecast's processes start as this same program, and go no further than here
    from hardwon.desktop import launch, self_test

    if sys.argv[1:2] == ["--self-test"]:
        self_test.run(sys.argv[2])
    else:
        launch.main()
