# Asks datum itself. fish adds file names.
complete -c datum -a '(env COMP_LINE=(commandline -cp | string join " ") datum 2>/dev/null)'
