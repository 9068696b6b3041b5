from tacitqa.cli import main

main()
