# What is mounted where.

function read_mounts(   count, i, field) {
	if (!first_time("mounts")) return
	count = read_file("/proc/self/mounts")
	for (i = 1; i <= count; i++) {
		split(output[i], field, " ")
		gsub(/\\040/, " ", field[2])
		gsub(/\\134/, "\\", field[2])
		mounted_type[field[2]] = field[3]
	}
}

function has_mount_within(path,   point) {
	read_mounts()
	for (point in mounted_type) if (is_within(point, path)) return 1
	return 0
}

function is_mount_point(path) {
	read_mounts()
	return (path in mounted_type)
}

function is_on_network(path) {
	read_mounts()
	while (path != "/" && !(path in mounted_type)) path = parent_of(path)
	return path in mounted_type && mounted_type[path] ~ /^(nfs|cifs|smb|ceph|gluster|lustre|afs|9p|gpfs|beegfs|ocfs2|gfs2|virtiofs|fuse(\.|$))/
}
