# Secrets: files on the host that only root may read or write.

function secret_path(secret) {
	return ENVIRON["DATUM_SECRETS"] "/" secret
}

# Whoever can write to a folder above a secret can swap it.
function ask_for_secret(secret,   path) {
	for (path = secret_path(secret); path != "" && !(path in asked_secrets); sub("/[^/]*$", "", path)) asked_secrets[path] = 1
}

# requires: stat
function read_secret_modes(   i, field) {
	prepare_all()
	for (i = capture_stat("stat -L -c %u:%a:%s:%F:%n", asked_secrets); i > 0; i--) {
		split(output[i], field, ":")
		secret_status[substr(output[i], length(field[1] field[2] field[3] field[4]) + 5)] = output[i]
	}
}

# Returns 0, having failed the resource, if a secret must not be used.
function secret_is_usable(secret,   path, field) {
	if (first_time("secret modes")) read_secret_modes()
	path = secret_path(secret)
	if (!(path in secret_status)) return give_up(is_stat_unsure ? "stat cannot examine " path : "secret " secret " is missing: there is no file " path)
	split(secret_status[path], field, ":")
	if (field[4] !~ /^regular/) return give_up("secret " secret " is not a regular file: " path)
	if (field[3] == 0 || field[3] < 3 && read_file(path) == 1 && output[1] ~ /^\r?$/) return give_up("secret " secret " is empty: " path)
	if (field[1] != 0 || field[2] !~ /(^0|00)$/) return give_up("secret " secret " is exposed: " path " must belong to root and have mode 0600 or 0400")
	while (sub("/[^/]*$", "", path) && path != "") {
		split(secret_status[path], field, ":")
		if (field[1] != "0" || field[2] ~ /[2367].?$/ && field[2] !~ /^1...$/) {
			return give_up("secret " secret " is exposed: others than root can write to " path)
		}
	}
	return 1
}

function secrets_are_usable(   secret, count, i) {
	count = is_root ? split(want("secrets"), secret, ",") : 0
	for (i = 1; i <= count; i++) if (!secret_is_usable(secret[i])) return 0
	return 1
}
