# Spelling any bytes as JSON.

function member(key, text) {
	return "\"" key "\": " json_string(text)
}

function json_string(text) {
	return "\"" (text ~ /[^ -~]|["\\]/ ? json_escaped(text) : text) "\""
}

function json_list(text, glue,   item, count, i) {
	count = split(text, item, glue)
	for (i = 1; i <= count; i++) item[i] = json_string(item[i])
	return "[" joined_items(item, 1, count, ", ") "]"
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
