package firstboot

func writeService(b *block) {
	b.call("select_unit", b.get("unit"))
	if b.get("enabled") == "true" {
		b.call("keep_enabled")
	} else {
		b.call("keep_disabled")
	}
	if b.get("state") == "running" {
		b.call("keep_running")
	} else {
		b.call("keep_stopped")
	}
}

func writeSysctl(b *block) {
	if b.isAbsent() {
		b.skip("kernelPath")
		b.call("remove_path", b.get("path"), "-")
	} else {
		b.call("keep_setting", b.get("kernelPath"), b.get("path"), b.get("value"))
	}
}
