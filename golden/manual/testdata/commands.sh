datum init fleet
cd fleet || exit
