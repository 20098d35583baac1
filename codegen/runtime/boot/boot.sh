# What a step must know so as not to hang the boot.

# if present: systemctl
is_booting() { case $(systemctl is-system-running 2>/dev/null) in initializing | starting) ;; *) false ;; esac }
