"""`python -m hardwon.desktop`, and the entry point of the downloads."""

from multiprocessing import freeze_support

if __name__ == "__main__":
    freeze_support()  # a forecast's processes start as this same program, and go no further than here
    from hardwon.desktop.launch import main

    main()
