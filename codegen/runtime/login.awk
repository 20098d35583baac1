# Comparing what lets a user in: the password, the lock and the expiry date.
#
# A lock is "!" before the password, which stops passwords, and an expiry on
# day 1, which stops SSH keys. Hashes stay inside the planner.

function select_login(user, passwd_field,   field) {
	split(user in shadow_row ? shadow_row[user] : "", field, ":")
	uses_shadow = passwd_field == "x"
	knows_login = can_read_shadow || !uses_shadow
	lacks_shadow_row = uses_shadow && can_read_shadow && !(user in shadow_row)
	password_field = lacks_shadow_row ? "*" : uses_shadow ? field[2] : passwd_field
	expiry_day = field[8] + 0 < 0 ? "" : field[8] ""
	found_hash = password_field
	sub(/^!+/, "", found_hash)
	# A bare "!" or "!!" is no password, and not a lock.
	password_is_locked = password_field ~ /^!+[^!]/
	has_no_password = password_field != "" && found_hash ~ /^\**$/
	password_ages = field[3] == "0" || field[5] != "" && field[5] + 0 >= 0 && field[5] + 0 < 99999
	sets_hash = 0
}

function password_state() {
	return password_field == "" ? "empty" : has_no_password ? "none" : "set"
}

function lock_state() {
	if (expiry_day == "1") return password_is_locked || has_no_password ? "true" : "partly"
	return password_is_locked ? "partly" : "false"
}

# chpasswd would write the hash to /etc/passwd, which everyone can read.
function may_set_password() {
	return !has("passwordRef") || uses_shadow || give_up("the account keeps its password in /etc/passwd; run pwconv first")
}

function plan_new_login(   is_locked) {
	is_locked = want("locked") == "true"
	if (is_locked) change("locked", "", "true")
	if (has("passwordRef")) plan_hash("", is_locked)
	differs("password", "")
	# The default, "!", also stops SSH keys where sshd runs without PAM.
	user_flags = user_flags flag("--password", is_locked ? "!*" : "*")
	# PAM would refuse the keys once the password that is not there had aged.
	if (!has("passwordRef") && login_setting("PASS_MAX_DAYS", 99999) < 99999) user_flags = user_flags flag("--key", "PASS_MAX_DAYS=-1")
	new_expiry = is_locked ? 1 : differs("expires", "") ? want("expires") : ""
	if (new_expiry != "") pass_expiry(new_expiry)
	# An expiry that was put aside belonged to an earlier account of this name.
	forget_expiry()
}

function pass_expiry(day) {
	user_flags = user_flags flag("--expiredate", day == "never" ? "" : day)
}

function compare_login(   stays_locked) {
	if (!has("password") && !has("passwordRef") && !has("locked") && !has("expires")) return
	if (!knows_login || has("passwordRef") && !is_root) return report_unreadable("password passwordRef locked expires")
	stays_locked = has("locked") ? want("locked") == "true" : password_is_locked || has_no_password && expiry_day == "1"
	if (has("passwordRef")) compare_hash(stays_locked)
	if (has("password")) compare_no_password(stays_locked)
	if (want("locked") == "true") return plan_lock()
	if (has("locked") && lock_state() != "false") return plan_unlock()
	if (has("expires")) compare_expiry()
}

function report_unreadable(fields,   field, count, i) {
	count = split(fields, field, " ")
	for (i = 1; i <= count; i++) if (has(field[i])) drift(field[i], "(only root can read this)", want(field[i]))
}

# A bare "!" is no password either, but it can stop keys, and so can ageing.
function compare_no_password(stays_locked) {
	if (has_no_password && (found_hash != "" || stays_locked) && !password_ages) return
	change("password", !has_no_password ? password_state() : password_ages ? "ageing" : "disabled", "none")
	if (password_ages) step("stop_ageing", arg(name))
	user_flags = user_flags flag("--password", stays_locked ? "!*" : "*")
}

# usermod refuses --lock and --unlock beside a new password, which settles them anyway.
function replaces_password() {
	return index(user_flags, arg("--password") US)
}

