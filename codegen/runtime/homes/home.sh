# Making homes.

# make_home FOLDER NAME OWNER MODE. Built in the stage, a home is never half there.
# requires: cp mkdir
make_home() {
	enter_stage "$1" && mkdir "./$2" && { [ ! -d /etc/skel ] || cp -RPp /etc/skel/. "./$2"; } &&
		set_owner -Rh "$3" "./$2" && set_access '' "$4" "./$2" && put_in_place "./$2"
}
