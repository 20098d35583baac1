# Strings, lists, and the escaping that keeps the text of a host as text.

function joined(left, glue, right) {
	return left == "" ? right : right == "" ? left : left glue right
}

function truth(condition) {
	return condition ? "true" : "false"
}

function counted(number, noun) {
	return number + 0 " " noun (number == 1 ? "" : "s")
}

# Adds the names of a comma-separated list to a set.
function add_names(names, set,   item, i) {
	for (i = split(names, item, ","); i > 0; i--) if (item[i] != "") set[item[i]] = 1
}

function drop_names(names, set,   item, i) {
	for (i = split(names, item, ","); i > 0; i--) delete set[item[i]]
}

# Returns the keys of a set as a sorted, comma-separated list. It is a Shell sort.
function sorted_names(set,   item, count, key, gap, i, at) {
	for (key in set) item[++count] = key ""
	for (gap = count; gap = int(gap / 2);) {
		for (i = gap + 1; i <= count; i++) {
			key = item[at = i]
			for (; at > gap && item[at - gap] > key; at -= gap) item[at] = item[at - gap]
			item[at] = key
		}
	}
	return joined_items(item, 1, count, ",")
}

# Joins by halves, since awk copies the whole of a string to make it longer.
function joined_items(item, first, last, glue,   middle) {
	if (first >= last) return first == last ? item[first] : ""
	middle = int((first + last) / 2)
	return joined_items(item, first, middle, glue) glue joined_items(item, middle + 1, last, glue)
}

# Keeps a value from breaking the line of the journal that carries it.
function one_field(text) {
	return text ~ /[\n\037]/ ? visible(text) : text
}

# Keeps text from driving a terminal.
function visible(text,   shown, half) {
	if (half = half_of_long(text)) return visible(substr(text, 1, half)) visible(substr(text, half + 1))
	while (match(text, /[\001-\010\012-\037\177]/)) {
		shown = shown substr(text, 1, RSTART - 1) sprintf("\\%03o", byte_at(text, RSTART))
		text = substr(text, RSTART + 1)
	}
	return shown text
}

# Where to part a text that is too long to copy for each escape, or 0. The place
# is not inside a character, which has at most three bytes after its first.
function half_of_long(text,   half, i) {
	if (length(text) < 500) return 0
	half = int(length(text) / 2)
	for (i = 0; i < 3 && int(byte_at(text, half + 1) / 64) == 2; i++) half++
	return half
}

function byte_at(text, at,   i) {
	if (!("a" in byte_value)) for (i = 1; i < 256; i++) byte_value[sprintf("%c", i)] = i
	return byte_value[substr(text, at, 1)] + 0
}

function member(key, text) {
	return "\"" key "\": " json_string(text)
}

function json_string(text) {
	return "\"" json_escaped(text) "\""
}

function json_escaped(text,   done, at, byte, size) {
	if (at = half_of_long(text)) return json_escaped(substr(text, 1, at)) json_escaped(substr(text, at + 1))
	while ((at = match(text, /[^ -~]|["\\]/))) {
		done = done substr(text, 1, at - 1)
		byte = byte_at(text, at)
		size = utf8_size(text, at, byte)
		if (byte == 34 || byte == 92) done = done "\\" substr(text, at, 1)
		else if (size) done = done substr(text, at, size)
		else done = done sprintf("\\u%04x", byte < 128 ? byte : 65533)
		text = substr(text, at + (size ? size : 1))
	}
	return done text
}

# The length of the multi-byte character that starts here, or 0 if there is
# none. The bounds on its second byte are those of RFC 3629.
function utf8_size(text, at, byte,   size, low, high, i) {
	if (byte < 194 || byte > 244) return 0
	size = byte < 224 ? 2 : byte < 240 ? 3 : 4
	low = byte == 224 ? 160 : byte == 240 ? 144 : 128
	high = byte == 237 ? 159 : byte == 244 ? 143 : 191
	for (i = 1; i < size; i++) {
		byte = byte_at(text, at + i)
		if (byte < low || byte > high) return 0
		low = 128
		high = 191
	}
	return size
}
