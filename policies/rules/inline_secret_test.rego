package each["inline-secret_test"]

import data.each["inline-secret"] as rule
import data.fixture

found(content) := results if {
	results := rule.deny with input as fixture.manifest([fixture.file("/x", {"content": content})])
}

test_secrets_are_found_and_not_quoted if {
	every content in ["-----BEGIN OPENSSH PRIVATE KEY-----\nbody", "body:$6$salt$0123456789abcdefghijklmnopqrstuv"] {
		some result in found(content)
		not contains(result.msg, "body")
	}
}

test_shell_text_and_certificates_pass if {
	every content in ["echo $1$2 $6$7", "-----BEGIN CERTIFICATE-----", "# Keep the PRIVATE KEY elsewhere"] {
		count(found(content)) == 0
	}
}
