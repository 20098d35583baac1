# Listing the accounts for the planner.

# Only root can list shadow.
# requires: getent
accounts_survey() {
	getent passwd && say group && getent group && say shadow && { getent shadow || [ "$is_root" = 0 ]; }
}
