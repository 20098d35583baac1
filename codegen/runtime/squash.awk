# Homes that squash root, as over NFS: there the script acts as the owner.

# Root may be able to look into such a home, but never to write to it.
function is_closed_to_root(path,   home) {
	home = resolve_folder(parent_of(parent_of(path)))
	if (home == "" || home in is_assumed) return 0
	if (!select_path(path)) return is_hidden
	return found_kind == "" && (is_on_network(home) || !overrides_modes())
}

# CAP_DAC_OVERRIDE, which a container may have dropped. BusyBox's test -w assumes it.
function overrides_modes(   i) {
	for (i = read_file("/proc/self/status"); i > 0; i--) if (output[i] ~ /^CapEff:/) return output[i] ~ /[2367abef]$/
	return 1
}

# The owner can watch the process, so it gets no environment and no terminal.
# BusyBox's setpriv cannot change ids, and util-linux's su refuses a locked user.
function as_owner(script) {
	if (has_setpriv == "") has_setpriv = capture("setpriv --reuid 0 echo yes")
	return "env -i PATH=\"$PATH\" " patiently("setsid ") (has_setpriv ? \
		"setpriv --clear-groups --reuid " found_uid " --regid " found_gid " sh -c " quoted(script) : \
		"su -s /bin/sh -c " quoted(script) " " quoted(name))
}

# Believes the owner only about the two paths that are theirs.
function look_as_owner(path,   ssh, count, i) {
	acts_as_owner = 1
	ssh = child_of(resolve_folder(parent_of(parent_of(path))), ".ssh")
	path = ssh "/authorized_keys"
	stat_of[ssh] = stat_of[path] = "missing"
	is_assumed[parent_of(ssh)] = is_assumed[ssh] = 1
	key_text[path] = ""
	count = capture(as_owner("for p in " quoted(ssh) " " quoted(path) "; do " stat_command() " \"$p\" || echo; done; head -c 999999 \"$p\""))
	if (count < 2) return give_up("neither root nor " name " can look inside " parent_of(ssh))
	for (i = 1; i <= count; i++) {
		if (i > 2) key_text[path] = key_text[path] output[i] "\n"
		else if (substr(output[i], index(output[i], "/")) == (i == 1 ? ssh : path)) learn_stat(output[i])
	}
}

function owner_write_script() {
	return "umask 077 && mkdir -p " quoted(folder) " && cd " quoted(folder) " && chmod 700 . && " \
		"cat >.datum-keys && chmod 600 .datum-keys && sync .datum-keys && mv -f .datum-keys authorized_keys"
}
