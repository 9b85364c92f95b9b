"""The script that PyInstaller turns into the app's program."""

from gridsight.cli.app import main

main()
