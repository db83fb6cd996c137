from zandar.cli import main

main(prog_name="zandar")
