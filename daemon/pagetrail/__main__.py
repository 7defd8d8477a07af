from pagetrail.cli.main import main

main()
