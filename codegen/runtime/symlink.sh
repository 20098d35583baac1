# Making links.

# stage_link NAME TARGET
# requires: ln
stage_link() {
	ln -s -- "$2" "./$1"
}
