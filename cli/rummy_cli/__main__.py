from rummy_cli.app import main

main()