function plan_lock() {
	if (lock_state() == "true") return
	change("locked", lock_state(), "true")
	if (password_field !~ /^!/ && !replaces_password()) {
		# --lock would turn an empty password into a bare "!", which cannot be unlocked.
		user_flags = user_flags (password_field == "" ? flag("--password", "!*") : arg("--lock"))
	}
	if (expiry_day == "1") return
	if (expiry_day != recall("expiry-of." name)) step("keep_state", arg("expiry-of." name) arg(expiry_day))
	pass_expiry(1)
}

function plan_unlock(   marks) {
	change("locked", lock_state(), "false")
	if (password_is_locked && !replaces_password() && !sets_hash) {
		user_flags = user_flags arg("--unlock")
		# Some tools lock with "!!", and usermod takes off one mark a call.
		for (marks = length(password_field) - length(found_hash); marks > 1; marks--) step("change_user", arg("--unlock") arg(name))
	}
	if (has("expires")) compare_expiry()
	if (!has("expires") && expiry_day == "1") pass_expiry(recall("expiry-of." name))
	has_unlocked = 1
}

function forget_expiry() {
	if (recall("expiry-of." name) != "") step("forget_state", arg("expiry-of." name))
}

function compare_expiry() {
	if (!has("locked") && expiry_day == "1" && password_field ~ /^!/) {
		drift("expires", date_of(expiry_day), want("expires"))
		note("the account is locked, and a new date would let its keys in again; declare locked: false to allow that")
	} else if (differs("expires", date_of(expiry_day))) {
		pass_expiry(want("expires"))
	}
}

# The steps that must follow useradd or usermod.
function finish_login() {
	# useradd --system passes over --expiredate without a word.
	if (!user_exists && has("system") && new_expiry ~ /^[0-9]/) step("change_user", flag("--expiredate", new_expiry) arg(name))
	if (has("passwordRef")) if (sets_hash) step("set_password", arg(name) arg(hash_prefix) arg(secret_path(want("passwordRef"))))
	if (has_unlocked) forget_expiry()
	has_unlocked = 0
}

function date_of(day,   year, month, days) {
	if (day == "") return "never"
	if (day + 0 > 2932896) return "day " day
	for (year = 1970; day + 0 >= (days = 365 + is_leap(year)); year++) day -= days
	for (month = 1; day + 0 >= (days = days_in(month, year)); month++) day -= days
	return sprintf("%d-%02d-%02d", year, month, day + 1)
}

function is_leap(year) {
	return year % 4 == 0 && (year % 100 != 0 || year % 400 == 0)
}

function days_in(month, year) {
	return month == 2 ? 28 + is_leap(year) : month ~ /^(4|6|9|11)$/ ? 30 : 31
}

function observe_login() {
	if (!knows_login) return note("only root can read the password, the lock and the expiry")
	show("password", password_state() == "set" ? hash_digest() : password_state())
	show_typed("locked", lock_state(), truth(lock_state() == "true"))
	show("expires", date_of(expiry_day))
}

function hash_digest() {
	if (!know_hash_digests++) digest_hashes()
	if (name in hash_digests) return hash_digests[name]
	fail("the digest of its password could not be made in /run")
	return "set"
}

# One sha256sum for all hashes needs them in files, in a folder that only root
# can enter and that is kept in memory.
# requires: mktemp rm sha256sum
function digest_hashes(   folder, user, i) {
	prepare_all()
	if (capture("mktemp -d /run/datum.XXXXXX") != 1) return
	folder = output[1]
	for (user in asked_users) {
		select_account(user)
		if (!user_exists || password_state() != "set") continue
		printf "%s", found_hash > (folder "/" user)
		close(folder "/" user)
	}
	for (i = capture("cd " folder " && sha256sum -- *; rm -rf " folder); i > 0; i--) {
		hash_digests[substr(output[i], 67)] = "sha256:" substr(output[i], 1, 64)
	}
	select_account(name)
}
