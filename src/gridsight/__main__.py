from gridsight.cli.main import main

main()
