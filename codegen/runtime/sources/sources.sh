# The sources that a host has. Each package manager has two more functions here:
#
#   apt_sources            prints FILE, IDENTITY and TERMS, with tabs, for each source
#   apt_read_source FILE   fails if the source in a file of Datum's cannot be read

sources_survey() { ! find_manager || "${manager}_sources"; }

# read_sources RESOURCE:FILE... One refresh that goes well speaks for all.
read_sources() (
	begin_transaction '' install
	! refresh_index || return 0
	for source_item; do
		take_step "${source_item%%:*}" read_source "${source_item#*:}" || true
	done
)

read_source() { despite_locks "${manager}_read_source" "$1" || complain "it cannot be read: $complaints"; }

apt_read_source() { apt_refresh -o Dir::Etc::SourceList="$1" -o Dir::Etc::SourceParts=/dev/null -o APT::Get::List-Cleanup=0; }

dnf_read_source() { source_id=${1##*/} && logged dnf_with -y makecache --setopt='*.skip_if_unavailable=1' --setopt="${source_id%.repo}.skip_if_unavailable=0"; }

# The enabled ones. A source is its URL and suite, and its terms are how it is trusted.
# requires: awk
apt_sources() {
	existing /etc/apt/sources.list '/etc/apt/sources.list.d/*.list' '/etc/apt/sources.list.d/*.sources' | awk '
		function show(uris, suites, terms,   uri, suite, u, s) {
			for (u = split(uris, uri, " "); u > 0; u--) for (s = split(suites, suite, " "); s > 0; s--) {
				sub("/+$", "", uri[u])
				print file "\t" uri[u] " " suite[s] "\t" (terms == "" ? "-" : terms)
			}
		}
		function one_line(   terms) {
			terms = match($0, /signed-by=[^] \t]*/) ? substr($0, RSTART + 10, RLENGTH - 10) : /trusted=yes/ ? "trusted" : ""
			sub(/\[[^]]*=[^]]*\]/, "")
			show($2, $3, terms)
		}
		function stanza() {
			if (tolower(field["enabled"]) !~ /no|false/) show(field["uris"] "", field["suites"] "", "signed-by" in field ? field["signed-by"] "" : field["trusted"] ~ /yes/ ? "trusted" : "")
			split("", field)
		}
		{
			file = $0
			while ((getline < file) > 0) {
				sub(/[ \t\r]+$/, "")
				if (file ~ /list$/ && $1 ~ /^deb(-src)?$/) one_line()
				else if ($0 == "") stanza()
				else if (match($0, /^[-A-Za-z]+:[ \t]*/)) field[tolower(substr($0, 1, index($0, ":") - 1))] = substr($0, RLENGTH + 1)
			}
			stanza()
		}'
}

# A source is its id, and its terms are on or off.
# requires: awk
dnf_sources() {
	existing '/etc/yum.repos.d/*.repo' '/etc/yum/repos.d/*.repo' '/etc/distro.repos.d/*.repo' /etc/dnf/dnf.conf | awk '
		{
			file = $0
			while ((getline < file) > 0) {
				if (match($0, /^\[[^]]*\]/)) terms[section = file "\t" substr($0, 2, RLENGTH - 2)] = "on"
				else if (tolower($0) ~ /^enabled[ \t]*=[ \t]*(0|no|false|off)/) terms[section] = "off"
			}
		}
		END { for (section in terms) print section "\t" terms[section] }'
}

# Prints the files that match some patterns.
# shellcheck disable=SC2048
existing() (
	set +f
	for source_file in $*; do [ ! -f "$source_file" ] || say "$source_file"; done
)
